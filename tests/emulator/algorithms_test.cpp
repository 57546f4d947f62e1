#include "kernels/cuda/runtime/algorithms.cuh"

#include <algorithm>
#include <functional>
#include <numeric>

#include "tests/emulator/support.hpp"

namespace wf::cuda {
namespace {

struct Element {
  const int* values;
  __device__ long long operator()(std::uint32_t index) const { return values[index]; }
};

TEST(Algorithms, ReducesDeviceMemoryOnly) {
  const std::vector<int> host = table(1000, [](int i) { return i; });
  const Array<int> device(host);
  Algorithms algorithms(nullptr);
  const auto sum = [&](const int* values, std::size_t count) {
    return algorithms.transform_reduce(count, Element{values}, 7LL, std::plus<>());
  };
  EXPECT_FAULT(sum(host.data(), 1000), "host pointer");
  EXPECT_FAULT(EXPECT_NE(sum(device.data(), 1001), 0), "out of bounds");
  emulator::reset_counters();
  EXPECT_EQ(sum(device.data(), 1000), 499507);
  EXPECT_EQ(emulator::counters().waits, 1U);
  EXPECT_EQ(sum(nullptr, 0), 7);
}

TEST(Algorithms, SortsDeviceMemoryOnlyAndKeepsTheOrderOfTies) {
  std::vector<std::uint32_t> keys(1000);
  std::vector<std::uint32_t> order(1000);
  std::iota(order.begin(), order.end(), 0);
  for (const std::uint32_t i : order) keys[i] = i * 7 % 13 * 300'000'000;
  const Array<std::uint32_t> device_keys(keys);
  const Array<std::uint32_t> device_order(order);
  Algorithms algorithms(nullptr);
  EXPECT_FAULT(algorithms.sort_by_key(keys.data(), device_order.data(), 1000), "host pointer .* argument 1");
  EXPECT_FAULT(algorithms.sort_by_key(device_keys.data(), order.data(), 1000), "host pointer .* argument 2");

  algorithms.sort_by_key(device_keys.data(), device_order.data(), 1000);
  std::stable_sort(order.begin(), order.end(), [&](std::uint32_t a, std::uint32_t b) { return keys[a] < keys[b]; });
  std::sort(keys.begin(), keys.end());
  EXPECT_EQ(device_order.read(), order);
  EXPECT_EQ(device_keys.read(), keys);
}

TEST(Algorithms, SteadySortNeitherAllocatesNorWaits) {
  const Array<std::uint32_t> keys(1000);
  const Array<std::uint32_t> values(1000);
  Algorithms algorithms(nullptr);
  emulator::reset_counters();
  algorithms.sort_by_key(keys.data(), values.data(), 1000);
  EXPECT_GT(emulator::counters().allocations, 0U);
  emulator::reset_counters();
  for (const std::size_t count : {10, 1000, 0, 999}) algorithms.sort_by_key(keys.data(), values.data(), count);
  EXPECT_EQ(emulator::counters().allocations, 0U);
  EXPECT_EQ(emulator::counters().waits, 0U);
}

TEST(Algorithms, RecoversFromTooLittleMemory) {
  const Array<std::uint32_t> keys(std::vector{3U, 1U, 2U});
  const Array<std::uint32_t> values(3);
  Algorithms algorithms(nullptr);
  emulator::set_memory_size(keys.bytes() + values.bytes());
  EXPECT_THROW(algorithms.sort_by_key(keys.data(), values.data(), 3), Error);
  emulator::set_memory_size(emulator::default_memory_size);
  algorithms.sort_by_key(keys.data(), values.data(), 3);
  EXPECT_EQ(keys.read(), (std::vector{1U, 2U, 3U}));
}

}  // namespace
}  // namespace wf::cuda
