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

  /// The tile whose corner is the top or left end of a side. Sides go east, south, west, north.
  WARFIELD_RULE static Cell start_of_side(Cell tile, int side) {
    return tile + Cell{side == 0 ? 1 : 0, side == 1 ? 1 : 0};
  }

  /// The first of the tiles that hold a cell.
  WARFIELD_RULE static Cell home_of(Cell at) { return {max(at.x - 1, 0) / kStride, max(at.y - 1, 0) / kStride}; }

  /// Calls `visit(tile)` for each of the one to four tiles that hold a cell.
  template <class Visit>
  WARFIELD_RULE void for_each_holder(Cell at, Visit visit) const {
    for_each_holder(Area{at, {1, 1}}, visit);
  }

  /// The same for each tile that holds any cell of an area.
  template <class Visit>
  WARFIELD_RULE void for_each_holder(Area area, Visit visit) const {
    const Cell first = home_of(area.corner);
    const Size count = holders_of(area);
    for (int y = 0; y < count.height; ++y) {
      for (int x = 0; x < count.width; ++x) visit(first + Cell{x, y});
    }
  }

  /// How many those are each way, from the home of the area's corner on.
  WARFIELD_RULE Size holders_of(Area area) const {
    const Cell first = home_of(area.corner);
    return {min((area.corner.x + area.size.width - 1) / kStride + 1, tiles.width) - first.x,
            min((area.corner.y + area.size.height - 1) / kStride + 1, tiles.height) - first.y};
  }
};

}  // namespace wf::kernels
