// The influence of units that never move and reach far is kept from tick to tick, and must be as if it were spread
// anew.
#include "command.hpp"

namespace wf::test {
namespace {

/// Blue's infantry walk into red's frail turrets. Each side has one more far behind, and most of its units there too.
Scenario batteries(int version) {
  Scenario scenario = default_scenario(version);
  scenario.map = Grid<Cost>({331, 21}, kOpenGround);
  for (const Cell at : block({{150, 3}, {1, 14}})) scenario.map[at] = kWall;
  scenario.kinds[kTurret].influence = {90, 60, 10};
  scenario.kinds[kTurret].health = 10;
  scenario.kinds[kTurret].damage = 1;
  scenario.factions = {{.name = "red", .budget = {500, 500, 0}}, {.name = "blue"}};
  scenario.factions[kRed].control = Control::player;
  scenario.factions[kRed].units = {{{160, 4}, kTurret}, {{160, 16}, kTurret}, {{157, 9}, kTurret}, {{9, 9}, kTurret}};
  scenario.factions[kBlue].units = {{{330, 20}, kTurret}, {{210, 0}, kTurret}};
  add_units(scenario, kBlue, kInfantry, {{163, 3}, {1, 15}});
  add_units(scenario, kRed, kInfantry, {{0, 0}, {7, 21}});
  add_units(scenario, kBlue, kInfantry, {{320, 0}, {7, 21}});
  return scenario;
}

Grid<Influence> spread_anew(const Battle& battle, int faction) {
  std::vector<Source> sources;
  for (const Unit& unit : battle.units()) {
    const UnitInfluence carried = battle.scenario().kinds[unit.kind].influence;
    if (unit.faction == faction) sources.push_back({unit.cell, carried.strength, carried.reach, carried.hold});
  }
  InfluenceMap layer(Terrain(Device::cpu(), battle.terrain().read()));
  layer.spread(sources);
  return layer.read();
}

void give_orders(Battle& battle) {
  if (battle.tick() == 2) {
    ASSERT_EQ(battle.order({kRed, BuildWall{{{170, 2}, {1, 12}}}}), std::nullopt);
  } else if (battle.tick() == 5) {
    ASSERT_EQ(battle.order({kRed, Summon{kTurret, {140, 10}}}), std::nullopt);
  }
}

using Emplacements = OnEachDevice;
WARFIELD_ON_EACH_DEVICE(Emplacements);

TEST_P(Emplacements, TheirInfluenceFollowsWallsSummonsAndDeaths) {
  Battle battle(device(), batteries(1));
  Battle watched(Device::cpu(), batteries(1));
  while (battle.tick() < 14) {
    for (const int faction : {kRed, kBlue})
      ASSERT_TRUE(same(watched.influence(faction).read(), spread_anew(watched, faction))) << battle.tick();
    // The other battle spreads only its front.
    const std::vector<UnitId> ids = all_ids(watched);
    const WindowOptions window{3, {Channel::threat}};
    ASSERT_TRUE(windows_for(battle, ids, window) == windows_for(watched, ids, window)) << battle.tick();
    for (Battle* each : {&battle, &watched}) {
      give_orders(*each);
      each->run();
    }
  }
  EXPECT_GT(battle.factions()[kRed].fallen, 0);
  EXPECT_EQ(battle.save(), watched.save());
  EXPECT_TRUE(same(battle.influence(kRed).read(), spread_anew(battle, kRed)));
}

TEST_P(Emplacements, ACloneAndASaveHaveThemToo) {
  Battle battle(device(), batteries(2));
  battle.run(2);
  EXPECT_TRUE(same(battle.clone().influence(kBlue).read(), spread_anew(battle, kBlue)));
  EXPECT_TRUE(same(Battle::restore(device(), battle.save()).influence(kRed).read(), spread_anew(battle, kRed)));
}

TEST_P(Emplacements, UnderFogThoseInViewAreAThreat) {
  Scenario scenario = batteries(2);
  scenario.rules.fog = true;
  scenario.factions[kBlue].units = {{{200, 10}, kTurret}};
  const auto threat_on_scout = [&](int sight) {
    scenario.kinds[kInfantry].sight = sight;
    scenario.factions[kRed].units = {{{180, 10}, kInfantry}};
    return windows_for(Battle(device(), scenario), {0}, {1, {Channel::threat}})[4];
  };
  EXPECT_EQ(threat_on_scout(10), 0);
  EXPECT_GT(threat_on_scout(30), 0);
}

TEST(Emplacement, AnArmyWhoseSumsMayOverflowHasThemToo) {
  Scenario scenario = default_scenario(1);
  scenario.map = Grid<Cost>({400, 400}, kOpenGround);
  scenario.kinds[kInfantry].influence = {kMaxStrength, 2, 2};
  scenario.kinds[kTurret].influence = {kMaxStrength, 40, 40};
  scenario.factions = {{.name = "red"}, {.name = "blue", .units = {{{399, 399}}}}};
  add_units(scenario, kRed, kInfantry, {{0, 1}, {400, 340}});
  add_units(scenario, kRed, kTurret, {{0, 0}, {50, 1}});
  const Battle battle(Device::cpu(), scenario);
  EXPECT_TRUE(same(battle.influence(kRed).read(), spread_anew(battle, kRed)));
}

}  // namespace
}  // namespace wf::test
