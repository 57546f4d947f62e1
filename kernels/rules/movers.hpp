// From a terrain to one mover's costs: the table of surfaces, slopes, the cost beside walls, and the unit's square.
#pragma once

#include "kernels/rules/blend.hpp"
#include "kernels/rules/squares.hpp"

namespace wf::kernels {

/// The runs of cells of a whole map, or of some of its squares.
struct RunSet {
  static constexpr int kLength = RowRuns::kLength;
  static constexpr Size kPerSquare{kSquare / kLength, kSquare};

  Size map;
  std::span<const Cell> squares;  ///< In device memory; none for the whole map.

  [[nodiscard]] std::size_t count() const {
    return squares.empty() ? RowRuns::grid(map).cells() : squares.size() * kPerSquare.cells();
  }
  /// It may be off the map.
  WARFIELD_RULE Cell first_cell(std::uint32_t run) const {
    if (squares.empty()) return RowRuns::first_cell(map, run);
    constexpr std::uint32_t kRuns = kSquare * kSquare / kLength;
    const Cell square = squares[run / kRuns];
    const Cell inside = cell_at({kSquare / kLength, kSquare}, run % kRuns);
    return {square.x * kSquare + inside.x * kLength, square.y * kSquare + inside.y};
  }
};

/// In a table of the 256 surfaces: the terrain's own cost counts.
inline constexpr std::int32_t kTerrainCost = -1;

struct PriceSurfaces {
  RunSet runs;
  const Cost* terrain;
  const Surface* surfaces;  ///< Null if all are 0.
  const std::int32_t* table;
  View<Cost> out;

  WARFIELD_RULE void operator()(std::uint32_t run) const {
    const Cell first = runs.first_cell(run);
    if (!out.size.contains(first)) return;
    for (int at = out.index(first), end = at + min(RunSet::kLength, out.size.width - first.x); at < end; ++at) {
      const std::int32_t cost = table[surfaces != nullptr ? surfaces[at] : 0];
      out.data[at] = cost == kTerrainCost ? terrain[at] : static_cast<Cost>(cost);
    }
  }
};

/// Raises the cost of steep cells, and shuts those that are too steep. A wall makes no neighbour steep, since nobody
/// steps onto it. Neither does the margin.
struct PriceSlopes {
  RunSet runs;
  const Cost* ground;
  const Elevation* elevation;  ///< Null if all are 0.
  std::uint32_t cost;          ///< In 256ths, for each unit of slope.
  int max_slope;
  View<Cost> out;

  WARFIELD_RULE void operator()(std::uint32_t run) const {
    const Cell first = runs.first_cell(run);
    if (!out.size.contains(first)) return;
    for (int at = out.index(first), end = at + RunSet::kLength; at < end; ++at) {
      const int slope = elevation == nullptr
                            ? 0
                            : max(max(rise(at, -1), rise(at, 1)), max(rise(at, -out.pitch), rise(at, out.pitch)));
      const std::uint64_t raised =
          ground[at] + (std::uint64_t{cost} * static_cast<std::uint32_t>(slope) >> kWeightBits);
      out.data[at] =
          ground[at] == kWall || slope > max_slope ? kWall : static_cast<Cost>(min<std::uint64_t>(raised, kMaxCost));
    }
  }

 private:
  WARFIELD_RULE int rise(int at, int step) const {
    const int difference = abs(elevation[at + step] - elevation[at]);
    return ground[at + step] == kWall ? 0 : difference;
  }
};

/// Adds `cost` beside a wall, and a `range`th of it less with each further cell of Chebyshev distance.
struct PriceNearWalls {
  RunSet runs;
  const Cost* ground;
  int cost;
  int range;
  View<Cost> out;

  WARFIELD_RULE void operator()(std::uint32_t run) const {
    const Cell first = runs.first_cell(run);
    if (!out.size.contains(first)) return;
    std::int16_t closeness[RunSet::kLength] = {};  // `range` beside a wall, down to 0.
    for (int y = max(-range, -first.y); y <= min(range, out.size.height - 1 - first.y); ++y) {
      if (!any_wall(ground + out.index(first + Cell{-range, y}), RunSet::kLength + 2 * range)) continue;
      for (int x = -range; x <= range; ++x) {
        const Cost* row = ground + out.index(first + Cell{x, y});
        const auto by_this_wall = static_cast<std::int16_t>(range + 1 - max(abs(x), abs(y)));
        for (int i = 0; i < RunSet::kLength; ++i) {
          const bool on_map = static_cast<std::uint16_t>(first.x + x + i) < static_cast<std::uint16_t>(out.size.width);
          const bool wall = row[i] == kWall;
          closeness[i] = max<std::int16_t>(closeness[i], on_map && wall ? by_this_wall : 0);
        }
      }
    }
    for (int i = 0, at = out.index(first); i < RunSet::kLength; ++i, ++at) {
      const int raised = min<int>(ground[at] + (closeness[i] > 0 ? cost * closeness[i] / range : 0), kMaxCost);
      out.data[at] = ground[at] == kWall ? kWall : static_cast<Cost>(raised);
    }
  }

 private:
  WARFIELD_RULE static bool any_wall(const Cost* cells, int count) {
    Cost walls = 0;
    for (int i = 0; i < count; ++i) walls |= cells[i] == kWall ? 1 : 0;
    return walls != 0;
  }
};

/// The highest cost under a square whose top left cell is `at`, or a wall if one is under it. Subtracting 1 wraps a
/// wall round to the highest value.
WARFIELD_RULE Cost cost_under_square(View<const Cost> costs, Cell at, int side) {
  Cost worst = 0;
  for (int y = 0; y < side; ++y) {
    for (int x = 0; x < side; ++x) worst = max<Cost>(worst, costs[at + Cell{x, y}] - 1);
  }
  return worst + 1;
}

}  // namespace wf::kernels
