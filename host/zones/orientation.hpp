#pragma once

#include "host/zones/raster.hpp"

namespace wf::detail {

/// One of the eight ways to turn and mirror a rectangle of a map. The rectangle's outermost cells are walls, and may
/// lie in the map's margin.
struct Orientation {
  /// The rectangle round the open cells, in the way that gives the same mask however the map was turned or mirrored.
  /// So no tie that is broken in that mask can depend on how the map lies.
  static Orientation canonical(kernels::View<const Cost> costs);

  [[nodiscard]] Cell on_map(Cell at) const {
    return origin + Cell{right.x * at.x + down.x * at.y, right.y * at.x + down.y * at.y};
  }
  [[nodiscard]] WallMask mask_of(kernels::View<const Cost> costs) const;

  Cell origin;  ///< The mask's first cell, on the map.
  Cell right;   ///< The step on the map for one along the mask's row.
  Cell down;
  Size size;  ///< The mask's.
};

}  // namespace wf::detail
