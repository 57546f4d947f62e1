#pragma once

#include <vector>

#include "kernels/rules/step.hpp"
#include "warfield/grid.hpp"

namespace wf::detail {

/// Calls `visit(cell)` for the cells of a region, nearest to `start` first, for as long as it returns true.
/// Steps go to all 8 neighbours on every other ring and to 4 otherwise, which makes the rings nearly round.
template <class Visit>
void walk_outward(const Grid<Cost>& map, Cell start, const Visit& visit) {
  Grid<std::uint8_t> seen(map.size());
  const auto open = [&](Cell at) { return map.size().contains(at) && map[at] != kWall; };
  std::vector<Cell> ring{start};
  std::vector<Cell> next;
  seen[start] = 1;
  for (int stride = 1; !ring.empty(); stride = 3 - stride) {
    for (const Cell at : ring) {
      if (!visit(at)) return;
      for (int direction = 0; direction < kernels::kDirections; direction += stride) {
        const Cell to = at + step_of(static_cast<Direction>(direction));
        if (!open(to) || seen[to] != 0 || !open({to.x, at.y}) || !open({at.x, to.y})) continue;
        seen[to] = 1;
        next.push_back(to);
      }
    }
    ring.swap(next);
    next.clear();
  }
}

}  // namespace wf::detail
