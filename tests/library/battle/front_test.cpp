// A tick spreads only the influence that can matter to it. A twin that is looked at before each tick spreads all.
#include "command.hpp"

namespace wf::test {
namespace {

/// Two deep armies meet in the middle of a long strip. Some of each are shut in a yard, far from the fighting.
Scenario deep_armies(int version, int columns) {
  Scenario scenario = default_scenario(version);
  scenario.map = Dice(2).map({2 * columns + 33, 20}, 3);
  const int width = scenario.map.width();
  scenario.factions = {{.name = "red", .raiders = 5}, {.name = "blue", .budget = {0, 9, 3}}};
  Dice dice(3);
  for (const int faction : {kRed, kBlue}) {
    const auto mirrored = [&](Cell at) { return faction == kRed ? at : Cell{width - 1 - at.x, at.y}; };
    for (const Cell at : block({{14, 0}, {2, 20}})) scenario.map[mirrored(at)] = kWall;
    for (const Cell at : block({{0, 0}, {columns + 16, 20}})) {
      if (scenario.map[mirrored(at)] == kWall || dice.between(0, at.x < 14 ? 30 : 4) != 0) continue;
      scenario.factions[faction].units.push_back(
          {mirrored(at), dice.between(kInfantry, kGunner), dice.between(10, 60)});
    }
  }
  scenario.factions[kBlue].home = scenario.factions[kBlue].units.front().cell;
  scenario.rules.regiment_size = 40;
  return scenario;
}

void expect_same_as_twin(const Device& device, const Scenario& scenario, int ticks, int radius) {
  Battle battle(device, scenario);
  Battle twin(Device::cpu(), scenario);
  for (int tick = 0; tick < ticks; ++tick) {
    std::ignore = twin.influence(kRed);
    if (tick % 7 == 3) {
      const std::vector<UnitId> ids = all_ids(twin);
      const WindowOptions window{radius, {Channel::threat}};
      ASSERT_TRUE(windows_for(battle, ids, window) == windows_for(twin, ids, window)) << tick;
    }
    battle.run();
    twin.run();
  }
  EXPECT_EQ(battle.save(), twin.save());
  EXPECT_TRUE(same(battle.influence(kBlue).read(), twin.influence(kBlue).read()));
  EXPECT_GT(twin.factions()[kRed].fallen, 0);
}

using Front = OnEachDevice;
WARFIELD_ON_EACH_DEVICE(Front);

TEST_P(Front, ABattleGoesAsWithAllItsInfluence) { expect_same_as_twin(device(), deep_armies(1, 260), 12, 1); }

TEST(Fronts, SoDoesOneOfAnyStanceAndVersion) {
  for (const int version : {1, 2}) {
    for (const Stance stance : {Stance::assault, Stance::hold, Stance::territory}) {
      Scenario scenario = deep_armies(version, 400);
      scenario.factions[kBlue].stance = stance;
      scenario.kinds[kGunner].range = version == 1 ? 4 : 40;
      expect_same_as_twin(Device::cpu(), scenario, 150, 30);
    }
  }
}

}  // namespace
}  // namespace wf::test
