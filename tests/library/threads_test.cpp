#include <thread>

#include "battle/positions.hpp"

namespace wf::test {
namespace {

// The CPU gives each thread 2,048 units at a time, so only a large battle is shared between threads at all.
TEST(Threads, DoNotChangeALargeBattle) {
  const Device two_threads = Device::cpu({.threads = 2});
  if (two_threads.threads() < 2) GTEST_SKIP() << "there is only one core";
  Scenario scenario = fronts_in_contact(256, 10'000);
  scenario.factions[kBlue].raiders = 30;
  Battle alone(Device::cpu({.threads = 1}), scenario);
  Battle shared(two_threads, scenario);
  for (int tick = 0; tick < 40; ++tick) {
    alone.run();
    shared.run();
    ASSERT_EQ(shared.hash(), alone.hash()) << tick;
  }
  EXPECT_TRUE(shared.units() == alone.units());
  EXPECT_EQ(shared.factions(), alone.factions());
  EXPECT_LT(shared.units().size(), 9'800);
}

TEST(Threads, TakeTurnsOnOneDevice) {
  const Grid<Cost> map = Dice(1).map({80, 70}, 10, 5);
  const Terrain terrain(Device::cpu({.threads = 1}), map);
  const auto work = [&](unsigned seed) {
    Dice dice(seed);
    for (int round = 0; round < 20; ++round) {
      const std::vector<Source> sources = dice.sources(20, map.size(), 2, 20);
      const std::vector<Goal> goals{{dice.cell(map.size())}};
      InfluenceMap threat(terrain);
      CostMap costs(terrain);
      FlowField flow(terrain);
      threat.spread(sources);
      costs.blend({{threat, 0.5}});
      flow.solve(costs, goals);
      EXPECT_TRUE(same(threat.read(), reference::influence(map, sources)));
      EXPECT_TRUE(same(flow.directions(), reference::directions(costs.read(), goals)));
    }
  };
  const std::jthread other(work, 2);
  work(3);
}

}  // namespace
}  // namespace wf::test
