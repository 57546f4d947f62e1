#include "tests/emulator/device.hpp"

#include <atomic>
#include <csignal>
#include <cstdio>
#include <cstdlib>
#include <utility>

#include "tests/emulator/intrinsics.hpp"
#include "tests/emulator/launch.hpp"
#include "tests/emulator/thread_sanitizer.hpp"

namespace wf::emulator {
namespace {

struct sigaction earlier_handler;
thread_local int work_depth = 0;

void on_segmentation_fault(int /*signal*/, siginfo_t* info, void* /*context*/) {
  const void* address = info->si_addr;
  if (device().memory.owns(address)) fault(device().memory.explain_fault(address));
  if (!device().running.empty()) fault(fmt::format("out of bounds: {} is not device memory", address));
  // Not ours. The access is tried again, and meets the earlier handler.
  sigaction(SIGSEGV, &earlier_handler, nullptr);
}

std::uint64_t first_seed() {
  const char* text = std::getenv("WARFIELD_EMULATOR_SEED");
  return text != nullptr ? std::strtoull(text, nullptr, 10) : 1;
}

}  // namespace

Device::Device() : random(first_seed()) {
  struct sigaction handler {};
  handler.sa_sigaction = on_segmentation_fault;
  handler.sa_flags = SA_SIGINFO;
  sigaction(SIGSEGV, &handler, &earlier_handler);
}

Stream& Device::stream(cudaStream_t handle) {
  const auto found = streams.find(handle);
  if (found == streams.end()) fault("the stream was destroyed, or never created");
  return found->second;
}

Device& device() {
  // Never destroyed, since the destructors of other statics may still free device memory.
  static auto* const instance = new Device;
  return *instance;
}

void fault(const std::string& message) {
  fmt::print(stderr, "CUDA emulator: {} (seed {})\n", message, device().random.seed());
  if (!device().running.empty()) {
    fmt::print(stderr, "  in thread ({}, {}, {}) of block ({}, {}, {}) of {}\n", threadIdx.x, threadIdx.y, threadIdx.z,
               blockIdx.x, blockIdx.y, blockIdx.z, device().running);
  }
  std::abort();
}

void set_multiprocessors(int count) { device().multiprocessors = count; }

void set_memory_pools(bool supported) { device().has_memory_pools = supported; }

int default_host_threads() { return thread_sanitizer::enabled ? 3 : 1; }

void set_host_threads(int count) { device().host_threads = count; }

void count_tile_visit() { std::atomic_ref(device().counters.tile_visits).fetch_add(1, std::memory_order_relaxed); }

bool fail_request(std::uint64_t nth) { return std::exchange(device().requests_to_failure, nth) > 0; }

std::size_t resources_held() {
  return device().allocations.size() + device().streams.size() - 1 + device().host_resources;
}

bool at_work() { return work_depth > 0; }

DeviceWork::DeviceWork() {
  ++work_depth;
  device().mutex.lock();
  device().memory.open();
}

DeviceWork::~DeviceWork() {
  device().memory.close();
  device().mutex.unlock();
  --work_depth;
}

void set_seed(std::uint64_t seed) {
  const std::lock_guard lock(device().mutex);
  device().random = Random(seed);
}

void set_memory_size(std::size_t bytes) {
  const std::lock_guard lock(device().mutex);
  device().memory_size = bytes;
}

Counters counters() {
  const std::lock_guard lock(device().mutex);
  return device().counters;
}

void reset_counters() {
  const std::lock_guard lock(device().mutex);
  device().counters = {};
}

}  // namespace wf::emulator
