// Positions and vectors between the cells, as integers. Where a float appears, it only speeds up an exact result.
#pragma once

#include <cmath>

#include "kernels/rules/rule.hpp"
#include "warfield/types.hpp"

namespace wf::kernels {

inline constexpr int kCellBits = 16;
inline constexpr int kOneCell = 1 << kCellBits;
inline constexpr int kUnitBits = 14;
inline constexpr int kUnitLength = 1 << kUnitBits;

/// A position or a displacement with `kOneCell` to a cell, or a unit vector that is `kUnitLength` long.
struct Fixed2 {
  int x = 0;
  int y = 0;

  friend constexpr bool operator==(Fixed2, Fixed2) = default;
  friend constexpr Fixed2 operator+(Fixed2 a, Fixed2 b) { return {a.x + b.x, a.y + b.y}; }
  friend constexpr Fixed2 operator-(Fixed2 a, Fixed2 b) { return {a.x - b.x, a.y - b.y}; }
};

WARFIELD_RULE Cell cell_of(Fixed2 position) { return {position.x >> kCellBits, position.y >> kCellBits}; }
WARFIELD_RULE Fixed2 centre_of(Cell at) { return {at.x * kOneCell + kOneCell / 2, at.y * kOneCell + kOneCell / 2}; }

/// Rounds down, so that a position stays in its cell. The value lies within 32767 cells of 0.
WARFIELD_RULE int to_fixed(float cells) { return static_cast<int>(std::floor(cells * kOneCell)); }
WARFIELD_RULE Fixed2 to_fixed(Vec2 cells) { return {to_fixed(cells.x), to_fixed(cells.y)}; }

WARFIELD_RULE std::int64_t dot(Fixed2 a, Fixed2 b) { return std::int64_t{a.x} * b.x + std::int64_t{a.y} * b.y; }

/// The square root, rounded down, of a number from 0 to 2^30. The float's is that or one more.
WARFIELD_RULE int floor_sqrt(int square) {
  const auto root = static_cast<int>(std::sqrt(static_cast<float>(square)));
  return root * root > square ? root - 1 : root;
}

/// The same up to 2^62.
WARFIELD_RULE int floor_sqrt(std::int64_t square) {
  const auto root = static_cast<std::int64_t>(std::sqrt(static_cast<double>(square)));
  return static_cast<int>(root * root > square ? root - 1 : root);
}

WARFIELD_RULE int length_of(Fixed2 vector) { return floor_sqrt(dot(vector, vector)); }

/// The vector times `numerator / denominator`, rounded towards 0. The denominator is above 0.
WARFIELD_RULE Fixed2 scaled(Fixed2 vector, int numerator, int denominator) {
  return {static_cast<int>(std::int64_t{vector.x} * numerator / denominator),
          static_cast<int>(std::int64_t{vector.y} * numerator / denominator)};
}

/// The unit vector along a vector, or (0, 0) for (0, 0).
WARFIELD_RULE Fixed2 unit_vector(Fixed2 vector) {
  // A short vector is stretched first, so that its length is not rounded much.
  if (max(abs(vector.x), abs(vector.y)) < kUnitLength) vector = {vector.x * kOneCell, vector.y * kOneCell};
  return scaled(vector, kUnitLength, max(length_of(vector), 1));
}

}  // namespace wf::kernels
