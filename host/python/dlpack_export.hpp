// Layers that other libraries read through DLPack, where they lie or as a copy.
#pragma once

#include "handles.hpp"

namespace wf::python {

/// What a consumer has asked of `__dlpack__`.
struct ExportRequest {
  /// Raises `BufferError` if it cannot be met.
  ExportRequest(const PyDevice& device, const nb::kwargs& options);

  /// The capsule of the array that meets the request.
  [[nodiscard]] nb::object capsule(nb::handle array) const;

  enum class Kind { view, copy_on_gpu, copy_on_host };
  Kind kind = Kind::view;
  bool waits = true;
  nb::dict rest;  ///< The options that the array itself handles.
};

/// DLPack's kind of memory and its number.
std::pair<int, int> memory_of(const PyDevice& device);

/// An array over a grid in memory that `owner` keeps alive. `Value` is const for one that is read-only.
template <class Value>
nb::object exported_array(Value* data, Size size, std::ptrdiff_t pitch, nb::handle owner, std::pair<int, int> memory) {
  return nb::cast(nb::ndarray<nb::array_api, Value>(
      data, {static_cast<std::size_t>(size.height), static_cast<std::size_t>(size.width)}, owner, {pitch, 1},
      nb::dtype<Value>(), memory.first, memory.second));
}

/// Hands over memory of a device as an array for `from_dlpack`. The device must be done with it.
template <class T>
nb::object exported_array(const PyDevice& device, DeviceArray<T> memory, const std::vector<std::size_t>& shape,
                          nb::dlpack::dtype type) {
  void* const data = memory.mutable_span().data();
  const auto [kind, number] = memory_of(device);
  return nb::cast(nb::ndarray<nb::array_api>(data, shape.size(), shape.data(), owner_of(std::move(memory)), nullptr,
                                             type, kind, number));
}

/// Adds the methods by which other libraries read a layer. Under the device's lock, `in_place(self)` gives its
/// `DeviceGrid`, and `read(self)` a `Grid`.
template <class Class, class InPlace, class Read>
void export_by_dlpack(Class& type, InPlace in_place, Read read) {
  using Self = typename Class::Type;
  const auto array_of = [=](const Self& self, nb::handle owner, const ExportRequest& request) {
    const PyDevice& device = self.device;
    const auto ready = [&](auto result) {
      if (request.waits) device.it.synchronize();
      return result;
    };
    if (request.kind == ExportRequest::Kind::view) {
      const auto grid = device.run([&] { return ready(in_place(self)); });
      return exported_array(grid.data, grid.size, grid.pitch, owner, memory_of(device));
    }
    const Size size = self.it->size();
    if (request.kind == ExportRequest::Kind::copy_on_host) {
      auto grid = device.run([&] { return read(self); });
      auto* const data = grid.values().data();
      return exported_array(data, size, size.width, owner_of(std::move(grid)), {nb::device::cpu::value, 0});
    }
    auto copy = device.run([&] {
      const auto grid = in_place(self);
      DeviceArray<std::remove_cvref_t<decltype(*grid.data)>> cells(device.it);
      cells.assign_on_device(grid);
      return ready(std::move(cells));
    });
    auto* const data = copy.mutable_span().data();
    return exported_array(data, size, size.width, owner_of(std::move(copy)), memory_of(device));
  };
  type.def(
          "__dlpack__",
          [=](nb::pointer_and_handle<Self> self, const nb::kwargs& options) -> nb::typed<nb::object, nb::any> {
            const ExportRequest request(self.p->device, options);
            return request.capsule(array_of(*self.p, self.h, request));
          },
          "For `from_dlpack`: a view, which you must never write to, or a copy if `copy` or `dl_device` needs one.\n"
          "It waits for the device unless `stream` is -1.")
      .def("__array__",
           [](nb::handle /*self*/, const nb::args& /*how*/, const nb::kwargs& /*options*/) {
             throw nb::type_error(
                 "this lies on the device: copy it with its method, such as read(), or use from_dlpack");
           })
      .def("__dlpack_device__", [](const Self& self) { return memory_of(self.device); });
}

}  // namespace wf::python
