// What one source gives to a cell at a distance. Distances here are in 70ths of a cell.
#pragma once

#include <cmath>

#include "kernels/rules/step.hpp"

namespace wf::kernels {

inline constexpr int kFullWeight = 32767;

/// Every custom curve is padded to this many weights, and the curves of a map lie one after another.
inline constexpr int kCurveLength = kMaxReach * kStraight + 1;

/// The distance to a cell where no wall is in the way.
WARFIELD_RULE int open_distance(Spread spread, Cell offset) {
  if (spread == Spread::walk) return walk_length(offset);
  if (spread == Spread::square) return kStraight * chebyshev(offset);
  // The float root is within one of the whole root, on any hardware.
  const int square = kStraight * kStraight * (offset.x * offset.x + offset.y * offset.y);
  const int root = static_cast<int>(sqrtf(static_cast<float>(square)));
  if (root * root > square) return root - 1;
  return (root + 1) * (root + 1) <= square ? root + 1 : root;
}

/// The least distance at which a source gives nothing. A linear fade is 0 at its reach; other curves include the reach.
WARFIELD_RULE int end_of(const Source& source) {
  const bool fades_out = source.falloff == FalloffId::linear && source.hold < source.reach;
  return source.reach * kStraight + (fades_out ? 0 : 1);
}

/// How many cells a source can affect to each side of itself.
WARFIELD_RULE int extent_of(const Source& source) { return (end_of(source) - 1) / kStraight; }

/// The cells from `first` to `last`, both included.
struct Window {
  Cell first;
  Cell last;

  WARFIELD_RULE static Window of(Area area) {
    return {area.corner, area.corner + Cell{area.size.width - 1, area.size.height - 1}};
  }
  WARFIELD_RULE static Window around(Cell at, int extent, Size map) { return Window{at, at}.grown(extent, map); }
  /// With `extent` more cells on each side, as far as the map goes.
  WARFIELD_RULE Window grown(int extent, Size map) const {
    return {{max(first.x - extent, 0), max(first.y - extent, 0)},
            {min(last.x + extent, map.width - 1), min(last.y + extent, map.height - 1)}};
  }
  WARFIELD_RULE Cell nearest_to(Cell at) const { return {clamp(at.x, first.x, last.x), clamp(at.y, first.y, last.y)}; }
  WARFIELD_RULE bool contains(Cell at) const { return nearest_to(at) == at; }
  /// How far the nearest cells of two windows lie apart, each way.
  WARFIELD_RULE Cell gap_to(Window other) const {
    return {max(max(first.x - other.last.x, other.first.x - last.x), 0),
            max(max(first.y - other.last.y, other.first.y - last.y), 0)};
  }
  WARFIELD_RULE Size size() const { return {last.x - first.x + 1, last.y - first.y + 1}; }
};

/// A source's curve, ready to be asked many times.
struct Falloff {
  int hold = 0;
  int reach = 0;
  int end = 0;
  /// 2^47 / (reach - hold), rounded up. Multiplying by it gives exactly the quotient of the documented division: its
  /// error stays below 2^-32 x (reach - hold), and a quotient is never that near below a whole number.
  std::uint64_t slope = 0;
  const std::int16_t* table = nullptr;

  /// The one slow part of `of`: a GPU takes about a hundred instructions for its division.
  WARFIELD_RULE static std::uint64_t slope_of(const Source& source) {
    constexpr std::uint64_t kSheer = std::uint64_t{1} << 47;
    if (source.falloff != FalloffId::linear || source.hold >= source.reach) return kSheer;
    return kSheer / static_cast<std::uint32_t>((source.reach - source.hold) * kStraight) + 1;
  }

  WARFIELD_RULE static Falloff of(const Source& source, const std::int16_t* curves, std::uint64_t slope) {
    const bool linear = source.falloff == FalloffId::linear;
    return {source.hold * kStraight, source.reach * kStraight, end_of(source), slope,
            linear ? nullptr : curves + (static_cast<int>(source.falloff) - 1) * kCurveLength};
  }
  WARFIELD_RULE static Falloff of(const Source& source, const std::int16_t* curves) {
    return of(source, curves, slope_of(source));
  }

  WARFIELD_RULE int weight(int distance) const {
    if (table == nullptr) return linear_weight(min(distance, end));
    return distance < end ? table[distance] : 0;
  }

  /// The same where there is no table, for a distance up to `end`. The fade passes the full weight at the hold.
  WARFIELD_RULE int linear_weight(int distance) const {
    return min(static_cast<int>((static_cast<std::uint32_t>(end - distance) * slope + (1U << 31)) >> 32), kFullWeight);
  }
};

WARFIELD_RULE int weighted(int strength, int weight) { return (strength * weight + 16384) >> 15; }

}  // namespace wf::kernels
