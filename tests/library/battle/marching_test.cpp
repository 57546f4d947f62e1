// The settings that change how units in no formation move.
#include "drill.hpp"

namespace wf::test {
namespace {

using Marching = OnEachDevice;
WARFIELD_ON_EACH_DEVICE(Marching);

TEST_P(Marching, SymmetricUnitsNoticeEnemiesEquallyFarEachWay) {
  const auto notices = [&](const char* rows, bool symmetric) {
    Scenario scenario = position(rows, Stance::assault);
    scenario.rules.symmetric = symmetric;
    return Battle(device(), scenario).intention(0).goal.has_value();
  };
  for (const bool symmetric : {false, true}) {
    EXPECT_TRUE(notices("i......P", symmetric));
    EXPECT_TRUE(notices("P......i", symmetric));
    EXPECT_EQ(notices("i.......P", symmetric), !symmetric);
    EXPECT_FALSE(notices("P.......i", symmetric));
  }
}

TEST_P(Marching, AFileInStepSetsOffTogether) {
  for (const bool on : {false, true}) {
    Scenario scenario = position("iiii..........P", Stance::assault);
    scenario.rules.march_in_step = on;
    Battle battle(device(), scenario);
    battle.run();
    EXPECT_EQ(shape_of(cells_of_faction(battle, kRed)), on ? "xxxx" : "xxx.x");
  }
}

TEST_P(Marching, MeleeGoesFirstPastAnArcher) {
  for (const bool on : {false, true}) {
    Scenario scenario = position("ia..P", Stance::assault);
    scenario.rules.melee_first = on;
    Battle battle(device(), scenario);
    battle.run(16);
    EXPECT_EQ(battle.unit(0)->cell.x, on ? 3 : 0);
  }
}

TEST_P(Marching, AUnitThatWasPushedGoesBackToItsPost) {
  for (const bool on : {false, true}) {
    Scenario scenario = position("cc..#P");
    scenario.rules.keep_posts = on;
    scenario.orders = {{0, {kRed, Move{0, {3, 0}}}}};
    Battle battle(device(), scenario);
    battle.run(14);
    EXPECT_EQ(battle.unit(0)->cell.x, 3);
    EXPECT_EQ(battle.unit(1)->cell.x, on ? 1 : 0);
  }
}

TEST(Posts, AUnitHaltsWhereItIsAndNotOnThePostThatItLeft) {
  Scenario scenario = drill_ground({20, 5});
  add_units(scenario, kRed, kInfantry, {{2, 2}, {1, 1}});
  add_units(scenario, kBlue, kArcher, {{7, 2}, {1, 1}});
  scenario.kinds[kArcher].damage = 1;
  Battle battle = after(0, scenario);
  ASSERT_TRUE(run_until(battle, 20, [&] { return battle.unit(0)->cell.x == 4; }));
  ASSERT_EQ(battle.order({kRed, Halt{0}}), std::nullopt);
  battle.run(20);
  EXPECT_EQ(battle.unit(0)->cell, (Cell{4, 2}));
}

TEST(Jams, SendThoseBehindDownAParallelStreet) {
  for (const int jam_cost : {0, 50}) {
    Scenario scenario =
        drilled(position("..............#/.############.#/.############.#/.############.#/"
                         "iiiiiiiiiiii.P#",
                         Stance::assault));
    scenario.kinds[kPost].health = 30000;
    scenario.factions[kRed].weights.crowd = 0;
    scenario.rules.jam_cost = jam_cost;
    const Battle battle = after(150, scenario);
    EXPECT_EQ(battle.unit_at({13, 3}).has_value(), jam_cost > 0);
  }
}

TEST(StaggeredFields, AreSolvedOnDifferentTicks) {
  for (const bool on : {false, true}) {
    Scenario scenario = position("c" + std::string(60, '.') + "C", Stance::assault);
    scenario.factions[kBlue].control = Control::ai;
    scenario.rules.stagger_fields = on;
    Battle battle = after(0, scenario);
    const auto field = [&](int faction) { return battle.sample(Sample::distance, faction, {{{}, {62, 1}}}); };
    std::array<std::vector<std::int64_t>, 2> solved;
    while (battle.tick() < 24) {
      const std::array before{field(kRed), field(kBlue)};
      battle.run();
      for (const int faction : {kRed, kBlue}) {
        if (field(faction) != before[faction]) solved[faction].push_back(battle.tick());
      }
    }
    EXPECT_THAT(solved, testing::Each(testing::SizeIs(3)));
    EXPECT_EQ(solved[kRed] != solved[kBlue], on);
  }
}

}  // namespace
}  // namespace wf::test
