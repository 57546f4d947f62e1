// The emulator's side of kernels/cuda/runtime: launches, shared memory and calls of Thrust.
#pragma once

#include <cstddef>
#include <cstdint>
#include <functional>
#include <string_view>
#include <type_traits>

#include "tests/emulator/runtime.hpp"

namespace wf::emulator {

inline constexpr unsigned max_block_threads = 1024;

/// Holds the device for this host thread and opens its memory, for the length of a launch, a copy or a call of Thrust.
class DeviceWork {
 public:
  DeviceWork();
  ~DeviceWork();
  DeviceWork(const DeviceWork&) = delete;
  DeviceWork& operator=(const DeviceWork&) = delete;
};

/// Faults if an aligned word of the `bytes` at `argument` is the address of host memory.
void refuse_host_words(const void* argument, std::size_t bytes, int position);

/// Faults if `argument` is, or holds, a pointer to host memory.
template <class T>
void refuse_host_pointers(T argument, int position) {
  // Padding holds whatever was on the stack, which is often an address.
#if __has_builtin(__builtin_clear_padding)
  __builtin_clear_padding(&argument);
  constexpr bool no_stale_bytes = true;
#else
  constexpr bool no_stale_bytes = std::has_unique_object_representations_v<T>;
#endif
  // NOLINTNEXTLINE(bugprone-sizeof-expression): an argument may be a pointer.
  if (no_stale_bytes && alignof(T) >= alignof(void*)) refuse_host_words(&argument, sizeof(T), position);
}

template <class... Arguments>
void check_arguments(const Arguments&... arguments) {
  [[maybe_unused]] int position = 0;
  (refuse_host_pointers(arguments, ++position), ...);
}

/// Each kernel that the program can launch has one, from before `main` begins.
class KernelRecord {
 public:
  /// `signature` is that of `signature_for`.
  explicit KernelRecord(std::string_view signature);

  std::string_view name;
  bool launched = false;
  const KernelRecord* previous;  ///< The records form a list.
};

template <auto Kernel>
const char* signature_for() {
  return __PRETTY_FUNCTION__;
}

template <auto Kernel>
inline KernelRecord record_of{signature_for<Kernel>()};

struct Launch {
  KernelRecord& kernel;
  dim3 grid;
  dim3 block;
  cudaStream_t stream;
  std::size_t argument_bytes;
};

/// Calls `thread` once for each thread of each block.
void run_grid(const Launch& launch, const std::function<void()>& thread);

template <class... Params>
void launch(KernelRecord& record, void (*kernel)(Params...), dim3 grid, dim3 block, cudaStream_t stream,
            std::type_identity_t<Params>... arguments) {
  check_arguments(arguments...);
  const auto thread = [&] { kernel(arguments...); };
  // NOLINTNEXTLINE(bugprone-sizeof-expression): an argument may be a pointer.
  run_grid({record, grid, block, stream, (sizeof(Params) + ... + 0)}, std::ref(thread));
}

/// The running block's memory for the shared variable that `key` names. It holds garbage at the block's first call.
void* shared_memory(const void* key, std::size_t bytes);

/// Lets Thrust's CPU system work on device memory while it lives, after checking the arguments like a kernel's.
class ThrustCall {
 public:
  enum Kind { queues, waits };

  template <class... Arguments>
  ThrustCall(cudaStream_t stream, Kind kind, const Arguments&... arguments) {
    check_arguments(arguments...);
    begin(stream, kind);
  }
  ~ThrustCall();

 private:
  static void begin(cudaStream_t stream, Kind kind);
  DeviceWork work_;
};

}  // namespace wf::emulator
