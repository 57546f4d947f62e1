#pragma once

#include <memory>
#include <optional>

#include "warfield/device.hpp"
#include "warfield/grid.hpp"

namespace wf {

namespace detail {
struct TerrainState;
}

/// A way from one cell to another that takes no steps: a teleporter, a ladder, a cliff to jump down. A mover can take
/// it while both ends are open to it.
struct Link {
  Cell from;
  Cell to;                        ///< Another cell.
  Distance cost = kCellDistance;  ///< All that it costs, whatever the ground and the threat; 1 to `kMaxDistance`.
  bool one_way = false;
  /// A mover to which this surface is shut cannot take it. Without one, every mover can.
  std::optional<Surface> surface{};
};

/// The two ends of a line of sight, above the ground and in the unit of the elevation; 0 to 65535.
struct SightOptions {
  int eye_height = 2;
  std::optional<int> target_height{};  ///< Without one it is the eye's, and sight is mutual.
};

/// A map's walls and bare costs, on a device. Layers and fields are made on one. Copies are handles to the same
/// terrain.
class WARFIELD_API Terrain {
 public:
  /// Without a `surface` grid, which has the size of `costs`, every cell's surface is 0.
  Terrain(const Device& device, const Grid<Cost>& costs);
  Terrain(const Device& device, const Grid<Cost>& costs, const Grid<Surface>& surface);
  Terrain(const Device& device, const Landscape& landscape);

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

  /// The same for the cells' surfaces, which matter only to a `Mover` that gives them costs.
  [[nodiscard]] Grid<Surface> read_surface() const;
  void edit_surface(Cell corner, const Grid<Surface>& surface);
  void fill_surface(Area area, Surface surface);

  /// The same for the heights of the cells, which start as 0. They matter only to sight, and to a `Mover` that minds
  /// slopes.
  [[nodiscard]] Grid<Elevation> read_elevation() const;
  void edit_elevation(Cell corner, const Grid<Elevation>& elevation);
  void fill_elevation(Area area, Elevation elevation);

  /// The same for which cells block sight.
  [[nodiscard]] Grid<Opacity> read_opacity() const;
  void edit_opacity(Cell corner, const Grid<Opacity>& opacity);
  void fill_opacity(Area area, Opacity opacity);

  /// Whether a viewer on one cell sees the other, at any distance, by the rule of `Spread::sight` that docs/sight.md
  /// states. It runs on the host: the first call after an edit fetches what has changed from a GPU, and blocks.
  [[nodiscard]] bool sees(Cell from, Cell to, const SightOptions& options = {}) const;

  /// Adds a link. The flow fields of each mover that may take it turn stale, and later snapshots have it.
  LinkId link(const Link& link);
  /// Removes a link, and returns whether it existed.
  bool unlink(LinkId link);

  /// Whether two are handles to the same terrain.
  friend bool operator==(const Terrain&, const Terrain&) = default;

 private:
  friend struct detail::Access;
  explicit Terrain(std::shared_ptr<detail::TerrainState> state) : state_(std::move(state)) {}
  std::shared_ptr<detail::TerrainState> state_;
};

}  // namespace wf
