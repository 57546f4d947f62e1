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

/// Steers, and points a unit inside a wall to the closest open cell: of equals the one nearest to a goal, and then the
/// first, row by row. That cell need not lead to a goal, or a unit that is cut off would be sent through the walls.
struct SteerOutOfWalls {
  static constexpr int kRange = 64;

  Field field;
  const Cell* positions;
  Direction* headings;

  WARFIELD_RULE void operator()(std::uint32_t index) const { headings[index] = direction_at(positions[index]); }

  WARFIELD_RULE Direction direction_at(Cell at) const {
    const bool on_map = field.costs.size.contains(at);
    const Direction own = on_map ? field.directions[at] : kNoDirection;
    return on_map && own == kNoDirection && field.costs[at] == kWall ? toward(way_out(at)) : own;
  }

 private:
  /// The offset of that cell, or (0, 0).
  WARFIELD_RULE Cell way_out(Cell at) const {
    Cell best;
    int least_square = kRange * kRange;
    Distance least_distance = kNoDistance;
    // The rows are taken outwards, and each only as far as a cell could still win.
    int half_width = kRange;
    for (int turn = 0;; ++turn) {
      const int y = turn % 2 == 0 ? turn / 2 : -(turn + 1) / 2;
      while (half_width >= 0 && half_width * half_width + y * y > least_square) --half_width;
      if (half_width < 0) break;
      if (!field.costs.size.contains(at + Cell{0, y})) continue;
      const Cost* row = &field.costs[at + Cell{0, y}];
      const int first = max(-half_width, -at.x);
      const int last = min(half_width, field.costs.size.width - 1 - at.x);
      Cost any_open = kWall;
      for (int x = first; x <= last; ++x) any_open |= row[x];
      for (int x = first; x <= last && any_open != kWall; ++x) {
        const int square = x * x + y * y;
        if (row[x] == kWall || square > least_square) continue;
        const Distance distance = field.distances[at + Cell{x, y}];
        const bool wins_tie = distance != least_distance ? distance < least_distance : reads_before({x, y}, best);
        if (square == least_square && best != Cell{} && !wins_tie) continue;
        least_square = square;
        least_distance = distance;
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
