// Proves that ThreadSanitizer would notice a missing atomic or barrier in a kernel. The distance solver is compiled
// here with a switch on each of its atomicMin calls, which turns that one call into a plain store.
#include <cuda_runtime.h>

#include <thread>

#include "tests/emulator/support.hpp"
#include "tests/library/reference_angles.hpp"
#include "tests/library/samples.hpp"
#include "warfield/flow.hpp"

namespace {

int weakened_call = -1;

unsigned min_unless_weakened(int call, unsigned* address, unsigned value) {
  if (call != weakened_call) return atomicMin(address, value);
  const unsigned old = *address;
  if (value < old) *address = value;
  return old;
}

constexpr int kFirstCall = __COUNTER__ + 1;

}  // namespace

#define atomicMin(address, value) min_unless_weakened(__COUNTER__ - kFirstCall, address, value)
#include "kernels/cuda/integrate.cu"
#undef atomicMin

namespace wf::test {
namespace {

constexpr int kCalls = __COUNTER__ - kFirstCall;
constexpr const char* kReport = "ThreadSanitizer: data race";

class Mutants : public testing::Test {
  void SetUp() override { GTEST_FLAG_SET(death_test_style, "threadsafe"); }
};

/// Two goals share a cell, and fronts from all four tiles meet on the rims.
bool solves_right() {
  const Grid<Cost> map = Dice(1).map({63, 63}, 0, 5);
  const std::vector<Goal> goals{{{3, 3}, 9}, {{3, 3}, 5}, {{60, 5}}, {{9, 55}}, {{50, 50}}};
  const Terrain terrain(Device::cuda(), map);
  FlowField flow(terrain);
  flow.integrate(CostMap(terrain), goals);
  FlowField any_angle(terrain, {.any_angle = true});
  any_angle.integrate(CostMap(terrain), goals);
  const reference::Graph graph({map, Grid<Surface>(map.size())}, {});
  return flow.distances() == reference::distances(map, goals) &&
         any_angle.distances() == reference::any_angle_field(graph, goals).distances;
}

TEST_F(Mutants, EachAtomicMinOfTheSolverIsMissedAsAPlainStore) {
  ASSERT_GT(kCalls, 0);
  for (int call = 0; call < kCalls; ++call) {
    // Two blocks that run on one host thread hide their race, so a mutant gets several solves, each in another order.
    const auto solve_weakened = [call] {
      weakened_call = call;
      for (int solve = 0; solve < 10; ++solve) solves_right();
    };
    EXPECT_DEATH(solve_weakened(), kReport) << "call " << call;
  }
  EXPECT_TRUE(solves_right());
}

TEST_F(Mutants, APlainReadBesideAnotherBlocksAtomicIsARace) {
  // ThreadSanitizer can miss two accesses at the very same moment, so the reader waits for a flag. The flag is relaxed,
  // and puts the two in no order.
  const cuda::Array<int> words(std::vector{9, 0});
  const auto lower_and_read = [at = words.data(), done = words.data() + 1](bool atomic) {
    return [=](int) {
      if (blockIdx.x == 0) return (atomicMin(at, 5), atomicExch(done, 1));
      while (kernels::atomic_load(*done) == 0) std::this_thread::yield();
      return atomic ? kernels::atomic_load(*at) : *at;
    };
  };
  EXPECT_DEATH(cuda::each_thread(1, lower_and_read(false), 2), kReport);
  EXPECT_EQ(cuda::each_thread(1, lower_and_read(true), 2)[1], 5);
}

TEST_F(Mutants, OnlyABarrierOrdersSharedMemory) {
  enum Wait { shuffle, warp, block };
  const auto exchange = [](int distance, Wait wait) {
    return cuda::each_thread(64, [=](int thread) {
      auto& slots = cuda::shared<int[64]>();
      slots[thread] = thread;
      if (wait == shuffle) __shfl_sync(cuda::all_lanes, 0, 0);
      if (wait == warp) __syncwarp();
      if (wait == block) __syncthreads();
      return slots[thread ^ distance];
    });
  };
  EXPECT_DEATH(exchange(1, shuffle), kReport);
  EXPECT_DEATH(exchange(32, warp), kReport);
  EXPECT_EQ(exchange(1, warp)[0], 1);
  EXPECT_EQ(exchange(32, block)[0], 32);
}

}  // namespace
}  // namespace wf::test
