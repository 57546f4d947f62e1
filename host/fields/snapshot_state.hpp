// What lies behind a `CostSnapshot`.
#pragma once

#include <array>
#include <mutex>

#include "host/fields/changes.hpp"
#include "host/fields/device_state.hpp"
#include "host/fields/regions.hpp"
#include "warfield/costs.hpp"

namespace wf::detail {

/// All of a snapshot but its costs.
struct SnapshotSetting {
  int unit_size = 1;
  bool diagonals = true;
  std::shared_ptr<const LinkTable> links;
  std::shared_ptr<RegionCache> region_cache;
  std::vector<std::uint64_t> wall_versions;
  std::uint64_t origin = 0;  ///< The same for all snapshots of one cost map; 0 for one that was restored.
};

struct SnapshotState {
  SnapshotState(std::shared_ptr<DeviceState> owner, Size size)
      : device(std::move(owner)), costs(device->host(), size, kWall) {}

  /// A field on these costs and links, in host memory.
  [[nodiscard]] kernels::Field field(std::span<const Goal> goals = {}, kernels::View<Distance> distances = {}) const {
    return {costs.view(), goals, distances, {}, false, setting.diagonals, links_of(setting.links)};
  }
  /// The first call labels them.
  [[nodiscard]] const std::shared_ptr<const Regions>& regions() const;
  /// Throws unless a query may ask for that size of unit.
  void check_unit_size(int unit_size) const;
  /// The costs for a larger unit, indexed by its top left cell. The first call for a size brings them up to date.
  [[nodiscard]] const SnapshotState& for_unit(int unit_size) const;
  /// After the setting, and the costs of these squares, have been written.
  void note_written(kernels::SquareSet extent, std::uint64_t new_version);

  std::shared_ptr<DeviceState> device;
  Plane<Cost> costs;
  SnapshotSetting setting;
  Cost least_cost = kOpenGround;
  std::vector<Cost> least_by_square;
  std::uint64_t version = 0;
  /// Against any earlier snapshot of the same origin, it has at least the squares that differ.
  Changes changes{costs.size(), 0};

  mutable std::mutex mutex;
  mutable std::shared_ptr<const Regions> labelled;
  mutable std::array<std::unique_ptr<SnapshotState>, kMaxUnitSize + 1> by_unit_size;
  mutable std::vector<Cell> changed_squares;
};

}  // namespace wf::detail
