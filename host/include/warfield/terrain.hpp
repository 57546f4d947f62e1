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

  /// Its costs. Waits.
  [[nodiscard]] Grid<Cost> read() const;

  /// Gives new costs to the cells from `corner` on, or one cost to an area. Waits, and costs by what changed.
  /// Each `LiveInfluence` and then each `CostMap` on it follows at once, so flow fields turn stale. Other layers stay
  /// as they are until they are next made, and snapshots for ever. A battle's terrain takes only its orders.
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
