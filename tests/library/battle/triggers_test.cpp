// Orders and reinforcements that wait for something to happen.
#include "drill.hpp"

namespace wf::test {
namespace {

/// Blue's regiment 1 marches on red's regiment 0, and kills it. Red's regiment 2 stands aside.
class Triggers : public testing::Test {
 protected:
  using Event = BattleEvent::Type;

  Triggers() {
    scenario_.kinds[kArcher].damage = 0;
    enlist(scenario_, kRed, kArcher, {{10, 5}, {2, 5}});
    enlist(scenario_, kBlue, kInfantry, {{30, 5}, {2, 5}}, 270).stance = Stance::assault;
    enlist(scenario_, kRed, kPorter, {{2, 35}, {1, 2}});
  }

  /// Expects an order to regiment 2 to be given once, and up to `late` ticks after something first holds.
  void expect_fires(const Trigger& when, int late, const std::function<bool(const Battle&)>& holds) {
    scenario_.regiment_orders = {{when, {.regiment = 2, .manoeuvre = Manoeuvre::hold}}};
    Battle battle = after(0, scenario_);
    ASSERT_TRUE(run_until(battle, 200, [&] { return holds(battle); }));
    const std::int64_t due = battle.tick() + when.delay;
    ASSERT_GT(battle.tick(), 0);
    battle.run(30);
    EXPECT_THAT(ticks_of(battle, Event::ordered, 2),
                testing::ElementsAre(testing::AllOf(testing::Ge(due), testing::Le(due + late))));
  }

  Scenario scenario_ = drill_ground({40, 40});
};

TEST_F(Triggers, FireAtATickAndAfterADelay) {
  expect_fires({.tick = 7, .delay = 5}, 0, [](const Battle& battle) { return battle.tick() == 7; });
}

TEST_F(Triggers, FireOnContact) {
  expect_fires({.type = Trigger::Type::contact, .regiment = 0}, 0,
               [](const Battle& battle) { return battle.regiments()[0].in_contact; });
}

TEST_F(Triggers, FireOnLosses) {
  expect_fires({.type = Trigger::Type::losses, .regiment = 0, .percent = 55}, 0,
               [](const Battle& battle) { return battle.regiments()[0].fallen >= 6; });
}

TEST_F(Triggers, FireOnARoutOrOnDestruction) {
  for (const RegimentCondition end : {RegimentCondition::destroyed, RegimentCondition::routing}) {
    scenario_.rules.morale = end == RegimentCondition::routing;
    scenario_.regiments[0].morale = 5;
    expect_fires({.type = Trigger::Type::rout, .regiment = 0}, 0,
                 [end](const Battle& battle) { return battle.regiments()[0].condition == end; });
  }
}

TEST_F(Triggers, FireWhenARegimentEntersButNotBeforeTheirTick) {
  Trigger when{.type = Trigger::Type::enters, .regiment = 1, .area = {{0, 0}, {21, 20}}};
  expect_fires(when, 0, [](const Battle& battle) { return battle.regiments()[1].middle.x <= 20; });
  when.tick = 50;
  expect_fires(when, 0, [](const Battle& battle) { return battle.tick() == 50; });
}

TEST_F(Triggers, FireWhenAnEnemyEnters) {
  expect_fires({.type = Trigger::Type::enemy_enters, .area = {{0, 0}, {21, 20}}}, 3,
               [](const Battle& battle) { return bounds_of(cells_of_regiment(battle, 1)).corner.x <= 20; });
}

TEST_F(Triggers, AnOrderThatComesTooLateIsNotedAsRefused) {
  scenario_.regiment_orders = {{{.type = Trigger::Type::rout}, {.regiment = 0, .manoeuvre = Manoeuvre::hold}}};
  EXPECT_THAT(after(150, scenario_).refusals(),
              testing::ElementsAre(testing::Field(&Refusal::reason, HasSubstr("is destroyed"))));
}

TEST_F(Triggers, AReinforcementArrivesAndThenGetsItsOrders) {
  scenario_.regiments[2].arrives = {.tick = 9};
  scenario_.regiment_orders = {{{}, {.regiment = 2, .manoeuvre = Manoeuvre::advance}}};
  Battle battle = after(9, scenario_);
  EXPECT_EQ(battle.regiments()[2].condition, RegimentCondition::awaited);
  EXPECT_THAT(cells_of_regiment(battle, 2), testing::IsEmpty());
  battle.run(20);
  EXPECT_THAT(ticks_of(battle, Event::arrived, 2), testing::ElementsAre(9));
  EXPECT_THAT(ticks_of(battle, Event::ordered, 2), testing::ElementsAre(9));
  EXPECT_GT(battle.regiments()[2].middle.x, 5);
}

TEST_F(Triggers, AReinforcementWhoseCellsAreTakenStandsBesideThem) {
  enlist(scenario_, kRed, kPorter, {{10, 5}, {2, 5}}).arrives = Trigger{};
  Battle battle = after(1, scenario_);
  track(battle, 0, 1);
  const std::vector<Cell> cells = cells_of_regiment(battle, 3);
  EXPECT_EQ(cells.size(), 10);
  for (const Cell at : cells) EXPECT_LE(kernels::chebyshev(at - Cell{11, 7}), 4) << at;
}

TEST(Reinforcements, WaitForRoomAndKeepTheirFactionInTheBattle) {
  Scenario scenario = drilled(position("I#.."));
  enlist(scenario, kRed, kPorter, {{0, 0}, {1, 1}}).arrives = {.tick = 2};
  Battle battle = after(10, scenario);
  EXPECT_FALSE(battle.decided());
  EXPECT_EQ(battle.regiments()[0].alive, 0);
  ASSERT_EQ(battle.order({kBlue, RemoveWall{{{1, 0}, {1, 1}}}}), std::nullopt);
  battle.run();
  EXPECT_EQ(battle.regiments()[0].alive, 1);
}

}  // namespace
}  // namespace wf::test
