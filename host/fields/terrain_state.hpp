// What lies behind a `Terrain`.
#pragma once

#include "host/fields/changes.hpp"
#include "host/fields/device_state.hpp"
#include "host/fields/regions.hpp"
#include "warfield/terrain.hpp"

namespace wf::detail {

/// Something that follows a terrain's edits.
class TerrainWatcher {
 public:
  TerrainWatcher() = default;
  TerrainWatcher(const TerrainWatcher&) = delete;
  TerrainWatcher& operator=(const TerrainWatcher&) = delete;
  virtual ~TerrainWatcher() = default;

  /// The first two are called only if walls come or go. Each is called for all watchers before the next is for any.
  virtual void before_new_walls(Area /*area*/) {}
  virtual void after_new_walls() {}
  virtual void after_edit() {}
};

struct TerrainState {
  std::shared_ptr<DeviceState> device;
  Plane<Cost> costs;
  std::shared_ptr<LazyRegions> regions = std::make_shared<LazyRegions>();  ///< Of the present walls.
  /// Every change to the terrain, or to anything on it, takes the next version.
  std::uint64_t version = 1;
  Changes changes{costs.size(), version};
  bool owned_by_battle = false;  ///< Then only the battle may edit it.
  bool editing = false;          ///< If true between calls, the last edit failed and the watchers may have missed it.
  std::vector<std::weak_ptr<TerrainWatcher>> watchers{};

  [[nodiscard]] kernels::Backend& backend() const { return device->backend(); }
  [[nodiscard]] Turn take_turn() const { return device->take_turn(); }

  /// The first call after the walls have changed downloads the map.
  [[nodiscard]] const Regions& label_regions() const;
  /// The area has been checked.
  void edit(Cell corner, const Grid<Cost>& part);
  void watch(const std::shared_ptr<TerrainWatcher>& watcher);

  /// The squares that changed in any of the inputs after version `seen`. Valid until the device's next such call.
  [[nodiscard]] kernels::SquareSet changed_since(std::uint64_t seen, std::span<const Changes* const> inputs) const {
    return Changes::since(seen, inputs, device->scratch.changed_squares);
  }
  [[nodiscard]] kernels::SquareSet changed_since(std::uint64_t seen, const Changes& input) const {
    return changed_since(seen, std::array{&input});
  }
};

}  // namespace wf::detail
