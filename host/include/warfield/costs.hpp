#pragma once

#include <initializer_list>
#include <map>
#include <memory>
#include <optional>
#include <span>
#include <string>
#include <string_view>

#include "warfield/layers.hpp"

namespace wf {

namespace detail {
struct CostState;
struct SnapshotState;
}  // namespace detail

/// How one kind of unit sees a terrain.
struct Mover {
  /// The side of the unit's square, in cells; 1 to 16. A cell then names the square's top left corner, and costs the
  /// most that any cell under the square does.
  int unit_size = 1;
  /// The cost of each cell of a surface, in place of the terrain's cost, even if that is a wall. 0 shuts the surface,
  /// and the links that have it.
  std::map<Surface, Cost> surface_costs{};
  /// Added beside the mover's walls, and less with each cell further out; 0 to 65535. The map's edge is no wall.
  int wall_cost = 0;
  int wall_range = 1;  ///< How many cells from a wall pay any of it; 1 to 8.
  int neighbours = 8;  ///< 8, or 4 for no diagonal steps.
  /// The cost of every surface that `surface_costs` lacks: 0 for a boat, 1 for an aircraft. Without one, those keep the
  /// terrain's costs.
  std::optional<Cost> default_cost{};
  /// A cell's slope is the greatest difference in elevation to one of its four orthogonal neighbours that is open to
  /// the mover. This times the slope, rounded down, is added to its cost. Rounded to 1/256; 0 to 65535.
  double slope_cost = 0;
  std::optional<int> max_slope{};  ///< A cell with a greater slope is a wall; 0 to 65535.

  friend bool operator==(const Mover&, const Mover&) = default;
};

/// An immutable copy of a cost map and its links, in host memory. Copies of a snapshot share their data.
class WARFIELD_API CostSnapshot {
 public:
  [[nodiscard]] Size size() const;
  /// Throws for a cell off the map.
  [[nodiscard]] Cost at(Cell cell) const;
  /// Later costs of a map have a greater version. It is the same on every device.
  [[nodiscard]] std::uint64_t version() const;

  /// Whether a unit of that size (see `PathOptions`) has a path from one cell to the other. It runs no search.
  [[nodiscard]] bool reachable(Cell from, Cell to, int unit_size = 1) const;
  /// Whether no wall is on the line between two cells, as for a shot in a battle. It is the same from either end.
  [[nodiscard]] bool in_sight(Cell from, Cell to) const;
  /// Whether any cell of a building is in sight. `to` is its top left cell, and its own cells hide nothing.
  [[nodiscard]] bool in_sight(Cell from, Cell to, Size footprint) const;
  /// The cell closest to `cell`, in a straight line, on which a unit of that size can stand; ties go to the lower y,
  /// then x. With `reachable_from`, only cells that a path leads to from there count.
  [[nodiscard]] std::optional<Cell> nearest_open(Cell cell, int unit_size = 1,
                                                 std::optional<Cell> reachable_from = {}) const;

  /// The snapshot as bytes, such as for another process.
  [[nodiscard]] std::string save() const;
  /// Throws if the bytes are damaged. Searches on the result use the threads and the instruction set of `device`.
  static CostSnapshot restore(const Device& device, std::string_view bytes);

 private:
  friend struct detail::Access;
  explicit CostSnapshot(std::shared_ptr<const detail::SnapshotState> state);
  std::shared_ptr<const detail::SnapshotState> state_;
};

/// What it costs one kind of mover to cross each cell: its view of the terrain, plus weighted layers.
class WARFIELD_API CostMap {
 public:
  explicit CostMap(const Terrain& terrain, const Mover& mover = {});
  CostMap(const CostMap&) = delete;
  CostMap& operator=(const CostMap&) = delete;
  CostMap(CostMap&&) noexcept = default;
  CostMap& operator=(CostMap&&) noexcept = default;
  ~CostMap() = default;

  [[nodiscard]] Size size() const;

  /// Replaces the costs with terrain + the sum of the terms, rounded down once and kept within 1 to 65535. Walls stay
  /// walls, and nothing else becomes one. So a term below 1, or a negative one on ground of cost 1, changes nothing:
  /// scale the terrain's costs up to make room for it. With the same terms as last time, the time is proportional to
  /// the area that has changed in them. An edit of the terrain blends again with those terms, whose layers it keeps
  /// alive.
  void blend(std::span<const Term> terms);
  void blend(std::initializer_list<Term> terms) { blend(std::span(terms.begin(), terms.size())); }

  /// The current costs, for a `PathFinder`. Blocks until the device is done. It reuses a snapshot that nobody holds any
  /// more, and then copies only what has changed since that one.
  [[nodiscard]] CostSnapshot snapshot() const;

  /// Copies the costs to the host. Blocks until the device is done. The second form reuses `out` if it has the right
  /// size. A span holds exactly the map's cells, row by row.
  [[nodiscard]] Grid<Cost> read() const;
  void read(Grid<Cost>& out) const;
  void read(std::span<Cost> out) const;

  [[nodiscard]] DeviceGrid<Cost> on_device() const;

 private:
  friend struct detail::Access;
  explicit CostMap(std::shared_ptr<detail::CostState> state) : state_(std::move(state)) {}
  std::shared_ptr<detail::CostState> state_;
};

}  // namespace wf
