// Launches: their limits, their order, and threads that fail to meet. Each fault stands beside its correct twin.
#include <algorithm>
#include <array>
#include <cstdint>
#include <thread>
#include <utility>

#include "tests/emulator/support.hpp"

namespace wf::cuda {
namespace {

__global__ void count_visits(int* visits) {
  const unsigned block = (blockIdx.z * gridDim.y + blockIdx.y) * gridDim.x + blockIdx.x;
  const unsigned thread = (threadIdx.z * blockDim.y + threadIdx.y) * blockDim.x + threadIdx.x;
  atomicAdd(&visits[block * blockDim.x * blockDim.y * blockDim.z + thread], 1);
}

bool runs_each_thread_once(dim3 grid, dim3 block) {
  const std::size_t threads = std::size_t{grid.x} * grid.y * grid.z * block.x * block.y * block.z;
  const Array<int> visits(std::vector(threads, 0));
  launch<count_visits>(grid, block, nullptr, visits.data());
  return visits.read() == std::vector(threads, 1);
}

__global__ void idle() {}

TEST(Limits, OfTheGrid) {
  EXPECT_FAULT(launch<idle>(0, 1, nullptr), "a grid of 0 x 1 x 1");
  EXPECT_FAULT(launch<idle>(1U << 31, 1, nullptr), "a grid of 2147483648 x 1 x 1");
  EXPECT_FAULT(launch<idle>(dim3(1, 65536), 1, nullptr), "a grid of 1 x 65536 x 1");
  EXPECT_FAULT(launch<idle>(dim3(1, 1, 65536), 1, nullptr), "a grid of 1 x 1 x 65536");
  for (const dim3 grid : {dim3(1), dim3(65536), dim3(1, 65535), dim3(1, 1, 65535), dim3(4, 6, 3)}) {
    EXPECT_TRUE(runs_each_thread_once(grid, 2));
  }
}

TEST(Limits, OfTheBlock) {
  EXPECT_FAULT(launch<idle>(1, dim3(32, 0), nullptr), "a block of 32 x 0 x 1");
  EXPECT_FAULT(launch<idle>(1, 1025, nullptr), "a block of 1025 x 1 x 1");
  EXPECT_FAULT(launch<idle>(1, dim3(1, 1, 65), nullptr), "a block of 1 x 1 x 65");
  EXPECT_FAULT(launch<idle>(1, dim3(32, 33), nullptr), "1056 threads in a block");
  for (const dim3 block : {dim3(1), dim3(1024), dim3(1, 1, 64), dim3(32, 32), dim3(5, 3, 7)}) {
    EXPECT_TRUE(runs_each_thread_once(2, block));
  }
}

template <std::size_t bytes>
__global__ void copy_last(char* out, std::array<char, bytes> argument) {
  *out = argument.back();
}

TEST(Limits, OfTheArguments) {
  const Array<char> out(std::vector{'?'});
  EXPECT_FAULT(launch<copy_last<32757>>(1, 1, nullptr, out.data(), std::array<char, 32757>{}), "32765 bytes of arg");
  launch<copy_last<32756>>(1, 1, nullptr, out.data(), std::array<char, 32756>{});
  EXPECT_EQ(out.read()[0], 0);
}

TEST(Limits, OfSharedMemory) {
  const auto all_of_it = [](int) { return shared<int[12288]>()[0] = 1; };
  const auto one_more = [=](int thread) { return shared<bool>() = all_of_it(thread) != 0; };
  EXPECT_FAULT(each_thread(1, one_more), "49153 bytes of shared memory");
  EXPECT_EQ(each_thread(1, all_of_it, 2), (std::vector{1, 1}));
}

/// The place of each thread in the order of running.
std::vector<int> turns(std::uint64_t seed, unsigned threads, unsigned blocks) {
  emulator::set_seed(seed);
  const Array<int> counter(std::vector{0});
  const auto take_turn = [next = counter.data()](int) { return atomicAdd(next, 1); };
  return each_thread(threads, take_turn, blocks);
}

TEST(Order, OfThreadsAndOfBlocksFollowsTheSeed) {
  for (const auto& [threads, blocks] : {std::pair{100U, 1U}, std::pair{1U, 100U}}) {
    const std::vector<int> order = turns(1, threads, blocks);
    EXPECT_FALSE(std::is_sorted(order.begin(), order.end()));
    EXPECT_EQ(order, turns(1, threads, blocks));
    EXPECT_NE(order, turns(2, threads, blocks));
  }
}

// On one host thread the block that runs first would wait for ever.
TEST(Order, LetsBlocksOnHostThreadsWaitForEachOther) {
  emulator::set_host_threads(2);
  const Array<int> counter(std::vector{0});
  const auto meet = [arrived = counter.data()](int) {
    shared<unsigned>() = blockIdx.x;
    atomicAdd(arrived, 1);
    while (kernels::atomic_load(*arrived) < 2) std::this_thread::yield();
    return shared<unsigned>();
  };
  EXPECT_EQ(each_thread(1, meet, 2), (std::vector{0, 1}));
  emulator::set_host_threads(emulator::default_host_threads());
}

__global__ void seldom_launched() {}

TEST(Kernels, AreListedUntilTheirFirstLaunch) {
  const auto listed = [] {
    return std::ranges::any_of(emulator::kernels_never_launched(),
                               [](const std::string& name) { return name.ends_with("seldom_launched"); });
  };
  EXPECT_TRUE(listed());
  launch<seldom_launched>(1, 1, nullptr);
  EXPECT_FALSE(listed());
}

enum class Wait { nobody, warp, block };

/// Whether threads that pass a value to the thread `distance` away get it right when they wait for `wait`.
bool exchange_works(int distance, Wait wait) {
  const auto exchange = [=](int thread) {
    auto& slots = shared<int[64]>();
    slots[thread] = -1;
    __syncthreads();
    slots[thread] = thread;
    if (wait == Wait::warp) __syncwarp();
    if (wait == Wait::block) __syncthreads();
    return slots[thread ^ distance];
  };
  return each_thread(64, exchange) == table(64, [=](int thread) { return thread ^ distance; });
}

TEST(Order, ShowsAMissingBarrier) {
  EXPECT_FALSE(exchange_works(32, Wait::warp));
  EXPECT_TRUE(exchange_works(32, Wait::block));
}

TEST(Order, ShowsAWarpTakenToRunInStep) {
  EXPECT_FALSE(exchange_works(1, Wait::nobody));
  EXPECT_TRUE(exchange_works(1, Wait::warp));
}

TEST(Divergence, BarrierThatSomeThreadsSkip) {
  const auto below = [](int limit) { return [=](int thread) { return thread < limit ? __syncthreads_or(1) : 0; }; };
  EXPECT_FAULT(each_thread(64, below(63)), "only some threads reached __syncthreads_or at .*launch_test.cpp");
  EXPECT_EQ(each_thread(64, below(64)), std::vector(64, 1));
}

TEST(Divergence, TwoBarriers) {
  const auto split_at = [](int limit) {
    return [=](int thread) {
      if (thread < limit) return __syncthreads_or(1);
      return __syncthreads_or(0);
    };
  };
  EXPECT_FAULT(each_thread(64, split_at(32)), "threads diverged: one is in __syncthreads_or");
  EXPECT_EQ(each_thread(64, split_at(64)), std::vector(64, 1));
}

TEST(Divergence, WarpOperationThatSomeLanesSkip) {
  const auto low_half = [](unsigned mask) {
    return [=](int lane) { return lane < 16 ? __shfl_sync(mask, lane, 3) : 3; };
  };
  EXPECT_FAULT(each_thread(32, low_half(all_lanes)), "only some threads reached __shfl_sync");
  EXPECT_FAULT(each_thread(32, low_half(0x7FFF)), "missing from its own mask");
  EXPECT_EQ(each_thread(32, low_half(0xFFFF)), std::vector(32, 3));
}

TEST(Divergence, TwoWarpOperations) {
  const auto split_at = [](int limit) {
    return [=](int thread) { return thread < limit ? __any_sync(all_lanes, 1) : __all_sync(all_lanes, 1); };
  };
  EXPECT_FAULT(each_thread(64, split_at(16)), "threads diverged");
  EXPECT_EQ(each_thread(64, split_at(32)), std::vector(64, 1));
}

TEST(Divergence, MasksThatDisagree) {
  const auto second_with = [](unsigned mask) {
    return [=](int lane) { return __any_sync(lane == 1 ? mask : 0b111, 1); };
  };
  EXPECT_FAULT(each_thread(3, second_with(0b011)), "only some threads reached __any_sync");
  EXPECT_EQ(each_thread(3, second_with(0b111)), std::vector(3, 1));
}

TEST(Divergence, WarpOperationAgainstABarrier) {
  const auto split_at = [](int limit) {
    return [=](int thread) {
      if (thread < limit) __syncwarp();
      return __syncthreads_or(1);
    };
  };
  EXPECT_FAULT(each_thread(64, split_at(40)), "only some threads reached");
  EXPECT_EQ(each_thread(64, split_at(32)), std::vector(64, 1));
}

}  // namespace
}  // namespace wf::cuda
