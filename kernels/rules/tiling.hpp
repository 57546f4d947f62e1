// How both distance solvers cut up a map.
//
// Neighbouring tiles overlap by one row or column. Every step, with the two cells beside it if it is diagonal, then
// lies wholly inside some tile: a tile is solved without looking outside, and when a cell on its rim gets nearer, the
// tiles that share that cell are woken.
#pragma once

#include "kernels/rules/step.hpp"

namespace wf::kernels {

template <int Side>
struct Tiling {
  static constexpr int kSide = Side;
  static constexpr int kStride = Side - 1;

  Size tiles;

  WARFIELD_RULE static Tiling of(Size map) {
    return {{max(1, divide_up(map.width - 1, kStride)), max(1, divide_up(map.height - 1, kStride))}};
  }

  WARFIELD_RULE int count() const { return tiles.width * tiles.height; }
  WARFIELD_RULE int index(Cell tile) const { return tile.y * tiles.width + tile.x; }
  WARFIELD_RULE static Cell corner(Cell tile) { return {tile.x * kStride, tile.y * kStride}; }

  /// Calls `visit(tile)` for each of the one to four tiles that hold a cell.
  template <class Visit>
  WARFIELD_RULE void for_each_holder(Cell at, Visit visit) const {
    const int last_x = min(at.x / kStride, tiles.width - 1);
    const int last_y = min(at.y / kStride, tiles.height - 1);
    for (int y = max(at.y - 1, 0) / kStride; y <= last_y; ++y) {
      for (int x = max(at.x - 1, 0) / kStride; x <= last_x; ++x) visit(Cell{x, y});
    }
  }
};

}  // namespace wf::kernels
