// What the rules for neighbours are written in: 32-bit integers, and no branches. So a compiler can run them for a
// vector of agents at once.
#pragma once

#include "kernels/rules/fixed_point.hpp"

namespace wf::kernels {

/// Fractions, and unit vectors between neighbours, have 256 to 1.
inline constexpr int kWholeBits = 8;
inline constexpr int kWhole = 1 << kWholeBits;

/// Drops the low bits of a product with a fraction, and rounds.
WARFIELD_RULE int whole(int product) { return (product + kWhole / 2) >> kWholeBits; }
/// Rounds down, where a bias does no harm.
WARFIELD_RULE int times(int value, int fraction) { return value * fraction >> kWholeBits; }

// A float's division and root are correctly rounded on every back end, and vectors have no others. So these two are
// not always exact, but always the same.
WARFIELD_RULE int quotient(int a, int b) { return static_cast<int>(static_cast<float>(a) / static_cast<float>(b)); }
/// Of a vector under 2^15 long.
WARFIELD_RULE int short_length(Fixed2 vector) {
  return static_cast<int>(std::sqrt(static_cast<float>(vector.x * vector.x + vector.y * vector.y)));
}

inline constexpr int kReciprocalBits = 20;
WARFIELD_RULE int reciprocal(int length) { return quotient(1 << kReciprocalBits, length); }
/// A length as a fraction of another, whose reciprocal is given.
WARFIELD_RULE int part_of(int length, int per_other) { return length * per_other >> (kReciprocalBits - kWholeBits); }

// A truth is a mask, with all bits set or none. Compilers narrow a `bool`, and then fail to vectorise.
WARFIELD_RULE int less(int a, int b) { return (a - b) >> 31; }
WARFIELD_RULE int equal(int a, int b) { return less(a ^ b, 1); }  ///< Of numbers that are not negative.
WARFIELD_RULE int choose(int mask, int if_set, int if_not) { return (if_set & mask) | (if_not & ~mask); }

/// A sum over a pile of agents may overflow, and must then still not depend on their order.
WARFIELD_RULE void add_to(int& sum, int term) {
  sum = static_cast<int>(static_cast<unsigned>(sum) + static_cast<unsigned>(term));
}

/// `unit` is `kWhole` long.
WARFIELD_RULE int along(Fixed2 unit, Fixed2 vector) { return whole(unit.x * vector.x + unit.y * vector.y); }
WARFIELD_RULE Fixed2 right_of(Fixed2 vector) { return {-vector.y, vector.x}; }

/// A vector turned as far to the right as `by`, which is `kUnitLength` long, is from the x axis.
WARFIELD_RULE Fixed2 turned(Fixed2 vector, Fixed2 by) {
  return {(vector.x * by.x - vector.y * by.y) / kUnitLength, (vector.y * by.x + vector.x * by.y) / kUnitLength};
}

/// A turn is kept as this times the tangent of half its angle, which needs no trigonometry.
inline constexpr int kRightAngle = 128;

WARFIELD_RULE Fixed2 unit_vector_of(int turn) {
  constexpr int kOne = kRightAngle * kRightAngle;
  return {quotient((kOne - turn * turn) * kUnitLength, kOne + turn * turn),
          quotient(2 * kRightAngle * turn * kUnitLength, kOne + turn * turn)};
}

/// A vector of about 2^15 at most, cut to a length.
WARFIELD_RULE Fixed2 no_longer_than(Fixed2 vector, int most) {
  const int length = max(short_length(vector), 1);
  const int cut = min(length, most);
  const int too_long = less(most, length);
  return {choose(too_long, quotient(vector.x * cut, length), vector.x),
          choose(too_long, quotient(vector.y * cut, length), vector.y)};
}

}  // namespace wf::kernels
