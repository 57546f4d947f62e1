// What only the emulator can show of the CUDA back end: its traffic, and other orders of its threads.
#include "samples.hpp"
#include "tests/emulator/emulator.hpp"
#include "warfield/battle.hpp"
#include "warfield/flow.hpp"
#include "warfield/live.hpp"
#include "warfield/maps.hpp"

namespace wf::test {
namespace {

TEST(Emulated_cuda, ABattleStaysOnTheDevice) {
  Battle battle(Device::cuda(), skirmish(generate_map({48, 40}, 1), 400));
  battle.run(32);
  emulator::reset_counters();
  battle.run(32);
  const emulator::Counters traffic = emulator::counters();
  EXPECT_EQ(battle.tick(), 64);
  EXPECT_GT(traffic.launches, 32 * 3);
  EXPECT_EQ(traffic.allocations, 0);
  EXPECT_LT(traffic.bytes_to_device + traffic.bytes_to_host, 32 * 800);
  // One for each tick's tidings, one for each of the four solves, and one for the sort.
  EXPECT_LE(traffic.waits, 32 + 4 + 1);
  EXPECT_GT(battle.last_tick_times().decisions, 0);
}

TEST(Emulated_cuda, ASolveLikeTheLastWaitsOnce) {
  const Terrain terrain(Device::cuda(), Grid<Cost>({31 * 40, 3}, kOpenGround));
  const CostMap costs(terrain);
  FlowField flow(terrain);
  flow.integrate(costs, Cell{0, 0});
  emulator::reset_counters();
  flow.integrate(costs, Cell{0, 1});
  EXPECT_EQ(emulator::counters().waits, 1);
  EXPECT_GE(emulator::counters().tile_visits, 40);
  EXPECT_EQ((flow.distances()[{31 * 40 - 1, 1}]), (31 * 40 - 1) * kCellDistance);
}

TEST(Emulated_cuda, AnUpdateOrAnEditPublishesOnlyWhatChanged) {
  Terrain terrain(Device::cuda(), Grid<Cost>({320, 320}, kOpenGround));
  LiveInfluence threat(terrain);
  CostMap costs(terrain);
  threat.set(1, {{45, 45}, 9, 5});
  threat.apply();
  costs.blend({{threat}});
  std::ignore = costs.snapshot();

  emulator::reset_counters();
  threat.move(1, {46, 45});
  threat.apply();
  costs.blend({{threat}});
  terrain.edit({{300, 300}, {2, 2}}, kWall);
  const CostSnapshot snapshot = costs.snapshot();
  EXPECT_EQ(snapshot.at({46, 45}), 10);
  EXPECT_EQ(snapshot.at({301, 301}), kWall);
  EXPECT_LT(emulator::counters().bytes_to_host, 3 * 32 * 32 * sizeof(Cost));
}

TEST(Emulated_cuda, NoOrderOfThreadsChangesABattle) {
  const Scenario scenario = skirmish(generate_map({40, 36}, 2), 400);
  Battle on_cpu(Device::cpu(), scenario);
  on_cpu.run(40);
  for (const std::uint64_t seed : {11, 12, 13}) {
    emulator::set_seed(seed);
    Battle battle(Device::cuda(), scenario);
    battle.run(40);
    EXPECT_EQ(battle.hash(), on_cpu.hash()) << seed;
  }
}

TEST(Emulated_cuda, AFullDeviceIsAClearError) {
  const Terrain terrain(Device::cuda(), Grid<Cost>({500, 500}, kOpenGround));
  emulator::set_memory_size(1 << 20);
  const std::string message = refusal([&] { const FlowField flow(terrain); }, Error::Cause::device);
  emulator::set_memory_size(emulator::default_memory_size);
  EXPECT_THAT(message, HasSubstr("out of memory"));
  EXPECT_EQ((terrain.read()[{499, 499}]), kOpenGround);
}

}  // namespace
}  // namespace wf::test
