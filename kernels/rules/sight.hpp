#pragma once

#include "kernels/rules/step.hpp"

namespace wf::kernels {

/// Whether a shot gets from one open cell to another. It passes the cell nearest to the line in each row or column,
/// both cells where two are equally near, and never between two walls that touch at a corner. So it is the same
/// from either end, and on a mirrored map.
/// `blocks(pointer to a cell's cost)` tells the walls.
template <class Blocks>
WARFIELD_RULE bool in_sight(View<const Cost> terrain, Cell from, Cell to, const Blocks& blocks) {
  const Cell offset = to - from;
  const int step_x = offset.x < 0 ? -1 : 1;
  const int step_y = offset.y < 0 ? -terrain.pitch : terrain.pitch;
  const bool steep = abs(offset.y) > abs(offset.x);
  const int along = steep ? step_y : step_x;
  const int across = steep ? step_x : step_y;
  const int length = chebyshev(offset);
  const int rise = min(abs(offset.x), abs(offset.y));

  const Cost* at = &terrain[from];
  int drift = 0;  // How far the line is from the middle of the cell; `length` is half a cell.
  for (int i = 0; i < length; ++i) {
    drift += 2 * rise;
    if (drift > length) {
      if (blocks(at + along) && blocks(at + across)) return false;
      at += across;
      drift -= 2 * length;
    }
    at += along;
    if (blocks(at) || (drift == length && blocks(at + across))) return false;
  }
  return true;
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
