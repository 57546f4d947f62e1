// What a test can set and read of the CUDA emulator. docs/gpu.md lists the faults that it catches.
#pragma once

#include <cstddef>
#include <cstdint>
#include <string>
#include <vector>

namespace wf::emulator {

/// Restarts the order of blocks and threads, and the garbage in new memory, from `seed`.
/// The first seed is WARFIELD_EMULATOR_SEED from the environment, or 1.
void set_seed(std::uint64_t seed);

inline constexpr std::size_t default_memory_size = std::size_t{4} << 30;

/// Sets the size of the device's memory, in bytes. Past it, cudaMalloc reports that it is out of memory.
void set_memory_size(std::size_t bytes);

/// Makes one request fail: the `nth` from now, counted from 1. Launches and calls of Thrust are requests, and so is
/// asking for memory, a stream or an event. 0 takes it back. Returns whether an earlier one was still to come.
bool fail_request(std::uint64_t nth);

/// The allocations, streams and events that have not been given back.
std::size_t resources_held();

/// Whether this thread is inside the emulator, whose own use of the host's memory is not the library's.
bool at_work();

inline constexpr int default_multiprocessors = 2;

/// Sets what the device says that it has, from which launches take the size of their grids.
void set_multiprocessors(int count);

/// Sets whether the device has the memory pools that `cudaMallocAsync` needs. At first it has.
void set_memory_pools(bool supported);

/// 3 in a build with ThreadSanitizer, and otherwise 1.
int default_host_threads();

/// Sets how many threads of the host run the blocks of a launch side by side. With more than one, the seed no longer
/// fixes the order of the work.
void set_host_threads(int count);

/// The names of the kernels that the program holds, and has not launched yet.
std::vector<std::string> kernels_never_launched();

/// What the device was asked to do since the program began, or since `reset_counters`.
struct Counters {
  std::uint64_t launches = 0;  ///< Kernels, and calls of Thrust.
  std::uint64_t waits = 0;     ///< Calls in which the host waits for a stream or an event.
  std::uint64_t bytes_to_device = 0;
  std::uint64_t bytes_to_host = 0;
  std::uint64_t allocations = 0;
  std::uint64_t tile_visits = 0;  ///< Of the distance solver.
};

Counters counters();
void reset_counters();

}  // namespace wf::emulator
