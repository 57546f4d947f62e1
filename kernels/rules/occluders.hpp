// What can hide a cell from a viewer.
#pragma once

#include "kernels/rules/view.hpp"

namespace wf::kernels {

/// A cell's elevation, plus `kOpaque` if it blocks sight. That makes it higher than any eye.
using Occluder = std::uint32_t;
inline constexpr Occluder kOpaque = 1U << 17;

/// A terrain's layers, read by `View::index`.
struct Occluders {
  const Cost* costs = nullptr;
  const Opacity* opacity = nullptr;      ///< Null if all are `if_wall`.
  const Elevation* elevation = nullptr;  ///< Null if all are 0.

  WARFIELD_RULE bool opaque(int at) const {
    const Opacity kind = opacity != nullptr ? opacity[at] : Opacity::if_wall;
    return kind == Opacity::if_wall ? costs[at] == kWall : kind == Opacity::opaque;
  }
  WARFIELD_RULE Occluder operator()(int at) const {
    return (elevation != nullptr ? elevation[at] : 0U) | (opaque(at) ? kOpaque : 0U);
  }
};

/// The heights of the two ends of a line of sight above the ground; 0 to `kMaxElevation`.
struct SightHeights {
  int eye = 0;
  int target = 0;
};

}  // namespace wf::kernels
