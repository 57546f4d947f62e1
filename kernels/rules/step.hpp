// Steps between neighbouring cells, and the way down a distance field.
#pragma once

#include "kernels/rules/view.hpp"

namespace wf::kernels {

inline constexpr int kStraight = 70;  ///< 99 / 70 is within 0.006% of the square root of 2.
inline constexpr int kDiagonal = 99;
inline constexpr Direction kDirections = 8;

WARFIELD_RULE constexpr bool is_diagonal(Direction direction) { return direction % 2 != 0; }
WARFIELD_RULE constexpr Direction opposite(Direction direction) { return direction ^ 4; }

/// The length of the shortest walk over open ground, in 70ths of a cell.
WARFIELD_RULE constexpr int walk_length(Cell offset) {
  const int dx = abs(offset.x);
  const int dy = abs(offset.y);
  return kStraight * max(dx, dy) + (kDiagonal - kStraight) * min(dx, dy);
}

/// The Chebyshev distance: the larger of |dx| and |dy|.
WARFIELD_RULE constexpr int chebyshev(Cell offset) { return max(abs(offset.x), abs(offset.y)); }

/// The cost of a step that is allowed, between cells of these costs.
WARFIELD_RULE Distance open_step_cost(Cost from, Cost to, Direction direction) {
  return static_cast<Distance>(from + to) * (kStraight + direction % 2 * (kDiagonal - kStraight));
}

/// The cost of a step from an open cell, or `kNoDistance` where a wall or a corner forbids it.
WARFIELD_RULE Distance step_cost(View<const Cost> costs, Cell from, Direction direction) {
  const Cell to = from + step_of(direction);
  if (costs[to] == kWall) return kNoDistance;
  if (all_of(is_diagonal(direction), min(costs[{to.x, from.y}], costs[{from.x, to.y}]) == kWall)) return kNoDistance;
  return open_step_cost(costs[from], costs[to], direction);
}

/// The same rule for all steps at once: of a bit for each open neighbour, those that are not past a wall's corner.
WARFIELD_RULE unsigned without_cut_corners(unsigned open) {
  constexpr unsigned kStraights = 0x55;
  return open & (kStraights | (open << 1 & (open >> 1 | open << 7)));
}

/// The distance of a cell by way of one neighbour, or `kNoDistance`.
WARFIELD_RULE Distance distance_via(View<const Cost> costs, View<const Distance> distances, Cell at,
                                    Direction direction) {
  const Distance beyond = distances[at + step_of(direction)];
  if (beyond == kNoDistance) return kNoDistance;
  const Distance step = step_cost(costs, at, direction);
  return step == kNoDistance ? kNoDistance : beyond + step;
}

/// The neighbour with the least step cost plus distance; ties go to the lower direction. The lowest neighbour alone
/// may lie across a swamp. In a solved field that least sum is the cell's own distance, unless the cell is a goal or
/// takes a link.
WARFIELD_RULE Direction downhill(View<const Cost> costs, View<const Distance> distances, Cell at,
                                 bool diagonals = true) {
  const Distance here = distances[at];
  if (here == kNoDistance) return kNoDirection;
  WARFIELD_UNROLL for (Direction direction = 0; direction < kDirections; ++direction) {
    if ((!diagonals && is_diagonal(direction)) || distances[at + step_of(direction)] >= here) continue;
    if (distance_via(costs, distances, at, direction) <= here) return direction;
  }
  return kArrived;
}

}  // namespace wf::kernels
