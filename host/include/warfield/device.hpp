// Where the work runs, and the rules that hold for every object made on a device.
//
// Lifetime. An object keeps alive what it refers to: a field outlives the `Terrain` and `Device` it was made from.
//   Arguments are read during the call and not kept, except device memory (see `DeviceSpan`). An object that was moved
//   from may only be assigned to or destroyed.
// Threads. Any call may be made from any thread, but do not assign to, move or destroy an object that is in use. Calls
//   on the objects of one device take turns; separate devices run side by side. `CostSnapshot`, a `PathFinder`'s
//   searches, `PathService` and a `LiveInfluence`'s updates take no turn, and run concurrently with any other call.
// Fork. Fork only while none of your threads is in a call. The child can use what is on the CPU, though on one thread
//   if the parent had used several. It can only destroy a service or what is on a GPU, and cannot start CUDA again.
// Waiting. On a GPU a call queues its work on the device's stream and may return before it is done. A call that returns
//   host values blocks, and its comment says so. On the CPU every call is done when it returns.
// Memory. An object reuses its memory, so repeating a call with no more input than before allocates nothing, except for
//   what it returns. A service, a `Forecast`, a `Battle`, and new walls or links need small records that do allocate.
#pragma once

#include <cstddef>
#include <memory>
#include <string>
#include <vector>

#include "warfield/types.hpp"

namespace wf {

namespace detail {
struct Access;
struct DeviceState;
}  // namespace detail

/// The library's version, as "major.minor.patch".
WARFIELD_API std::string version();

enum class Backend { cpu, cuda };

/// "cpu" or "cuda".
WARFIELD_API std::string to_string(Backend backend);

struct DeviceOptions {
  /// Host threads, for the CPU and for path batches; 1 to 1024, capped at the core count. 0 uses all cores, or
  /// as many as a container's CPU quota pays for.
  int threads = 0;
  std::string simd{};  ///< One of `Device::simd_targets()`, in any letter case; empty for the best.
  int gpu = 0;         ///< Which CUDA device, counted from 0.
};

/// A back end with its threads or its stream. Copies are handles to the same device.
class WARFIELD_API Device {
 public:
  /// CUDA where a GPU is usable, else the CPU.
  static Device best(const DeviceOptions& options = {});
  static Device cpu(const DeviceOptions& options = {});
  /// Throws, with the reason, where no GPU is usable.
  static Device cuda(const DeviceOptions& options = {});

  /// The instruction sets that this build can use on this processor, best first: "AVX2", "SSE4", ...
  static std::vector<std::string> simd_targets();

  [[nodiscard]] Backend backend() const;
  [[nodiscard]] std::string name() const;  ///< The GPU's model, or the CPU's instruction set and threads.
  [[nodiscard]] std::string simd() const;  ///< The instruction set of the work done on the host.
  [[nodiscard]] int threads() const;
  /// Why `best` found no usable GPU and took the CPU. Empty for any other device.
  [[nodiscard]] std::string fallback_reason() const;

  /// The `cudaStream_t` that all work is queued on; null on the CPU. It does not wait for the default stream. Order
  /// your own streams against it with `cudaEventRecord` and `cudaStreamWaitEvent`, or queue your kernels on it.
  [[nodiscard]] void* stream() const;

  /// Waits for all queued work.
  void synchronize() const;

 private:
  friend struct detail::Access;
  explicit Device(std::shared_ptr<detail::DeviceState> state);
  std::shared_ptr<detail::DeviceState> state_;
};

/// An array of yours in the device's memory: from `cudaMalloc` on a GPU, any memory on the CPU. Bulk calls take a
/// `std::span` for host memory and this for device memory. Keep it valid until the stream has passed the call.
template <class T>
class DeviceSpan {
 public:
  /// A template, so that the cell `{0, 5}` is not taken for a null pointer and a size.
  template <class Element>
  explicit DeviceSpan(Element* data, std::size_t size) : data_(data), size_(size) {}

  [[nodiscard]] T* data() const { return data_; }
  [[nodiscard]] std::size_t size() const { return size_; }

 private:
  T* data_;
  std::size_t size_;
};

template <class T>
DeviceSpan(T*, std::size_t) -> DeviceSpan<T>;

/// A view of one of warfield's layers in device memory: cell (x, y) is `data[y * pitch + x]`. Valid for as long as its
/// owner is.
template <class T>
struct DeviceGrid {
  const T* data = nullptr;
  Size size;
  std::ptrdiff_t pitch = 0;  ///< In elements; at least the width.
};

}  // namespace wf
