// The any-angle update of a distance: a first-order solution of the eikonal equation on eight neighbours.
//
// A wedge is a cell's straight neighbour and a diagonal neighbour beside that. If the diagonal one is lower by `slant`,
// the front crosses the pair at an angle, and the cell lies sqrt(step² - slant²) above the straight one.
//
// The slant is capped just short of 45 degrees. So a result never falls when either neighbour rises, and it is above
// both, which is why no order of visits can show. A wedge lies in a block of 2 x 2 open cells, and so in one tile.
#pragma once

#include <cmath>

#include "kernels/rules/step.hpp"

namespace wf::kernels {

inline constexpr int kWedges = 8;
/// The greatest slant, in the unit of `kStraight`. No wedge rises by less than this either.
inline constexpr int kMaxSlant = 49;

/// Wedge w lies between the directions w and w + 1.
WARFIELD_RULE constexpr Direction straight_side(int wedge) { return static_cast<Direction>((wedge + 1) & 6); }
WARFIELD_RULE constexpr Direction diagonal_side(int wedge) { return static_cast<Direction>(wedge | 1); }

/// How a root is rounded between a row, or a column, and the next: an even number below `2 * kStraight`, from the
/// golden ratio's sequence. With plain rounding, every front within 5 degrees of an axis would run along that axis. A
/// walk crosses each line once, so it cannot pick the lucky ones.
WARFIELD_RULE constexpr Distance dither_after(int line) {
  return 2 * ((static_cast<Distance>(line) * 40503 & 0xFFFF) * kStraight >> 16);
}

/// The dither of a straight step.
WARFIELD_RULE constexpr Distance dither_of(Cell from, Cell step) {
  return dither_after(step.x != 0 ? from.x + min(step.x, 0) : from.y + min(step.y, 0));
}

/// How far a cell lies above a wedge's straight neighbour. `both` is the sum of those two cells' costs. With no slant
/// it is the cost of the straight step.
///
/// It is the exact root, rounded down, of a number of up to 47 bits. The float's root is at most 1 off, with or without
/// a fused multiply-add, so the remainder fits 32 bits and corrects it.
WARFIELD_RULE Distance wedge_rise(Distance both, Distance straight, Distance diagonal, Distance dither) {
  const Distance slant = min(straight - min(straight, diagonal), both * kMaxSlant);
  const Distance less = both * kStraight - slant;
  const Distance more = both * kStraight + slant;
  const Distance extra = both * dither;
  const auto root =
      static_cast<Distance>(std::sqrt(static_cast<float>(less) * static_cast<float>(more) + static_cast<float>(extra)));
  const auto remainder = static_cast<std::int32_t>(less * more + extra - root * root);
  return remainder < 0 ? root - 1 : static_cast<Distance>(remainder) > 2 * root ? root + 1 : root;
}

/// The direction of a cell in an any-angle field: of the lower neighbours, the one with the least step cost plus
/// distance. Ties go to the lower direction.
WARFIELD_RULE Direction cheapest_descent(View<const Cost> costs, View<const Distance> distances, Cell at) {
  const Distance here = distances[at];
  if (here == kNoDistance) return kNoDirection;
  Direction best = kArrived;
  Distance least = kNoDistance;
  WARFIELD_UNROLL for (Direction direction = 0; direction < kDirections; ++direction) {
    if (distances[at + step_of(direction)] >= here) continue;
    const Distance via = distance_via(costs, distances, at, direction);
    best = via < least ? direction : best;
    least = min(least, via);
  }
  return best;
}

}  // namespace wf::kernels
