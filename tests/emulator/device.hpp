// The state of the one emulated GPU, shared by the emulator's source files.
#pragma once

#include <fmt/core.h>

#include <cstddef>
#include <cstdint>
#include <map>
#include <mutex>
#include <string>
#include <string_view>
#include <vector>

#include "tests/emulator/emulator.hpp"
#include "tests/emulator/memory.hpp"
#include "tests/emulator/random.hpp"
#include "tests/emulator/runtime.hpp"

namespace wf::emulator {

/// Rows that were copied from the device, on their way to the host.
struct Download {
  std::byte* to;
  std::size_t pitch;
  std::size_t width;
  std::vector<std::byte> rows;
};

/// All other work is done by the time that the call which queued it returns.
using Stream = std::vector<Download>;

struct Device {
  Device();

  /// Faults unless `handle` is the default stream or one that exists.
  Stream& stream(cudaStream_t handle);

  std::recursive_mutex mutex;
  Random random;
  Memory memory;
  Counters counters;
  std::size_t memory_size = default_memory_size;
  int multiprocessors = default_multiprocessors;
  bool has_memory_pools = true;
  int host_threads = default_host_threads();
  std::map<void*, std::size_t> allocations;  ///< Those of cudaMalloc, with their sizes.
  std::map<cudaStream_t, Stream> streams{{nullptr, {}}};
  std::uintptr_t streams_made = 0;
  std::size_t host_resources = 0;  ///< Events and pinned allocations.
  std::uint64_t requests_to_failure = 0;
  std::string_view running;  ///< The name of the kernel that is running.
};

Device& device();

/// Counts a request. If it is the one to fail, that error is also the thread's last.
bool fails(cudaError_t error);

/// Prints `message`, with the seed and the running thread, and aborts: nothing can swallow a fault, and a debugger
/// stops where it happened.
[[noreturn]] void fault(const std::string& message);

/// Faults if there are more of `what` than a GPU allows.
inline void check_limit(const char* what, std::uint64_t amount, std::uint64_t limit) {
  if (amount > limit) fault(fmt::format("{} {} are more than a GPU's {}", amount, what, limit));
}

}  // namespace wf::emulator
