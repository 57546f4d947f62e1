#pragma once

#include <memory>

#include "warfield/device.hpp"
#include "warfield/grid.hpp"

namespace wf {

namespace detail {
struct TerrainState;
}

/// A map's walls and bare costs, on a device. Layers and fields are made on one. Copies are handles to the same
/// terrain.
class WARFIELD_API Terrain {
 public:
  Terrain(const Device& device, const Grid<Cost>& costs);

  [[nodiscard]] Device device() const;
  [[nodiscard]] Size size() const;

  /// Copies the costs to the host. Blocks until the device is done. A span holds exactly the map's cells, row by row.
  [[nodiscard]] Grid<Cost> read() const;
  void read(std::span<Cost> out) const;

  /// Sets the costs of the cells from `corner` on, or fills an area with one cost. Blocks until the device is done. The
  /// time is proportional to the changed area. Each `LiveInfluence` and then each `CostMap` on the terrain is updated
  /// at once, so flow fields turn stale. Other layers keep their values until they are next computed, and snapshots
  /// never change. A battle's terrain can be changed only by the battle's orders.
  void edit(Cell corner, const Grid<Cost>& costs);
  void fill(Area area, Cost cost);

  /// Whether two are handles to the same terrain.
  friend bool operator==(const Terrain&, const Terrain&) = default;

 private:
  friend struct detail::Access;
  explicit Terrain(std::shared_ptr<detail::TerrainState> state) : state_(std::move(state)) {}
  std::shared_ptr<detail::TerrainState> state_;
};

}  // namespace wf
