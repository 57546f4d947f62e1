// What lies behind the Python objects. Work is done without the GIL, so a lock keeps each device to one call at a time.
// Nobody waits for that lock while holding the GIL, and no Python code runs under it. So a signal handler or a
// `__del__` may call anything.
#pragma once

#include <chrono>
#include <mutex>
#include <shared_mutex>

#include "convert.hpp"

namespace wf::python {

/// Device memory that calls with DLPack input reuse, under the device's lock.
struct Staging {
  explicit Staging(const Device& device) : cells(device), sources(device), headings(device), vectors(device) {
    for (int column = 0; column < kSourceColumns; ++column) columns.emplace_back(device);
  }

  static constexpr int kSourceColumns = 7;  ///< No other input has as many.

  std::vector<DeviceArray<int>> columns;  ///< For columns that come from the host.
  DeviceArray<Cell> cells;
  DeviceArray<Source> sources;
  std::vector<DeviceArray<Goal>> goals;  ///< One for each field of a batch.
  DeviceArray<Direction> headings;
  DeviceArray<Vec2> vectors;
};

struct DeviceLocks {
  std::mutex calls;
  std::mutex curves;  ///< Keeps a live layer's updates, which do not take `calls`, apart from `add_falloff`.
};

/// Marks the time in which this thread samples a falloff curve for a layer of a device.
class CurveSampling {
 public:
  explicit CurveSampling(const DeviceLocks& device) : device_(&device), outer_(std::exchange(innermost_, this)) {}
  CurveSampling(const CurveSampling&) = delete;
  CurveSampling& operator=(const CurveSampling&) = delete;
  ~CurveSampling() { innermost_ = outer_; }

  static void forbid(const DeviceLocks& device) {
    for (const CurveSampling* sampling = innermost_; sampling != nullptr; sampling = sampling->outer_) {
      if (sampling->device_ != &device) continue;
      throw std::runtime_error(
          "a falloff curve must not use its layer's device: read what it needs before add_falloff");
    }
  }

 private:
  static inline thread_local const CurveSampling* innermost_ = nullptr;
  const DeviceLocks* device_;
  const CurveSampling* outer_;
};

struct PyDevice {
  static PyDevice open(const std::string& backend, const DeviceOptions& options);
  /// Returns the given device, or else opens the best one.
  static PyDevice or_best(const std::optional<PyDevice>& device) { return device ? *device : open("auto", {}); }

  template <class Work>
  auto run(const Work& work) const {
    CurveSampling::forbid(*locks);
    return without_gil([&] {
      const std::lock_guard lock(locks->calls);
      return work();
    });
  }

  /// The address of the `cudaStream_t`, as DLPack and other libraries take it. The CPU has none.
  [[nodiscard]] std::optional<std::uintptr_t> stream() const {
    if (it.backend() != Backend::cuda) return std::nullopt;
    return reinterpret_cast<std::uintptr_t>(it.stream());
  }

  Device it;
  int gpu = 0;
  std::shared_ptr<DeviceLocks> locks = std::make_shared<DeviceLocks>();
  std::shared_ptr<Staging> staging = std::make_shared<Staging>(it);
};

/// An object of the library, with the device that it is on.
template <class T>
struct On {
  /// Calls `work(the object)` under the device's lock.
  template <class Work>
  auto use(const Work& work) const {
    return device.run([&] { return std::invoke(work, *it); });
  }

  PyDevice device;
  std::shared_ptr<T> it;
};

/// Calls `once(the object)` until it returns false, in slices between which Ctrl-C is heard and other calls get a turn.
template <class T, class Once>
void repeat_in_slices(const On<T>& object, const Once& once) {
  constexpr std::chrono::milliseconds kSlice{20};
  for (bool more = true; more; check_signals()) {
    more = object.use([&](T& it) {
      const auto end = std::chrono::steady_clock::now() + kSlice;
      while (once(it)) {
        if (std::chrono::steady_clock::now() >= end) return true;
      }
      return false;
    });
  }
}

/// Makes a `T` from another object and more arguments.
template <class T, class From, class... More>
On<T> make_on(const On<From>& from, const More&... more) {
  return {from.device, from.use([&](const From& it) { return std::make_shared<T>(it, more...); })};
}

using PyTerrain = On<Terrain>;
using PyLayer = On<const Layer>;
using PyCosts = On<CostMap>;

template <class Kind>
struct PyLayerOf : PyLayer {
  explicit PyLayerOf(const On<Kind>& made) : PyLayer{made.device, made.it}, own(made) {}
  On<Kind> own;
};

struct PyFinder {
  explicit PyFinder(const CostSnapshot& costs) : it(costs) {}

  /// Calls `work(the finder)` under a shared lock, so other searches may run too. The GIL must have been released.
  template <class Work>
  auto search(const Work& work) const {
    const std::shared_lock lock(mutex);
    return work(it);
  }

  PathFinder it;
  mutable std::shared_mutex mutex;
};

void bind_terrain(nb::module_& module);
void bind_layers(nb::module_& module);
void bind_flow(nb::module_& module);
void bind_field_service(nb::module_& module);
void bind_paths(nb::module_& module);
void bind_crowd(nb::module_& module);
void bind_tactics(nb::module_& module);
void bind_sight(nb::module_& module, nb::class_<PyTerrain>& terrain);
void bind_fog(nb::module_& module);
void bind_zones(nb::module_& module);
void bind_battle(nb::module_& module);

}  // namespace wf::python
