// What lies behind a `CostSnapshot`.
#pragma once

#include <array>
#include <mutex>

#include "host/fields/device_state.hpp"
#include "host/fields/regions.hpp"
#include "warfield/costs.hpp"

namespace wf::detail {

inline constexpr int kMaxUnitSize = 16;

struct SnapshotState {
  SnapshotState(std::shared_ptr<DeviceState> owner, Size size)
      : device(std::move(owner)), costs(device->host(), size, kWall) {}

  [[nodiscard]] const Regions& regions() const {
    return lazy_regions->get([this] { return Regions(costs.view().data, costs.size(), costs.view().pitch); });
  }
  /// The costs for a larger unit, indexed by its top left cell. The first call for a size computes them.
  [[nodiscard]] const SnapshotState& for_unit(int unit_size) const;
  /// Whether the other is of the same size, no cell is cheaper here, and each of its walls is one here.
  [[nodiscard]] bool nowhere_below(const SnapshotState& other) const;
  /// After the costs of these squares have been written.
  void find_least_cost(kernels::SquareSet extent);

  std::shared_ptr<DeviceState> device;
  Plane<Cost> costs;
  std::shared_ptr<LazyRegions> lazy_regions;
  Cost least_cost = kOpenGround;
  std::vector<Cost> least_by_square;
  std::uint64_t version = 0;

  mutable std::mutex mutex;
  mutable std::array<std::unique_ptr<SnapshotState>, kMaxUnitSize + 1> by_unit_size;
};

}  // namespace wf::detail
