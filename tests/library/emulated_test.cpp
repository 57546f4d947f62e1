// What only the emulator can show of the CUDA back end: its traffic, and other orders of its threads.
#include "failures.hpp"
#include "heap.hpp"
#include "samples.hpp"
#include "tests/emulator/emulator.hpp"
#include "tests/emulator/runtime.hpp"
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
  for (int tick = 0; tick < 32; ++tick) {
    const emulator::Counters before = emulator::counters();
    battle.run();
    // One for the tidings, and one more if it solved fields.
    const bool solved = emulator::counters().tile_visits > before.tile_visits;
    EXPECT_EQ(emulator::counters().waits - before.waits, solved ? 2 : 1) << tick;
  }
  const emulator::Counters traffic = emulator::counters();
  EXPECT_EQ(battle.tick(), 64);
  EXPECT_GT(traffic.launches, 32 * 3);
  EXPECT_EQ(traffic.allocations, 0);
  EXPECT_LT(traffic.bytes_to_device + traffic.bytes_to_host, 32 * 800);
  EXPECT_GT(battle.last_tick_times().decisions, 0);
}

TEST(Emulated_cuda, ASolveLikeTheLastWaitsOnce) {
  const Terrain terrain(Device::cuda(), Grid<Cost>({31 * 40, 3}, kOpenGround));
  const CostMap costs(terrain);
  FlowField flow(terrain);
  flow.integrate(costs, {0, 0});
  emulator::reset_counters();
  flow.integrate(costs, {0, 1});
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
  terrain.fill({{300, 300}, {2, 2}}, kWall);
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
  const std::string message = refusal([&] { const FlowField flow(terrain); }, Error::Cause::memory);
  emulator::set_memory_size(emulator::default_memory_size);
  EXPECT_THAT(message, HasSubstr("out of memory"));
  EXPECT_EQ((terrain.read()[{499, 499}]), kOpenGround);
}

TEST(Emulated_cuda, AnErrorThatTheApplicationHasHandledIsNotOurs) {
  const Terrain terrain(Device::cuda(), drawn("12"));
  void* memory = nullptr;
  ASSERT_EQ(cudaMalloc(&memory, SIZE_MAX), cudaErrorMemoryAllocation);
  EXPECT_EQ(CostMap(terrain).read(), drawn("12"));
}

TEST(Emulated_cuda, ABattleThatTheDeviceCannotHoldAllocatesNothing) {
  const Device device = Device::cuda();
  const Scenario scenario = skirmish(Grid<Cost>({500, 500}, kOpenGround), 2);
  emulator::set_memory_size(6 << 20);
  emulator::reset_counters();
  EXPECT_THAT(refusal([&] { Battle(device, scenario); }, Error::Cause::memory), HasSubstr("needs over 6 MiB"));
  emulator::set_memory_size(emulator::default_memory_size);
  EXPECT_EQ(emulator::counters().allocations, 0);
}

TEST(Emulated_cuda, EachAllocationAndLaunchOfTheDeviceMayFail) {
  EXPECT_GT(fail_each_request(Device::cuda, {emulator::fail_request, emulator::resources_held}), 300);
}

TEST(Emulated_cuda, EachAllocationOfTheHostMayFail) {
  heap.spared = emulator::at_work;
  EXPECT_GT(fail_each_request(Device::cuda, on_the_heap()), 300);
  heap.spared = nullptr;
}

}  // namespace
}  // namespace wf::test
