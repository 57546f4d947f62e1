// What shakes a regiment, how it routs and rallies, and the endings that follow.
#include "drill.hpp"

namespace wf::test {
namespace {

/// Red's regiment 0 of 20 faces east, and nothing shakes it until a test sets a shock.
class Morale : public testing::Test {
 protected:
  Morale() {
    Rules& rules = scenario_.rules;
    rules.morale = true;
    rules.loss_shock = rules.flank_shock = rules.odds_shock = rules.rout_shock = 0;
    scenario_.kinds[kArcher].damage = 0;
    enlist(scenario_, kRed, kPorter, {{100, 5}, {2, 10}});
  }

  /// A turret kills one of the regiment on every fourth tick.
  void put_under_fire() {
    scenario_.regiments[0].kind = kArcher;
    scenario_.kinds[kTurret].damage = 1000;
    scenario_.kinds[kTurret].reload_ticks = 4;
    scenario_.rules.answer_fire = false;
    add_units(scenario_, kBlue, kTurret, {{105, 10}, {1, 1}});
  }
  void attack_from(int x) { add_units(scenario_, kBlue, kInfantry, {{x, 5}, {1, 10}}); }
  [[nodiscard]] RegimentStatus status_after(int ticks, int regiment = 0) const {
    return after(ticks, scenario_).regiments()[regiment];
  }

  Scenario scenario_ = drill_ground({120, 20});
};

TEST_F(Morale, FallsWithLosses) {
  put_under_fire();
  EXPECT_EQ(status_after(16).morale, 100);
  scenario_.rules.loss_shock = 30;
  EXPECT_EQ(status_after(16).fallen, 4);
  EXPECT_EQ(status_after(16).morale, 40);
}

TEST_F(Morale, FallsWithBlowsFromBehindButNotFromTheFront) {
  attack_from(99);
  EXPECT_EQ(status_after(16).morale, 100);
  scenario_.rules.flank_shock = 10;
  EXPECT_LT(status_after(16).morale, 95);
  scenario_.regiments[0].facing = 270;
  EXPECT_EQ(status_after(16).morale, 100);
}

TEST_F(Morale, FallsAgainstTheOdds) {
  attack_from(102);
  scenario_.rules.odds_shock = 50;
  EXPECT_EQ(status_after(20).morale, 100);
  scenario_.kinds[kInfantry].influence.strength = 50;
  EXPECT_LT(status_after(20).morale, 90);
  scenario_.rules.odds_shock = 0;
  EXPECT_EQ(status_after(20).morale, 100);
}

TEST_F(Morale, FallsWhenAFriendRoutsNearbyAndThenRecovers) {
  put_under_fire();
  scenario_.rules.loss_shock = 1000;
  enlist(scenario_, kRed, kPorter, {{90, 0}, {10, 2}});
  enlist(scenario_, kRed, kPorter, {{20, 0}, {10, 2}});
  EXPECT_EQ(status_after(4, 1).morale, 100);
  scenario_.rules.rout_shock = 20;
  EXPECT_EQ(status_after(4, 1).morale, 80);
  EXPECT_EQ(status_after(4, 2).morale, 100);
  EXPECT_EQ(status_after(200, 1).morale, 100);
}

TEST_F(Morale, StartsAtTheKindsOrTheRegimentsAndCountsOnlyWhenItIsOn) {
  put_under_fire();
  scenario_.rules.loss_shock = 30;
  EXPECT_EQ(status_after(16).condition, RegimentCondition::steady);
  scenario_.kinds[kArcher].morale = 50;
  EXPECT_EQ(status_after(16).condition, RegimentCondition::routing);
  scenario_.regiments[0].morale = 70;
  EXPECT_EQ(status_after(16).morale, 10);
  scenario_.rules.morale = false;
  EXPECT_EQ(status_after(40).condition, RegimentCondition::steady);
}

TEST_F(Morale, ARegimentThatRoutsRunsTakesNoOrdersAndRallies) {
  attack_from(102);
  scenario_.kinds[kInfantry].influence.strength = 50;
  scenario_.rules.odds_shock = 1000;
  Battle battle = after(20, scenario_);
  ASSERT_EQ(battle.regiments()[0].condition, RegimentCondition::routing);
  EXPECT_EQ(battle.units().back().activity, Activity::fleeing);
  EXPECT_THAT(battle.order(kRed, {.manoeuvre = Manoeuvre::hold}), testing::Optional(HasSubstr("is routing")));

  battle.run(200);
  const RegimentStatus rallied = battle.regiments()[0];
  EXPECT_EQ(rallied.condition, RegimentCondition::steady);
  EXPECT_LT(rallied.middle.x, 60);
  EXPECT_EQ(rallied.facing, 90);
  EXPECT_EQ(bounds_of(cells_of_regiment(battle, 0)).size, (Size{2, 10}));
  EXPECT_GE(ticks_of(battle, BattleEvent::Type::rallied, 0).at(0),
            ticks_of(battle, BattleEvent::Type::routed, 0).at(0) + scenario_.rules.rally_ticks);
}

TEST_F(Morale, ARoutEndsTheBattleByCollapse) {
  put_under_fire();
  scenario_.rules.loss_shock = 1000;
  EXPECT_FALSE(after(8, scenario_).decided());
  scenario_.victory.collapse = 60;
  const Battle battle = after(8, scenario_);
  EXPECT_EQ(battle.ending(), Ending::collapse);
  EXPECT_EQ(battle.winner(), kBlue);
}

TEST_F(Morale, AShareOfLossesEndsTheBattle) {
  put_under_fire();
  EXPECT_FALSE(after(40, scenario_).decided());
  scenario_.victory.losses = 25;
  const Battle battle = after(40, scenario_);
  EXPECT_EQ(battle.ending(), Ending::losses);
  EXPECT_EQ(battle.winner(), kBlue);
  EXPECT_EQ(battle.factions()[kRed].fallen, 5);
}

}  // namespace
}  // namespace wf::test
