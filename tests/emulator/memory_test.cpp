// Each misuse of memory that the emulator must catch, beside the correct use that it must allow.
#include <cstdint>
#include <cstdlib>
#include <cstring>
#include <set>
#include <thread>
#include <utility>

#include "tests/emulator/support.hpp"

namespace wf::cuda {
namespace {

struct Target {
  int value;
  int* data;
};

// UndefinedBehaviorSanitizer would see the faults before the emulator does.
__attribute__((no_sanitize("undefined"))) __global__ void store(int* data, int index, int value) {
  data[index] = value;
}
__global__ void store_in(Target target) { *target.data = target.value; }
__global__ void ignore_pair(std::array<int*, 2> /*pointers*/) {}
__global__ void load(const int* data, int index, int* out) { *out = data[index]; }

int touch(const volatile int* data) { return *data; }

std::size_t distinct(const std::vector<int>& values) { return std::set(values.begin(), values.end()).size(); }

TEST(Memory, HoldsGarbageUntilItIsWritten) {
  const Array<int> array(1000);
  EXPECT_GT(distinct(array.read()), 990U);
  cudaMemsetAsync(array.data(), 0xFF, array.bytes());
  EXPECT_EQ(array.read(), std::vector(1000, -1));
}

TEST(Memory, SharedMemoryHoldsNewGarbageInEachBlock) {
  const auto read_then_write = [](int thread) { return std::exchange(shared<int[32]>()[thread], 7); };
  EXPECT_GT(distinct(each_thread(32, read_then_write, 10)), 310U);

  const auto write_then_read = [](int thread) {
    shared<int[32]>()[thread] = thread;
    shared<int[32], 1>()[thread] = 100;
    __syncthreads();
    return shared<int[32]>()[31 - thread] + shared<int[32], 1>()[0];
  };
  EXPECT_EQ(each_thread(32, write_then_read, 2), table(64, [](int i) { return 131 - i % 32; }));
}

TEST(Memory, IsClosedToTheHost) {
  const Array<int> array(std::vector{1, 2});
  EXPECT_FAULT(touch(array.data()), "host code touched device memory: byte 0 of an allocation of 8 bytes");
  launch<store>(1, 1, nullptr, array.data(), 1, 5);
  EXPECT_FAULT(touch(array.data() + 1), "host code touched device memory: byte 4");
  EXPECT_FAULT(std::thread(touch, array.data()).join(), "host code touched device memory");
  EXPECT_EQ(array.read(), (std::vector{1, 5}));
}

TEST(Memory, IsClosedToTheHostWithoutProtectionKeys) {
  const auto use_then_touch = [] {
    setenv("WARFIELD_EMULATOR_MPROTECT", "1", 1);
    const Array<int> array(std::vector{1, 2, 3});
    launch<store>(1, 1, nullptr, array.data(), 0, 2);
    touch(array.data() + array.read()[0]);
  };
  EXPECT_FAULT(use_then_touch(), "host code touched device memory: byte 8");
}

TEST(Memory, ServesOneHostThreadAfterAnother) {
  const Array<int> array(4);
  for (int i = 0; i < 4; ++i) std::thread([&] { launch<store>(2, 64, nullptr, array.data(), i, i); }).join();
  EXPECT_EQ(array.read(), (std::vector{0, 1, 2, 3}));
}

TEST(Memory, LeavesOtherCrashesAlone) {
  const Array<int> array(1);
  // NOLINTNEXTLINE(performance-no-int-to-ptr)
  EXPECT_DEATH(touch(reinterpret_cast<int*>(std::uintptr_t{1} << 13)), "^$|Sanitizer");
}

TEST(HostPointer, AsAnArgument) {
  int on_stack = 0;
  std::vector<int> on_heap(1);
  EXPECT_FAULT(launch<store>(1, 1, nullptr, &on_stack, 0, 5), "host pointer .* byte 0 of argument 1");
  const Array<int> array(1);
  EXPECT_FAULT(launch<load>(1, 1, nullptr, array.data(), 0, on_heap.data()), "host pointer .* argument 3");
  launch<store>(1, 1, nullptr, array.data(), 0, 5);
  EXPECT_EQ(array.read()[0], 5);
}

TEST(HostPointer, InsideAStruct) {
  static int global = 0;
  EXPECT_FAULT(launch<ignore_pair>(1, 1, nullptr, std::array<int*, 2>{nullptr, &global}), "host pointer .* byte 8");
#if __has_builtin(__builtin_clear_padding)
  EXPECT_FAULT(launch<store_in>(1, 1, nullptr, Target{5, &global}), "host pointer .* byte 8 of argument 1");
#endif
  const Array<int> array(1);
  launch<store_in>(1, 1, nullptr, Target{5, array.data()});
  EXPECT_EQ(array.read()[0], 5);
}

TEST(HostPointer, IsNotSeenInPadding) {
  const Array<int> array(1);
  Target target{};
  const void* stale = &target;
  std::memcpy(&target, &stale, sizeof stale);
  target.data = array.data();
  launch<store_in>(1, 1, nullptr, target);
  EXPECT_EQ(array.read()[0], target.value);
}

TEST(HostPointer, OnTheWrongSideOfACopy) {
  int host = 5;
  const Array<int> first(1);
  const Array<int> second(1);
  int* device = first.data();
  EXPECT_FAULT(cudaMemcpyAsync(&host, &host, 4, cudaMemcpyHostToDevice), "destination of a copy should be device");
  EXPECT_FAULT(cudaMemcpyAsync(device, second.data(), 4, cudaMemcpyHostToDevice), "source of a copy should be host");
  EXPECT_FAULT(cudaMemcpyAsync(device, device, 4, cudaMemcpyDeviceToHost), "destination of a copy should be host");
  EXPECT_FAULT(cudaMemcpyAsync(device, &host, 4, cudaMemcpyDeviceToDevice), "source of a copy should be device");
  EXPECT_FAULT(cudaMemsetAsync(&host, 0, 4), "destination of a memset should be device");
  cudaMemcpyAsync(device, &host, 4, cudaMemcpyHostToDevice);
  cudaMemcpyAsync(second.data(), device, 4, cudaMemcpyDeviceToDevice);
  EXPECT_EQ(second.read()[0], 5);
}

TEST(OutOfBounds, InAKernel) {
  const Array<int> array(33);
  const Array<int> out(1);
  EXPECT_FAULT(launch<store>(1, 1, nullptr, array.data(), 33, 5), "out of bounds: byte 132 of an allocation of 132");
  EXPECT_FAULT(launch<load>(1, 1, nullptr, array.data(), 33, out.data()), "out of bounds: byte 132");
  EXPECT_FAULT(launch<store>(1, 1, nullptr, array.data(), -1, 5), "out of bounds: a write before an allocation");
  EXPECT_FAULT(launch<load>(1, 1, nullptr, array.data(), -20000, out.data()), "out of bounds: byte -80000");
  EXPECT_FAULT(launch<store>(1, 1, nullptr, nullptr, 0, 5), "0x0 is not device memory");
  launch<store>(1, 1, nullptr, array.data(), 32, 5);
  launch<load>(1, 1, nullptr, array.data(), 32, out.data());
  EXPECT_EQ(out.read()[0], 5);
}

TEST(OutOfBounds, InSharedMemory) {
  const auto own_slot = [](int thread) { return std::data(shared<int[5]>())[thread] = thread; };
  EXPECT_FAULT(each_thread(6, own_slot), "out of bounds: byte 20 .*in thread \\(5, 0, 0\\) of block \\(0, 0, 0\\)");
  EXPECT_EQ(each_thread(5, own_slot), (std::vector{0, 1, 2, 3, 4}));
}

TEST(OutOfBounds, InACopy) {
  const Array<char> array(std::vector<char>(8, '.'));
  char host[] = "abcdefghijkl";
  const auto upload_rows = [&](std::size_t pitch, std::size_t width) {
    cudaMemcpy2DAsync(array.data(), pitch, host, 4, width, 3, cudaMemcpyHostToDevice);
  };
  EXPECT_FAULT(cudaMemcpyAsync(host, array.data(), 9, cudaMemcpyDeviceToHost), "out of bounds");
  EXPECT_FAULT(cudaMemsetAsync(array.data() + 1, 0, 8), "out of bounds");
  EXPECT_FAULT(cudaMemsetAsync(array.data() - 1, 0, 2), "out of bounds");
  EXPECT_FAULT(cudaMemcpyAsync(array.data(), array.data() + 1, 2, cudaMemcpyDeviceToDevice), "overlap");
  EXPECT_FAULT(upload_rows(3, 3), "out of bounds");
  EXPECT_FAULT(upload_rows(1, 2), "wider than their pitch");
  upload_rows(3, 2);
  cudaMemcpy2DAsync(host, 5, array.data(), 4, 4, 2, cudaMemcpyDeviceToHost);
  cudaStreamSynchronize(nullptr);
  EXPECT_STREQ(host, "ab.eef.ijjkl");
}

TEST(Freed, MemoryCannotBeUsed) {
  int* freed = Array<int>(100).data();
  const Array<int> successor(100);
  EXPECT_FAULT(launch<store>(1, 1, nullptr, freed, 0, 5), "was freed");
  EXPECT_FAULT(cudaMemsetAsync(freed, 0, 4), "was freed");
  EXPECT_FAULT(cudaFree(freed), "already free");
  EXPECT_FAULT(cudaFree(successor.data() + 1), "did not come from cudaMalloc");
  launch<store>(1, 1, nullptr, successor.data(), 0, 5);
  EXPECT_EQ(successor.read()[0], 5);
}

TEST(Freed, AddressesServeAgainOnceAllHaveBeenUsed) {
  const Array<int> kept(std::vector{5});
  std::size_t failures = 0;
  // Enough to go round the whole address space, which must step over what is still allocated.
  for (int i = 0; i < 270'000; ++i) {
    void* memory = nullptr;
    if (cudaMalloc(&memory, 4) != cudaSuccess) ++failures;
    cudaFree(memory);
  }
  EXPECT_EQ(failures, 0U);
  EXPECT_EQ(kept.read()[0], 5);
}

TEST(Freed, StreamCannotBeUsed) {
  cudaStream_t stream = nullptr;
  ASSERT_EQ(cudaStreamCreateWithFlags(&stream, cudaStreamNonBlocking), cudaSuccess);
  const Array<int> array(1);
  launch<store>(1, 1, stream, array.data(), 0, 5);
  cudaStreamSynchronize(stream);
  cudaStreamDestroy(stream);
  EXPECT_FAULT(launch<store>(1, 1, stream, array.data(), 0, 5), "stream was destroyed");
  EXPECT_EQ(array.read()[0], 5);
}

TEST(Pool, IsNeededToAllocateOnAStream) {
  void* memory = nullptr;
  emulator::set_memory_pools(false);
  EXPECT_FAULT(cudaMallocAsync(&memory, 4, nullptr), "no memory pools");
  emulator::set_memory_pools(true);
  ASSERT_EQ(cudaMallocAsync(&memory, 4, nullptr), cudaSuccess);
  cudaFreeAsync(memory, nullptr);
  EXPECT_FAULT(cudaMemsetAsync(memory, 0, 4), "was freed");
}

TEST(Download, ArrivesOnlyWhenTheHostWaits) {
  const Array<int> array(std::vector{5});
  int host = 5;
  cudaMemcpyAsync(&host, array.data(), sizeof host, cudaMemcpyDeviceToHost);
  EXPECT_NE(host, 5);
  launch<store>(1, 1, nullptr, array.data(), 0, 6);
  cudaStreamSynchronize(nullptr);
  EXPECT_EQ(host, 5);
}

TEST(OutOfMemory, IsAnErrorThatPasses) {
  emulator::set_memory_size(1000);
  const Array<char> most(900);
  std::size_t available = 0;
  std::size_t total = 0;
  cudaMemGetInfo(&available, &total);
  EXPECT_EQ(available, 100U);
  void* memory = nullptr;
  EXPECT_EQ(cudaMalloc(&memory, 101), cudaErrorMemoryAllocation);
  try {
    const Array<char> too_much(101);
    ADD_FAILURE() << "no error";
  } catch (const Error& error) {
    EXPECT_STREQ(error.what(), "allocating: out of memory");
    EXPECT_EQ(error.cause(), Error::Cause::memory);
  }
  EXPECT_EQ(each_thread(25, [](int) { return 1; }), std::vector(25, 1));
  emulator::set_memory_size(emulator::default_memory_size);
}

TEST(Counters, CountWhatTheDeviceDid) {
  emulator::reset_counters();
  const Array<int> uploaded(std::vector{1, 2, 3});
  each_thread(5, [](int) { return 0; });
  const emulator::Counters counters = emulator::counters();
  EXPECT_EQ(counters.allocations, 2U);
  EXPECT_EQ(counters.launches, 1U);
  EXPECT_EQ(counters.waits, 1U);
  EXPECT_EQ(counters.bytes_to_device, 12U);
  EXPECT_EQ(counters.bytes_to_host, 20U);
}

}  // namespace
}  // namespace wf::cuda
