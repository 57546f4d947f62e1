// Each way of giving orders, with real mouse events. Each is checked both in the battle and on the screen.
#include "board.hpp"

namespace wf::test {
namespace {

constexpr Colour kPath{255, 200, 70};
constexpr Colour kAllowed{110, 255, 140};
constexpr Colour kForbidden{255, 40, 40};
constexpr Colour kWhite{255, 255, 255};
constexpr Cell kInInspector{12, 690};

class Playing : public OnBoard {
 protected:
  void SetUp() override {
    OnBoard::SetUp();
    open_board({"--record", "played.replay"});
    ASSERT_TRUE(shows(on(kCavalryCell), red_));
  }

  /// The panel and what lies behind it are both dark, so this is stricter than `shows`.
  testing::AssertionResult inspector(bool open) {
    return eventually([&] { return (std::abs(colour_at(kInInspector).blue - kPanel.blue) < 4) == open; });
  }

  Colour red_ = faction_colour(0);
};

TEST_F(Playing, AUnitAndThenACellSendsItThere) {
  click(on(kCavalryCell));
  click(on({10, 2}));
  EXPECT_TRUE(shows(rim_of({10, 2}), kPath));
  step(14);
  EXPECT_EQ(saved().unit(0)->cell, (Cell{10, 2}));
  EXPECT_TRUE(shows(on({10, 2}), red_));
  EXPECT_TRUE(shows(on(kCavalryCell), kGround));

  const Json end = close();
  EXPECT_EQ(json({"played.replay", "--ticks", "99", "--screenshot", "a.png"}).at("hash"), end.at("hash"));
}

TEST_F(Playing, AUnitsPanelOpensAndCloses) {
  const std::string before = saved().save();
  const Cell halo = on(kInfantryCell) + Cell{16, 0};
  EXPECT_TRUE(inspector(false));
  click(on(kInfantryCell));
  EXPECT_TRUE(titled(", unit"));
  EXPECT_TRUE(inspector(true));
  EXPECT_TRUE(shows(halo, kWhite));
  click(on(kInfantryCell));
  EXPECT_TRUE(inspector(false));
  EXPECT_TRUE(shows(halo, kGround));
  EXPECT_EQ(saved().save(), before);
}

TEST_F(Playing, ACellsPanelOpensAndCloses) {
  const std::string before = saved().save();
  click(on({4, 6}));
  EXPECT_TRUE(titled(", cell"));
  EXPECT_TRUE(inspector(true));
  EXPECT_TRUE(shows(rim_of({4, 6}), kWhite));
  click(on({4, 6}));
  EXPECT_TRUE(inspector(false));
  EXPECT_TRUE(shows(rim_of({4, 6}), kGround));
  EXPECT_EQ(saved().save(), before);
}

TEST_F(Playing, ACardAndThenACellSummons) {
  EXPECT_TRUE(shows(card(1), red_));
  click(card(1));
  ASSERT_TRUE(titled(", summoning"));
  click(on({4, 6}));
  EXPECT_TRUE(shows(on({4, 6}), red_));
  const Battle battle = saved();
  EXPECT_EQ(battle.scenario().kinds[battle.unit_at({4, 6}).value().kind].name, "archer");
  EXPECT_EQ(battle.factions()[0].funds, 1);
}

TEST_F(Playing, ASummonPreviewFollowsTheCursorAndShowsWhereItMayNotGo) {
  const std::string before = saved().save();
  click(card(0));
  ASSERT_TRUE(titled(", summoning"));
  const Colour preview{206, 124, 84};  // Translucent red over open ground.
  for (const Cell cell : {Cell{4, 6}, Cell{10, 1}}) {
    move_to(on(cell) + Cell{13, -9});
    EXPECT_TRUE(shows(on(cell), preview));
    EXPECT_TRUE(shows(rim_of(cell), kAllowed));
  }
  EXPECT_TRUE(shows(on({4, 6}), kGround));
  for (const Cell cell : {kEnemyCell, kWallCell}) {
    move_to(on(cell));
    EXPECT_TRUE(shows(rim_of(cell), kForbidden));
  }
  click(on(kWallCell));
  move_to(on({4, 6}));
  EXPECT_TRUE(shows(on({4, 6}), preview));
  key("Escape");
  EXPECT_TRUE(shows(on({4, 6}), kGround));
  EXPECT_EQ(saved().save(), before);
}

TEST_F(Playing, AUnitAndThenAnotherAttacksAnEnemyOrFollowsAFriend) {
  click(on(kCavalryCell));
  click(on(kEnemyCell));
  EXPECT_TRUE(shows(rim_of(kEnemyCell), kPath));
  click(on(kInfantryCell));
  click(on(kCavalryCell));
  step(24);
  const Battle battle = saved();
  EXPECT_LT(battle.unit(2)->health, 50);
  EXPECT_EQ(battle.unit(0)->cell.x, 13);
  EXPECT_GE(battle.unit(1)->cell.x, 9);
  EXPECT_TRUE(shows(on(battle.unit(0)->cell) + Cell{-4, 0}, red_));
  EXPECT_TRUE(shows(on(kEnemyCell) + Cell{12, -17}, {26, 26, 26})) << "the empty end of its health bar";
}

TEST_F(Playing, ABoxAndThenACellMovesTheGroup) {
  drag(on({0, 1}), on({3, 6}));
  EXPECT_TRUE(titled(", group"));
  click(on({5, 6}));
  step(12);
  const Battle battle = saved();
  for (const UnitId id : {0, 1}) {
    EXPECT_LE(std::hypot(battle.unit(id)->cell.x - 5, battle.unit(id)->cell.y - 6), 1);
    EXPECT_TRUE(shows(on(battle.unit(id)->cell), red_));
  }
}

TEST_F(Playing, PaintedWallsBendAPathAndAFieldAtOnce) {
  click(on(kInfantryCell));
  click(on({11, 5}));
  EXPECT_TRUE(shows(on({5, 5}), kPath));
  key("b");
  ASSERT_TRUE(titled(", walls"));
  drag(on({6, 4}), on({6, 6}));
  EXPECT_TRUE(shows(on({6, 5}), {84, 80, 88}));
  EXPECT_TRUE(shows(on({6, 7}), kPath));
  EXPECT_EQ((saved().scenario().map[{6, 5}]), kWall);

  key("3");
  EXPECT_TRUE(eventually([&] { return colour_at(on({3, 3})).green < 170; }));
  drag(on({2, 0}), on({2, 7}));
  EXPECT_TRUE(shows(on({3, 3}), kGround));
  key("e");
  drag(on({2, 0}), on({2, 7}));
  EXPECT_TRUE(eventually([&] { return colour_at(on({3, 3})).green < 170; }));
  EXPECT_EQ((saved().scenario().map[{2, 5}]), kOpenGround);
}

}  // namespace
}  // namespace wf::test
