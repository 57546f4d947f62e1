// What lies behind a `Device`. The states of the other handles hold their owner in their first member, so that the
// owner outlives their memory.
#pragma once

#include <memory>
#include <mutex>
#include <string>
#include <vector>

#include "host/fields/access.hpp"
#include "host/fields/checks.hpp"
#include "kernels/cpu/fork.hpp"
#include "kernels/cpu/simd.hpp"
#include "kernels/cpu/workers.hpp"
#include "kernels/staging.hpp"
#include "warfield/device.hpp"

namespace wf::detail {

using kernels::Buffer;
using kernels::Plane;

/// Working memory that holds nothing between calls. A device takes one call at a time, so all its objects share it.
struct DeviceScratch {
  explicit DeviceScratch(kernels::Backend& backend)
      : cells(backend),
        positions(backend),
        sources(backend),
        areas(backend),
        ids(backend),
        actions(backend),
        readback(backend),
        slots(backend),
        words(backend),
        canvas(backend),
        corners(backend) {}

  kernels::Upload<Cell> cells;
  kernels::Upload<Vec2> positions;
  kernels::Upload<Source> sources;
  kernels::Upload<AreaSource> areas;
  kernels::Upload<std::uint32_t> ids;
  kernels::Upload<std::uint8_t> actions;
  kernels::Readback readback;
  Buffer<std::uint32_t> slots;
  Buffer<std::uint32_t> words;
  Buffer<std::uint8_t> canvas;
  Buffer<const std::uint8_t*> corners;
  std::vector<Cell> changed_squares;
  std::vector<AreaSource> sorted_areas;
  std::vector<kernels::Field> fields;
  std::vector<kernels::FieldRepair> repairs;
};

/// While a thread holds one, no other thread is in a call on that device. Public calls may call each other.
using Turn = std::unique_lock<std::recursive_mutex>;

struct DeviceState {
  DeviceState(Backend backend_kind, const DeviceOptions& options);

  /// The host's own memory as a back end, whichever one does the work.
  [[nodiscard]] kernels::Backend& host() const { return *cpu; }
  [[nodiscard]] kernels::Backend& backend() const { return gpu ? *gpu : *cpu; }

  /// Every public call that uses the back end, the scratch or an object's changing state starts with this.
  [[nodiscard]] Turn take_turn() const;

  /// Fills `out` with the rule that `rule_for(pointer to device memory)` makes, one index per element. Blocks until the
  /// device is done.
  template <class T, class RuleFor>
  void compute(std::span<T> out, const RuleFor& rule_for) {
    scratch.readback(out, [&](T* elements) { backend().for_each(out.size(), rule_for(elements)); });
  }

  cpu::Simd simd;
  cpu::Workers workers;
  std::unique_ptr<kernels::Backend> cpu;
  std::unique_ptr<kernels::Backend> gpu;
  DeviceScratch scratch{backend()};
  std::string fallback_reason;
  cpu::ProcessMark process;
  mutable std::recursive_mutex turns;
};

/// One element of an array in device memory. Blocks until the device is done.
template <class T>
T fetch(kernels::Backend& backend, const T* element) {
  T value;
  backend.copy({kernels::Transfer::to_host, &value, element, sizeof value});
  return value;
}

/// Copies a plane into the caller's memory, row by row with no gaps. Blocks until the device is done.
template <class T>
void read_into(const Plane<T>& plane, std::span<T> out) {
  check_room_for_map(plane.size(), out.size());
  const std::size_t bytes = plane.size().width * sizeof(T);
  plane.backend().copy({kernels::Transfer::to_host, out.data(), plane.view().data, bytes,
                        static_cast<std::size_t>(plane.size().height), bytes, row_bytes(plane.view(), 1)});
}

template <class T>
DeviceGrid<T> on_device(const Plane<T>& plane) {
  return {plane.view().data, plane.size(), plane.view().pitch};
}

}  // namespace wf::detail
