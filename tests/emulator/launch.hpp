// The emulator's side of kernels/cuda/runtime: launches, shared memory and calls of Thrust.
#pragma once

#include <cstddef>
#include <cstdint>
#include <functional>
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

struct Launch {
  const char* signature;  ///< Helps to tell, in a fault's message, which kernel ran.
  dim3 grid;
  dim3 block;
  cudaStream_t stream;
  std::size_t argument_bytes;
};

/// Calls `thread` once for each thread of each block.
void run_grid(const Launch& launch, const std::function<void()>& thread);

template <class... Params>
void launch(void (*kernel)(Params...), dim3 grid, dim3 block, cudaStream_t stream,
            std::type_identity_t<Params>... arguments) {
  check_arguments(arguments...);
  const auto thread = [&] { kernel(arguments...); };
  // NOLINTNEXTLINE(bugprone-sizeof-expression): an argument may be a pointer.
  run_grid({__PRETTY_FUNCTION__, grid, block, stream, (sizeof(Params) + ... + 0)}, std::ref(thread));
}

/// One variable in shared memory. Blocks run one after another, so they can all use the same bytes.
class SharedVariable {
 public:
  explicit SharedVariable(std::size_t bytes);

  /// The bytes, filled with garbage if the running block has not asked for them before.
  void* in_this_block();

 private:
  void* memory_;
  std::size_t bytes_;
  std::uint64_t last_block_ = 0;
};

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
