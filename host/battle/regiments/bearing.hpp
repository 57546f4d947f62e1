// Bearings and unit vectors, by integer arithmetic that is the same on every machine.
#pragma once

#include <algorithm>
#include <array>

#include "kernels/rules/fixed_point.hpp"

namespace wf::detail {

using kernels::Fixed2;
using kernels::kUnitLength;

/// The sine of 0 to 90 degrees, times `kUnitLength`, from its Taylor series.
constexpr int sine_of(int degrees) {
  constexpr std::int64_t kOne = 1 << 30;
  constexpr std::int64_t kPi = 3373259426;
  const std::int64_t angle = kPi * degrees / 180;
  std::int64_t sum = 0;
  std::int64_t term = angle;
  for (int power = 1; term != 0; power += 2) {
    sum += term;
    term = -(term * angle / kOne) * angle / kOne / (power + 1) / (power + 2);
  }
  return static_cast<int>((sum * kUnitLength + kOne / 2) / kOne);
}

inline Fixed2 right_of(Fixed2 way) { return {-way.y, way.x}; }
inline Fixed2 reverse_of(Fixed2 way) { return {-way.x, -way.y}; }

/// Any whole number of degrees is a bearing.
inline Fixed2 vector_of(int bearing) {
  const int degrees = (bearing % 360 + 360) % 360;
  Fixed2 way{sine_of(degrees % 90), -sine_of(90 - degrees % 90)};
  for (int turns = degrees / 90; turns > 0; --turns) way = right_of(way);
  return way;
}

/// The nearest of 0 to 359.
inline int bearing_of(Fixed2 way) {
  static const std::array<Fixed2, 360> kWays = [] {
    std::array<Fixed2, 360> ways{};
    for (int bearing = 0; bearing < 360; ++bearing) ways[bearing] = vector_of(bearing);
    return ways;
  }();
  const auto error = [way](Fixed2 other) { return kernels::dot(other - way, other - way); };
  return static_cast<int>(std::ranges::min_element(kWays, {}, error) - kWays.begin());
}

/// The unit vector along an offset, or `otherwise` if that is (0, 0).
inline Fixed2 way_along(Cell offset, Fixed2 otherwise) {
  return offset == Cell{} ? otherwise : kernels::unit_vector({offset.x * 256, offset.y * 256});
}

/// The cosine of the angle between two unit vectors, in percent.
inline int alignment(Fixed2 one, Fixed2 other) {
  return static_cast<int>(kernels::dot(one, other) * 100 / kUnitLength / kUnitLength);
}

/// That many cells along a unit vector, rounded to the nearest.
inline Cell cells_along(Fixed2 way, int cells) {
  const auto part = [cells](int share) {
    const int product = share * cells;
    return (product + (product < 0 ? -kUnitLength : kUnitLength) / 2) / kUnitLength;
  };
  return {part(way.x), part(way.y)};
}

}  // namespace wf::detail
