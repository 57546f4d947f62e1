// A map cut into zones, and the chokes between them. docs/zones.md has the method.
#pragma once

#include <array>
#include <memory>
#include <optional>
#include <span>
#include <vector>

#include "warfield/paths.hpp"

namespace wf {

namespace detail {
struct ZonesState;
}

using ZoneId = std::int32_t;   ///< A place in `Zones::zones`. Zones are in the order of their first cells, row by row.
using ChokeId = std::int32_t;  ///< A place in `Zones::chokes`.

inline constexpr ZoneId kNoZone = -1;  ///< The label of a wall.

struct ZoneOptions {
  /// How wide a choke may be, as a share of the widest place on its narrower side; 0.01 to 1, rounded to
  /// hundredths. A higher ratio gives more zones.
  double choke_ratio = 0.72;
  /// A zone of fewer cells joins the neighbour beyond its widest choke; 2 to 268435456. Without it, that is 24 cells,
  /// and up to 256 on a large map whose zones are large.
  std::optional<int> min_area{};
  int max_width = kMaxSide;  ///< No wider gap is a choke; 1 to 16384 cells.
  /// An obstacle that fits in a square of this side never bounds a zone; 0 to 16384 cells.
  int clutter_size = 2;
};

/// A room, a plateau or a plain. Steps lead from each of its cells to every other without leaving it.
struct Zone {
  Cell centre;                       ///< One of its cells, where it is widest.
  int area = 0;                      ///< In cells.
  Area bounds;                       ///< The smallest rectangle that holds it.
  std::vector<ChokeId> chokes{};     ///< In rising order.
  std::vector<ZoneId> neighbours{};  ///< Those that a choke or a link leads to, in rising order.

  friend bool operator==(const Zone&, const Zone&) = default;
};

/// A straight line from wall to wall, across a narrow place between two zones.
struct Choke {
  std::array<ZoneId, 2> zones{};  ///< The lower first.
  std::array<Cell, 2> ends{};     ///< The first and the last of `cells`.
  Cell middle;                    ///< The one halfway.
  float width = 0;                ///< From wall to wall, in cells: a door of three cells is 3 wide.
  std::vector<Cell> cells{};      ///< Walls on these close it. Each belongs to a zone, like any open cell.

  friend bool operator==(const Choke&, const Choke&) = default;
};

/// A way along a link from one zone to another.
struct ZoneLink {
  Crossing crossing;
  ZoneId from = kNoZone;
  ZoneId to = kNoZone;

  friend bool operator==(const ZoneLink&, const ZoneLink&) = default;
};

/// One mover's zones and chokes, worked out on the host. Only walls shape them, and the map's edge is a wall. Every
/// open cell is in one zone. Copies are handles to the same zones.
class WARFIELD_API Zones {
 public:
  /// These follow the terrain's edits and links. The first question after the mover's walls have changed analyses the
  /// map again, and numbers the zones and chokes afresh.
  explicit Zones(const CostMap& costs, const ZoneOptions& options = {});
  /// These never change.
  explicit Zones(const CostSnapshot& costs, const ZoneOptions& options = {});

  [[nodiscard]] Size size() const;
  /// Starts at 1, and rises with each new analysis. Ids hold for as long as it stays the same.
  [[nodiscard]] std::uint64_t version() const;

  [[nodiscard]] std::vector<Zone> zones() const;
  [[nodiscard]] std::vector<Choke> chokes() const;
  /// The links that join different zones, row by row of their starts. A two-way link is listed once each way.
  [[nodiscard]] std::vector<ZoneLink> links() const;

  /// The zone of each cell, or `kNoZone`. A span holds exactly the map's cells, row by row.
  [[nodiscard]] Grid<ZoneId> labels() const;
  void labels(std::span<ZoneId> out) const;
  /// The Euclidean distance from each cell's centre to that of the nearest wall, in cells: 0 on a wall, and 1 beside
  /// one. Each call works it out.
  [[nodiscard]] Grid<float> clearance() const;
  void clearance(std::span<float> out) const;

  /// Throws for a cell off the map.
  [[nodiscard]] ZoneId zone_at(Cell cell) const;
  [[nodiscard]] std::vector<ZoneId> zones_at(std::span<const Cell> cells) const;
  /// A zone's cells without those of its chokes, row by row. The interiors of two zones never touch, so they can be
  /// given to `seal`.
  [[nodiscard]] std::vector<Cell> interior(ZoneId zone) const;

  /// The choke of each step from one zone to another, in the path's order. The path may be smoothed. A link crosses no
  /// choke.
  [[nodiscard]] std::vector<ChokeId> chokes_on(const Path& path) const;

  /// For each zone, the sum of a layer over its cells. The layer has the map's size. Blocks until the device is done.
  [[nodiscard]] std::vector<std::int64_t> strength(const Layer& influence) const;
  /// For each zone, the summed strengths of the units in it, or without `strengths` their number. Units on walls count
  /// for no zone: move them to `CostSnapshot::nearest_open` first.
  [[nodiscard]] std::vector<std::int64_t> strength(std::span<const Cell> units,
                                                   std::span<const std::int32_t> strengths = {}) const;

  /// The fewest cells that, as walls, leave no path from any cell of `from` to any of `to`, row by row. They are in
  /// neither. Of equally small seals it prefers one on chokes, and then one near `from`. It is empty if there is no
  /// path now, and there is none if the two overlap, share a side, or are joined by a link. Throws if either has no
  /// open cell.
  [[nodiscard]] std::optional<std::vector<Cell>> seal(std::span<const Cell> from, std::span<const Cell> to) const;
  [[nodiscard]] std::optional<std::vector<Cell>> seal(Area from, Area to) const;

 private:
  friend struct detail::Access;
  std::shared_ptr<detail::ZonesState> state_;
};

}  // namespace wf
