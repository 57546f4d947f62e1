// The CPU gives each thread 2,048 units at a time, so only a large battle is shared between threads at all.
#include "battle/positions.hpp"

namespace wf::test {
namespace {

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

}  // namespace
}  // namespace wf::test
