#include "core/controls.hpp"

#include "tests/library/battle/positions.hpp"

namespace wf::view {
namespace {

using namespace test;
using testing::Optional;

class Playing : public testing::Test {
 protected:
  /// Red is the player, with units 0 to 2, and blue has 3 and 4.
  static Scenario board() {
    Scenario scenario = position("ci.....P/u..#..../.......P");
    scenario.factions[kRed].budget = {4, 4, 0};
    scenario.factions[kBlue].control = Control::ai;
    return scenario;
  }

  void click(Cell cell, bool keep = false) { ASSERT_EQ(controls_.handle(Click{cell, {}, keep}), std::nullopt); }
  [[nodiscard]] const Battle& battle() const { return playback_.battle(); }
  void run(int ticks) {
    for (int tick = 0; tick < ticks; ++tick) playback_.step();
  }
  template <class State>
  [[nodiscard]] bool in() const {
    return std::holds_alternative<State>(controls_.mode());
  }

  Playback playback_{Battle(Device::cpu({.threads = 1}), board())};
  Controls controls_{playback_};
};

TEST_F(Playing, AUnitAndThenACellSendsItThere) {
  click({0, 0});
  click({4, 1});
  EXPECT_TRUE(in<Idle>());
  EXPECT_THAT(controls_.focus(), Optional(0));
  run(12);
  EXPECT_EQ(battle().unit(0)->cell, (Cell{4, 1}));
}

TEST_F(Playing, AUnitOrACellOpensAndClosesWithoutAnOrder) {
  const std::uint64_t before = battle().hash();
  for (const Cell cell : {Cell{1, 0}, Cell{7, 0}, Cell{4, 2}, Cell{3, 1}}) {
    click(cell);
    EXPECT_TRUE(battle().unit_at(cell) ? in<UnitSelected>() : in<CellSelected>());
    click(cell);
    EXPECT_TRUE(in<Idle>());
  }
  // An enemy takes no orders, so the next click only selects a cell.
  click({7, 0});
  click({4, 2});
  click({5, 2});
  EXPECT_EQ(std::get<CellSelected>(controls_.mode()).cell, (Cell{5, 2}));
  click({-1, 0});
  EXPECT_TRUE(in<CellSelected>());
  EXPECT_EQ(battle().hash(), before);
}

TEST_F(Playing, ACardAndThenACellSummonsUnlessItIsRefused) {
  controls_.handle(PickCard{kCavalry});
  EXPECT_THAT(controls_.handle(Click{{3, 1}}), Optional(HasSubstr("is a wall")));
  EXPECT_THAT(controls_.handle(Click{{1, 0}}), Optional(HasSubstr("stands on")));
  click({2, 2}, true);
  EXPECT_EQ(battle().unit_at({2, 2})->kind, kCavalry);
  EXPECT_THAT(controls_.handle(Click{{3, 2}}), Optional(HasSubstr("costs 3")));
  controls_.handle(PickCard{kCavalry});
  EXPECT_TRUE(in<Idle>());
}

TEST_F(Playing, AUnitAndThenAnotherFollowsOrAttacks) {
  click({0, 0});
  click({7, 2}, true);
  click({7, 0});
  click({1, 0});
  click({0, 0});
  run(26);
  EXPECT_FALSE(battle().unit(4));
  EXPECT_GE(battle().unit(1)->cell.x, 5);
  EXPECT_EQ(battle().unit(0)->activity, Activity::on_errand);
  run(40);
  EXPECT_EQ(battle().winner(), kRed);
}

TEST_F(Playing, AClickMeansTheUnitThatWasDrawnThere) {
  controls_.handle(Click{{5, 2}, 1});
  EXPECT_EQ(std::get<UnitSelected>(controls_.mode()).unit, 1);
}

TEST_F(Playing, ABoxAndThenACellMovesTheGroup) {
  controls_.handle(Drag{{9, 9}, {-3, -3}});
  EXPECT_THAT(std::get<GroupSelected>(controls_.mode()).units, testing::ElementsAre(0, 1, 2));
  click({2, 2});
  EXPECT_EQ(battle().unit(1)->activity, Activity::in_group);
  for (const Drag empty : {Drag{{6, 0}, {7, 2}}, Drag{{20, 0}, {30, 2}}}) {
    controls_.handle(empty);
    EXPECT_TRUE(in<Idle>());
  }
}

TEST_F(Playing, BrushesPaintAndEraseWallsButNotOverUnits) {
  controls_.handle(PickBrush{true});
  EXPECT_THAT(controls_.handle(Drag{{1, -2}, {1, 2}}), Optional(HasSubstr("unit 1 stands")));
  click({5, 0});
  controls_.handle(PickBrush{false});
  controls_.handle(Drag{{1, 1}, {4, 1}});
  EXPECT_TRUE(same(battle().scenario().map, drawn(".....#../......../.#......")));
}

TEST_F(Playing, EscapeCancelsEveryMode) {
  for (const ControlEvent& event : std::initializer_list<ControlEvent>{
           Click{{0, 0}}, Click{{4, 0}}, Drag{{0, 0}, {2, 2}}, PickCard{0}, PickBrush{true}}) {
    controls_.handle(event);
    EXPECT_FALSE(in<Idle>());
    controls_.handle(Cancel{});
    EXPECT_TRUE(in<Idle>());
  }
}

TEST_F(Playing, ASelectedUnitCanBeHaltedAndIsDeselectedWhenItDies) {
  click({0, 0});
  controls_.handle(Stop{});
  EXPECT_EQ(battle().unit(0)->activity, Activity::halted);
  controls_.handle(Cancel{});
  click({7, 2});
  playback_.order({kRed, Attack{0, 4}});
  run(30);
  controls_.drop_the_fallen();
  EXPECT_TRUE(in<Idle>());
  EXPECT_EQ(controls_.focus(), std::nullopt);
}

TEST(Sandbox, WithNoPlayerEveryFactionTakesOrders) {
  Scenario scenario = position("i...I", Stance::hold);
  scenario.factions[kBlue].control = Control::ai;
  Playback playback(Battle(Device::cpu({.threads = 1}), scenario));
  Controls controls(playback);
  controls.handle(Drag{{3, 0}, {4, 0}});
  EXPECT_EQ(controls.active_faction(), kBlue);
  EXPECT_EQ(controls.handle(Click{{3, 0}}), std::nullopt);
  EXPECT_EQ(playback.battle().unit(1)->activity, Activity::in_group);
}

}  // namespace
}  // namespace wf::view
