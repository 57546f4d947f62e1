// What a faction does, and does not do, about enemies that it has not seen.
#include "drill.hpp"

namespace wf::test {
namespace {

Scenario foggy(Scenario scenario, int sight) {
  scenario.rules.fog = true;
  for (UnitKind& kind : scenario.kinds) kind.sight = sight;
  return scenario;
}

using FogInBattle = OnEachDevice;
WARFIELD_ON_EACH_DEVICE(FogInBattle);

TEST_P(FogInBattle, AUnitShootsOnlyAtWhatItsTeamSees) {
  const auto shoots = [&](const Scenario& scenario) {
    return Battle(device(), scenario).intention(0).target.has_value();
  };
  EXPECT_TRUE(shoots(position("t.......P")));
  EXPECT_FALSE(shoots(foggy(position("t.......P"), 5)));
  EXPECT_TRUE(shoots(foggy(position("t.......P"), 9)));
  Scenario spotted = foggy(position("t.......P"), 5);
  spotted.factions[kRed].team = "a";
  spotted.factions.push_back({.name = "green", .units = {{{5, 0}, kPost}}, .team = "a"});
  EXPECT_TRUE(shoots(spotted));
}

TEST(Fog, AnArmyDoesTheSameWhereverAnUnseenEnemyIs) {
  for (const Formation formation : {Formation::none, Formation::line}) {
    for (const bool fog : {true, false}) {
      const auto marched = [&](Cell enemy) {
        Scenario scenario = foggy(drill_ground({90, 90}), 8);
        scenario.rules.fog = fog;
        scenario.factions[kRed].control = Control::ai;
        scenario.factions[kRed].raiders = 30;
        scenario.factions[kBlue].units = {{enemy, kTurret}};
        enlist(scenario, kRed, kInfantry, {{44, 43}, {2, 5}}).formation = formation;
        return cells_of_faction(after(30, scenario), kRed);
      };
      EXPECT_EQ(marched({3, 3}) == marched({86, 80}), fog);
    }
  }
}

TEST(Fog, AnArmyExploresUntilItFindsTheEnemy) {
  for (const Formation formation : {Formation::none, Formation::line}) {
    Scenario scenario = foggy(drill_ground({50, 40}), 10);
    build(scenario, {{25, 10}, {2, 30}});
    scenario.factions[kRed].control = Control::ai;
    enlist(scenario, kRed, kCavalry, {{5, 30}, {2, 4}}).formation = formation;
    EXPECT_EQ(after(1500, scenario).winner(), kRed) << kFormationNames[static_cast<int>(formation)];
  }
}

TEST(Fog, AnUnseenEnemyIsNoTargetAndFiresNoTrigger) {
  for (const int sight : {5, 30}) {
    Scenario scenario = foggy(drill_ground({20, 5}), sight);
    enlist(scenario, kRed, kInfantry, {{0, 0}, {1, 2}});
    scenario.regiment_orders = {
        {{.type = Trigger::Type::enemy_enters, .area = {{10, 0}, {10, 5}}}, {.manoeuvre = Manoeuvre::hold}}};
    const Battle battle = after(9, scenario);
    const bool seen = sight == 30;
    EXPECT_EQ(battle.regiments()[0].manoeuvre == Manoeuvre::hold, seen);
    EXPECT_EQ(battle.weak_spot(kRed, {0, 0}).has_value(), seen);
    EXPECT_EQ(battle.check(kRed, {.manoeuvre = Manoeuvre::charge, .target = 1}).value_or(""),
              seen ? "" : "red does not know where regiment \"blue post 1\" is");
  }
}

}  // namespace
}  // namespace wf::test
