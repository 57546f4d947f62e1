// What a solved field tells the units that stand on it.
#pragma once

#include "kernels/rules/field.hpp"

namespace wf::kernels {

struct Steer {
  View<const Direction> directions;
  const Cell* positions;
  Direction* headings;

  WARFIELD_RULE void operator()(std::uint32_t index) const {
    const Cell at = positions[index];
    headings[index] = directions.size.contains(at) ? directions[at] : kNoDirection;
  }
};

/// Steers, and points a unit inside a wall to the closest cell that has a distance: of equals the one nearest to a
/// goal, and then the first, row by row. Each step brings it closer to that cell, so it cannot go in circles.
struct SteerOutOfWalls {
  static constexpr int kRange = 64;

  Field field;
  const Cell* positions;
  Direction* headings;

  WARFIELD_RULE void operator()(std::uint32_t index) const {
    const Cell at = positions[index];
    const bool on_map = field.costs.size.contains(at);
    const Direction own = on_map ? field.directions[at] : kNoDirection;
    headings[index] = on_map && own == kNoDirection && field.costs[at] == kWall ? toward(way_out(at)) : own;
  }

 private:
  /// The offset of that cell, or (0, 0).
  WARFIELD_RULE Cell way_out(Cell at) const {
    Cell best;
    std::uint64_t least =
        std::uint64_t{kRange * kRange} << 32 | kNoDistance;  // The square of the offset, then the distance.
    // The rows are taken outwards, and each only as far as a cell could still win.
    int half_width = kRange;
    for (int turn = 0;; ++turn) {
      const int y = turn % 2 == 0 ? turn / 2 : -(turn + 1) / 2;
      while (half_width >= 0 && half_width * half_width + y * y > static_cast<int>(least >> 32)) --half_width;
      if (half_width < 0) break;
      if (!field.costs.size.contains(at + Cell{0, y})) continue;
      const Distance* row = &field.distances[at + Cell{0, y}];
      const int first = max(-half_width, -at.x);
      const int last = min(half_width, field.costs.size.width - 1 - at.x);
      Distance all = kNoDistance;
      for (int x = first; x <= last; ++x) all &= row[x];
      for (int x = first; x <= last && all != kNoDistance; ++x) {
        const std::uint64_t key = static_cast<std::uint64_t>(x * x + y * y) << 32 | row[x];
        if (row[x] == kNoDistance || key > least || (key == least && reads_before(best, {x, y}))) continue;
        least = key;
        best = {x, y};
      }
    }
    return best;
  }

  WARFIELD_RULE Direction toward(Cell offset) const {
    Cell step{clamp(offset.x, -1, 1), clamp(offset.y, -1, 1)};
    if (!field.diagonals) step = abs(offset.x) >= abs(offset.y) ? Cell{step.x, 0} : Cell{0, step.y};
    for (Direction direction = 0; direction < kDirections; ++direction) {
      if (step_of(direction) == step) return direction;
    }
    return kNoDirection;
  }
};

struct GatherDistances {
  View<const Distance> distances;
  const Cell* cells;
  Distance* out;

  WARFIELD_RULE void operator()(std::uint32_t index) const { out[index] = distances[cells[index]]; }
};

struct FindCrossings {
  Field field;
  const Cell* cells;
  Crossing* out;

  WARFIELD_RULE void operator()(std::uint32_t index) const {
    const Cell at = cells[index];
    const Arc* arc = field.directions[at] == kTakeLink
                         ? field.links.first_within(field.distances, at, field.distances[at])
                         : nullptr;
    out[index] = arc != nullptr ? Crossing{arc->link, at, arc->to} : Crossing{kNoLink, at, at};
  }
};

}  // namespace wf::kernels
