// What only the emulator can show of the CUDA back end: its traffic, and other orders of its threads.
#include "battle/positions.hpp"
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

TEST(Emulated_cuda, ScatteredChangesArePublishedInOneWait) {
  Terrain terrain(Device::cuda(), Grid<Cost>({200, 300}, kOpenGround));
  const CostMap costs(terrain);
  std::ignore = costs.snapshot();
  for (int y = 0; y < 300; y += 33) terrain.fill({{199 - y / 2, y}, {1, 1}}, 2 + y);
  emulator::reset_counters();
  const CostSnapshot snapshot = costs.snapshot();
  EXPECT_EQ(emulator::counters().waits, 1);
  const Grid<Cost> map = terrain.read();
  for (const Cell at : reference::cells_of(map.size())) ASSERT_EQ(snapshot.at(at), map[at]) << at;
}

TEST(Emulated_cuda, APlanOrAWallInABattleDownloadsOnlyWhatChanged) {
  Scenario scenario = position("c..../....I");
  scenario.map = Grid<Cost>({256, 256}, kOpenGround);
  Battle battle(Device::cuda(), scenario);
  const auto plan_round_a_new_wall = [&](int x) {
    ASSERT_EQ(battle.order({kRed, BuildWall{{{x, 9}, {1, 1}}}}), std::nullopt);
    ASSERT_EQ(battle.order({kRed, Move{0, {x, 30}}}), std::nullopt);
    battle.run(2);
  };
  // The first two plans each fill a snapshot, and later ones take turns with those.
  for (const int x : {0, 1}) plan_round_a_new_wall(x);
  emulator::reset_counters();
  for (const int x : {2, 3}) plan_round_a_new_wall(x);
  EXPECT_LT(emulator::counters().bytes_to_host, scenario.map.values().size_bytes() / 10);
  EXPECT_EQ(battle.intention(0).path.back(), (Cell{3, 30}));
}

TEST(Emulated_cuda, OnlyTheLivingAreDownloadedAndTheDeviceSortsThem) {
  Battle battle(Device::cuda(), fronts_in_contact(40, 300));
  battle.run(20);
  emulator::reset_counters();
  const std::vector<Unit> units = battle.units();
  EXPECT_LT(units.size(), 300);
  EXPECT_EQ(emulator::counters().bytes_to_host, 32 * units.size());
  EXPECT_TRUE(std::ranges::is_sorted(units, {}, &Unit::id));
}

TEST(Emulated_cuda, ReleasingMemoryWaitsOnlyWhereThereIsNoPool) {
  for (const bool has_pool : {false, true}) {
    emulator::set_memory_pools(has_pool);
    const Terrain terrain(Device::cuda(), drawn("12"));
    emulator::reset_counters();
    std::ignore = InfluenceMap(terrain);
    EXPECT_EQ(emulator::counters().waits, has_pool ? 0 : 1);
  }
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
