// The way out of a wall.
#pragma once

#include "kernels/rules/field.hpp"

namespace wf::kernels {

/// The offset from a wall on the map to the closest open cell within `range`, or (0, 0). Of equals it is the one with
/// the least `distance_at(cell)`, and then the first, row by row.
template <class DistanceAt>
WARFIELD_RULE Cell way_out(View<const Cost> costs, Cell at, int range, const DistanceAt& distance_at) {
  Cell best;
  int least_square = range * range;
  Distance least_distance = kNoDistance;
  // The rows are taken outwards, and each only as far as a cell could still win.
  int half_width = range;
  for (int turn = 0;; ++turn) {
    const int y = turn % 2 == 0 ? turn / 2 : -(turn + 1) / 2;
    while (half_width >= 0 && half_width * half_width + y * y > least_square) --half_width;
    if (half_width < 0) break;
    if (!costs.size.contains(at + Cell{0, y})) continue;
    const Cost* row = &costs[at + Cell{0, y}];
    const int first = max(-half_width, -at.x);
    const int last = min(half_width, costs.size.width - 1 - at.x);
    Cost any_open = kWall;
    for (int x = first; x <= last; ++x) any_open |= row[x];
    for (int x = first; x <= last && any_open != kWall; ++x) {
      const int square = x * x + y * y;
      if (row[x] == kWall || square > least_square) continue;
      const Distance distance = distance_at(at + Cell{x, y});
      const bool wins_tie = distance != least_distance ? distance < least_distance : reads_before({x, y}, best);
      if (square == least_square && best != Cell{} && !wins_tie) continue;
      least_square = square;
      least_distance = distance;
      best = {x, y};
    }
  }
  return best;
}

/// Of equals, it takes the cell that is nearest to a goal.
WARFIELD_RULE Cell way_out(const Field& field, Cell at, int range) {
  return way_out(field.costs, at, range, [&](Cell cell) { return field.distances[cell]; });
}

}  // namespace wf::kernels
