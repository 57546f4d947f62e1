#pragma once

#include <initializer_list>
#include <memory>
#include <span>
#include <string>
#include <string_view>

#include "warfield/layers.hpp"

namespace wf {

namespace detail {
struct CostState;
struct SnapshotState;
}  // namespace detail

/// An immutable copy of a cost map, in host memory. Copies of a snapshot share their data.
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

  /// The snapshot as bytes, such as for another process.
  [[nodiscard]] std::string save() const;
  /// Throws if the bytes are damaged. Searches on the result use the threads and the instruction set of `device`.
  static CostSnapshot restore(const Device& device, std::string_view bytes);

 private:
  friend struct detail::Access;
  explicit CostSnapshot(std::shared_ptr<const detail::SnapshotState> state);
  std::shared_ptr<const detail::SnapshotState> state_;
};

/// What it costs to cross each cell: the terrain plus weighted layers. At first it is the bare terrain.
class WARFIELD_API CostMap {
 public:
  explicit CostMap(const Terrain& terrain);
  CostMap(const CostMap&) = delete;
  CostMap& operator=(const CostMap&) = delete;
  CostMap(CostMap&&) noexcept = default;
  CostMap& operator=(CostMap&&) noexcept = default;
  ~CostMap() = default;

  [[nodiscard]] Size size() const;

  /// Replaces the costs with terrain + the sum of the terms, rounded down once and kept within 1 to 65535. Walls stay
  /// walls, and nothing else becomes one. So a term below 1, or a negative one on ground of cost 1, changes nothing:
  /// scale the terrain's costs up to make room for it.
  /// With the same terms as last time, the time is proportional to the area that
  /// has changed in them. An edit of the terrain blends again with those terms, whose layers it keeps alive.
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
