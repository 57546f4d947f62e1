// What lies behind the Python objects. Work is done without the GIL, so a lock keeps each device to one call at a time.
// Nobody waits for that lock while holding the GIL.
#pragma once

#include <mutex>
#include <shared_mutex>

#include "convert.hpp"

namespace wf::python {

template <class Work>
auto without_gil(const Work& work) {
  const nb::gil_scoped_release released;
  return work();
}

/// Raises what a signal's handler raises, such as `KeyboardInterrupt`. Long work calls it between slices.
inline void check_signals() {
  if (PyErr_CheckSignals() != 0) throw nb::python_error();
}

/// Device memory that calls with DLPack input reuse, under the device's lock.
struct Staging {
  explicit Staging(const Device& device) : cells(device), sources(device), headings(device) {
    for (int column = 0; column < kSourceColumns; ++column) columns.emplace_back(device);
  }

  static constexpr int kSourceColumns = 7;  ///< No other input has as many.

  std::vector<DeviceArray<int>> columns;  ///< For columns that come from the host.
  DeviceArray<Cell> cells;
  DeviceArray<Source> sources;
  std::vector<DeviceArray<Goal>> goals;  ///< One for each field of a batch.
  DeviceArray<Direction> headings;
};

struct PyDevice {
  static PyDevice open(const std::string& backend, const DeviceOptions& options);
  /// Returns the given device, or else opens the best one.
  static PyDevice or_best(const std::optional<PyDevice>& device) { return device ? *device : open("auto", {}); }

  template <class Work>
  auto run(const Work& work) const {
    return without_gil([&] {
      const std::lock_guard lock(*mutex);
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
  std::shared_ptr<std::mutex> mutex = std::make_shared<std::mutex>();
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

/// Adds the methods by which other libraries read a layer in place. `grid_of(self)` gives it, under the device's lock.
template <class Class, class GridOf>
void export_by_dlpack(Class& type, GridOf grid_of) {
  using Self = typename Class::Type;
  const auto array_of = [grid_of](nb::pointer_and_handle<Self> self) {
    const PyDevice& device = self.p->device;
    const auto grid = device.run([&] {
      device.it.synchronize();
      return grid_of(*self.p);
    });
    const bool gpu = device.it.backend() == Backend::cuda;
    using Value = std::remove_pointer_t<decltype(grid.data)>;
    return nb::cast(nb::ndarray<nb::array_api, Value>(
        grid.data, {static_cast<std::size_t>(grid.size.height), static_cast<std::size_t>(grid.size.width)}, self.h,
        {grid.pitch, 1}, nb::dtype<Value>(), gpu ? nb::device::cuda::value : nb::device::cpu::value,
        gpu ? device.gpu : 0));
  };
  type.def(
          "__dlpack__",
          [=](nb::pointer_and_handle<Self> self, const nb::kwargs& options) -> nb::typed<nb::object, nb::any> {
            return array_of(self).attr("__dlpack__")(**options);
          },
          "A view with no copy, for `from_dlpack`. It waits for the device. Never write to it.")
      .def("__array__",
           [](nb::handle /*self*/, const nb::args& /*how*/, const nb::kwargs& /*options*/) {
             throw nb::type_error(
                 "this lies on the device: copy it with its method, such as read(), or use from_dlpack");
           })
      .def("__dlpack_device__", [](const Self& self) {
        const bool gpu = self.device.it.backend() == Backend::cuda;
        return gpu ? std::pair{nb::device::cuda::value, self.device.gpu} : std::pair{nb::device::cpu::value, 0};
      });
}

void bind_terrain(nb::module_& module);
void bind_layers(nb::module_& module);
void bind_flow(nb::module_& module);
void bind_paths(nb::module_& module);
void bind_tactics(nb::module_& module);
void bind_battle(nb::module_& module);

}  // namespace wf::python
