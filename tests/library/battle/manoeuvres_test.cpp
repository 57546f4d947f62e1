// Orders to regiments: what each does, how they follow each other, and which are refused.
#include "drill.hpp"

namespace wf::test {
namespace {

/// Red's regiment 0 stands round (11, 20) and faces east.
class Manoeuvres : public testing::Test {
 protected:
  Manoeuvres() { enlist(scenario_, kRed, kInfantry, {{10, 17}, {3, 7}}); }

  Battle& start(const RegimentOrder& order) {
    battle_ = after(0, scenario_);
    give(order);
    return *battle_;
  }
  void give(const RegimentOrder& order) { EXPECT_EQ(battle_->order(kRed, order), std::nullopt); }
  [[nodiscard]] RegimentStatus status(int regiment = 0) const { return battle_->regiments()[regiment]; }
  bool finishes(int ticks) {
    return run_until(*battle_, ticks, [this] { return status().manoeuvre == Manoeuvre::none; });
  }

  Scenario scenario_ = drill_ground({70, 50});
  std::optional<Battle> battle_;
};

TEST_F(Manoeuvres, MoveGoesThroughItsWaypointsAndEndsWithItsFacing) {
  Battle& battle = start({.manoeuvre = Manoeuvre::move, .waypoints = {{35, 20}, {35, 40}}, .facing = 270});
  EXPECT_TRUE(run_until(battle, 100, [&] { return kernels::chebyshev(status().middle - Cell{35, 20}) <= 2; }));
  EXPECT_TRUE(finishes(200));
  battle.run(20);
  EXPECT_EQ(status().facing, 270);
  EXPECT_EQ(cells_of_regiment(battle, 0), block({{34, 37}, {3, 7}}));
}

TEST_F(Manoeuvres, AdvanceStopsToFightAndMoveDoesNot) {
  scenario_.regiments[0].kind = kArcher;
  scenario_.regiments[0].cells = block({{11, 19}, {1, 3}});
  enlist(scenario_, kBlue, kPorter, {{25, 23}, {1, 1}});
  start({.manoeuvre = Manoeuvre::move, .waypoints = {{45, 20}}}).run(150);
  EXPECT_EQ(status().middle, (Cell{45, 20}));
  start({.manoeuvre = Manoeuvre::advance, .waypoints = {{45, 20}}}).run(150);
  EXPECT_LT(status().middle.x, 28);
}

TEST_F(Manoeuvres, AdvanceWithNoWaypointGoesStraightAhead) {
  start({.manoeuvre = Manoeuvre::advance}).run(100);
  EXPECT_GT(status().middle.x, 45);
  EXPECT_EQ(status().middle.y, 20);
}

TEST_F(Manoeuvres, HoldLastsUntilAStanceEndsIt) {
  scenario_.factions[kRed].control = Control::ai;
  Battle& battle = start({.manoeuvre = Manoeuvre::hold, .waypoints = {{20, 20}}});
  EXPECT_FALSE(finishes(100));
  EXPECT_EQ(status().middle, (Cell{20, 20}));
  give({.stance = Stance::assault});
  battle.run(400);
  EXPECT_EQ(battle.winner(), kRed);
}

TEST_F(Manoeuvres, ARegimentsOwnStanceTakesThePlaceOfItsFactions) {
  scenario_.factions[kRed].control = Control::ai;
  EXPECT_GT(after(40, scenario_).regiments()[0].middle.x, 15);
  scenario_.regiments[0].stance = Stance::hold;
  EXPECT_EQ(after(40, scenario_).regiments()[0].middle, (Cell{11, 20}));
}

TEST_F(Manoeuvres, GivingGroundWaitsForContactAndKeepsFacingTheEnemy) {
  scenario_.kinds[kInfantry].health = 30000;
  enlist(scenario_, kBlue, kInfantry, {{40, 17}, {3, 7}}, 270).stance = Stance::assault;
  Battle& battle = start({.manoeuvre = Manoeuvre::give_ground, .waypoints = {{3, 20}}});
  ASSERT_TRUE(run_until(battle, 100, [&] { return status().in_contact; }));
  EXPECT_EQ(status().middle, (Cell{11, 20}));
  const std::uint64_t health = battle.factions()[kBlue].health;
  battle.run(70);
  EXPECT_THAT(status().middle.x, testing::AllOf(testing::Gt(3), testing::Lt(9)));
  EXPECT_EQ(status().facing, 90);
  EXPECT_LT(battle.factions()[kBlue].health + 500, health);
}

TEST_F(Manoeuvres, AChargeEndsWithARoutAndAPursuitWithTheLastUnit) {
  scenario_.rules.morale = true;
  scenario_.regiments[0].kind = kCavalry;
  scenario_.kinds[kArcher].damage = 0;
  scenario_.kinds[kArcher].move_ticks = 6;
  enlist(scenario_, kBlue, kPorter, {{11, 5}, {1, 1}});
  enlist(scenario_, kBlue, kArcher, {{30, 17}, {3, 7}}, 270).morale = 5;
  start({.manoeuvre = Manoeuvre::charge, .target = 2});
  EXPECT_TRUE(finishes(100));
  EXPECT_EQ(status(2).condition, RegimentCondition::routing);
  give({.manoeuvre = Manoeuvre::pursue});
  EXPECT_TRUE(finishes(500));
  EXPECT_EQ(status(2).condition, RegimentCondition::destroyed);
}

TEST_F(Manoeuvres, AQueuedOrderWaitsAndAnotherReplaces) {
  for (const bool queued : {true, false}) {
    Battle& battle = start({.manoeuvre = Manoeuvre::move, .waypoints = {{40, 20}}});
    give({.manoeuvre = Manoeuvre::move, .waypoints = {{20, 30}}, .queued = queued});
    EXPECT_EQ(run_until(battle, 100, [&] { return status().middle.x > 35; }), queued);
    battle.run(200);
    EXPECT_LE(kernels::chebyshev(status().middle - Cell{20, 30}), 1);
    EXPECT_THAT(ticks_of(battle, BattleEvent::Type::order_done, 0), testing::SizeIs(queued ? 2 : 1));
  }
}

TEST_F(Manoeuvres, AChangeOfFormationLetsAnOrderGoOnAndOutlastsIt) {
  Battle& battle = start({.manoeuvre = Manoeuvre::move, .waypoints = {{14, 20}}});
  give({.manoeuvre = Manoeuvre::move, .waypoints = {{50, 20}}, .formation = Formation::column, .queued = true});
  ASSERT_TRUE(run_until(battle, 100, [&] { return status().formation == Formation::column; }));
  give({.formation = Formation::wedge});
  EXPECT_TRUE(finishes(200));
  EXPECT_EQ(status().formation, Formation::wedge);
  EXPECT_GT(status().middle.x, 45);
}

TEST_F(Manoeuvres, TheLastChangeOfFacingStands) {
  Battle& battle = start({.manoeuvre = Manoeuvre::hold, .facing = 90});
  give({.facing = 45});
  give({.facing = 135});
  battle.run(100);
  EXPECT_EQ(status().facing, 135);
  EXPECT_EQ(status().manoeuvre, Manoeuvre::hold);
}

TEST_F(Manoeuvres, ARouteGoesRoundAWallThatIsBuiltOnTheWay) {
  Battle& battle = start({.manoeuvre = Manoeuvre::move, .waypoints = {{55, 20}}, .facing = 90});
  battle.run(10);
  ASSERT_EQ(battle.order({kBlue, BuildWall{{{30, 0}, {2, 34}}}}), std::nullopt);
  battle.run(400);
  EXPECT_EQ(cells_of_regiment(battle, 0), block({{54, 17}, {3, 7}}));
}

TEST_F(Manoeuvres, ThatCannotBeCarriedOutAreRefusedAndChangeNothing) {
  build(scenario_, {{60, 0}, {1, 50}});
  enlist(scenario_, kBlue, kInfantry, {{40, 40}, {1, 1}});
  enlist(scenario_, kRed, kTurret, {{1, 1}, {1, 1}});
  enlist(scenario_, kRed, kInfantry, {{3, 3}, {1, 1}}).arrives = {.tick = 9};
  Battle battle = after(0, scenario_);
  const std::string before = battle.save();
  using enum Manoeuvre;
  for (const auto& [order, reason] : std::vector<std::pair<RegimentOrder, const char*>>{
           {{.regiment = 9, .manoeuvre = hold}, "the regiment is 9"},
           {{.regiment = 1, .manoeuvre = hold}, "belongs to blue, not to red"},
           {{.regiment = 2, .manoeuvre = hold}, "never moves"},
           {{.regiment = 3, .manoeuvre = hold}, "is awaited"},
           {{}, "has no manoeuvre"},
           {{.manoeuvre = move}, "move needs a waypoint"},
           {{.waypoints = {{5, 5}}}, "waypoints need a manoeuvre"},
           {{.manoeuvre = move, .waypoints = {{70, 5}}}, "the waypoint"},
           {{.manoeuvre = move, .waypoints = {{60, 5}}}, "(60, 5) is a wall"},
           {{.manoeuvre = move, .waypoints = {{65, 5}}}, "cannot get to (65, 5)"},
           {{.manoeuvre = move, .waypoints = std::vector<Cell>(257)}, "the number of waypoints"},
           {{.manoeuvre = hold, .target = 1}, "only for charge and pursue"},
           {{.manoeuvre = charge, .target = -1}, "the target is -1"},
           {{.manoeuvre = charge, .target = 2}, "is a friend of"},
           {{.manoeuvre = charge, .facing = 0}, "takes no waypoint and no facing"},
           {{.manoeuvre = hold, .formation = Formation::none}, "can have nothing else"},
           {{.files = 4097}, "files is 4097"},
           {{.stance = Stance::reach}, "needs a faction with an objective"}}) {
    EXPECT_THAT(battle.check(kRed, order), testing::Optional(HasSubstr(reason)));
    EXPECT_THAT(battle.order(kRed, order), testing::Optional(HasSubstr(reason)));
  }
  EXPECT_TRUE(battle.save() == before);
  EXPECT_THAT(after(0, position("i.I")).order(kRed, {.manoeuvre = hold}), testing::Optional(HasSubstr("no regiments")));
}

}  // namespace
}  // namespace wf::test
