#pragma once

#include "kernels/rules/step.hpp"

namespace wf::kernels {

/// Follows a line from the cell `at`, a pointer or an index, and returns whether it gets to its end. It passes the cell
/// nearest to the line in each row or column, both cells where two are equally near, and never between two cells that
/// touch at a corner and are both `solid(cell)`. So it is the same from either end, and on a mirrored map.
/// It ends early if `stops(cell, steps so far)`, which is asked for the last cell too.
template <class At, class Solid, class Stops>
WARFIELD_RULE bool follow_line(At at, int pitch, Cell offset, const Solid& solid, const Stops& stops) {
  const int step_x = offset.x < 0 ? -1 : 1;
  const int step_y = offset.y < 0 ? -pitch : pitch;
  const bool steep = abs(offset.y) > abs(offset.x);
  const int along = steep ? step_y : step_x;
  const int across = steep ? step_x : step_y;
  const int length = chebyshev(offset);
  const int rise = min(abs(offset.x), abs(offset.y));

  int drift = 0;  // How far the line is from the middle of the cell; `length` is half a cell.
  for (int steps = 1; steps <= length; ++steps) {
    drift += 2 * rise;
    if (drift > length) {
      if (solid(at + along) && solid(at + across)) return false;
      at += across;
      drift -= 2 * length;
    }
    at += along;
    if (stops(at, steps) || (drift == length && stops(at + across, steps))) return false;
  }
  return true;
}

/// Whether a shot gets from one open cell to another. `blocks(pointer to a cell's cost)` tells the walls.
template <class Blocks>
WARFIELD_RULE bool in_sight(View<const Cost> terrain, Cell from, Cell to, const Blocks& blocks) {
  return follow_line(&terrain[from], terrain.pitch, to - from, blocks,
                     [&blocks](const Cost* cost, int /*steps*/) { return blocks(cost); });
}

WARFIELD_RULE bool in_sight(View<const Cost> terrain, Cell from, Cell to) {
  return in_sight(terrain, from, to, [](const Cost* cost) { return *cost == kWall; });
}

/// The cell nearest to the line between two different cells, after `steps` straight or diagonal steps along it.
WARFIELD_RULE Cell cell_on_line(Cell from, Cell to, int steps) {
  const int length = chebyshev(to - from);
  const auto coordinate = [&](int delta) {
    return (delta < 0 ? -1 : 1) * ((2 * abs(delta) * steps + length) / (2 * length));
  };
  return from + Cell{coordinate(to.x - from.x), coordinate(to.y - from.y)};
}

/// Whether those steps enter no wall, and cut the corner of none.
WARFIELD_RULE bool walks_straight(View<const Cost> terrain, Cell from, Cell to) {
  Cell at = from;
  for (int steps = 1; at != to; ++steps) {
    const Cell next = cell_on_line(from, to, steps);
    if (terrain[next] == kWall || terrain[{next.x, at.y}] == kWall || terrain[{at.x, next.y}] == kWall) return false;
    at = next;
  }
  return true;
}

}  // namespace wf::kernels
