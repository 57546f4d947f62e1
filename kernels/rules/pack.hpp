// Turns columns of numbers of any type into cells, goals, sources or agents, one row at a time.
#pragma once

#include <cstring>

#include "kernels/rules/atomics.hpp"
#include "warfield/columns.hpp"

namespace wf::kernels {

WARFIELD_RULE float float_from_bits(std::uint32_t bits) {
  float value = 0;
  std::memcpy(&value, &bits, sizeof value);
  return value;
}

/// Widens an IEEE binary16 number, which has a sign, 5 bits of exponent and 10 bits of fraction.
WARFIELD_RULE float widen_float16(std::uint32_t bits) {
  const std::uint32_t exponent = (bits >> 10) & 31;
  const std::uint32_t fraction = bits & 1023;
  const std::uint32_t wide_exponent = exponent == 31 ? 255 : exponent - 15 + 127;
  const float size = exponent == 0 ? static_cast<float>(fraction) * 0x1p-24F
                                   : float_from_bits((wide_exponent << 23) | (fraction << 13));
  return (bits & 0x8000) != 0 ? -size : size;
}

template <class T>
WARFIELD_RULE T element_at(const DeviceColumn& column, std::uint32_t row) {
  return static_cast<const T*>(column.data)[column.stride * row];
}

/// The result is exact, except for 64-bit integers beyond 2^53, which are out of every range even when rounded.
WARFIELD_RULE double number_at(const DeviceColumn& column, std::uint32_t row) {
  if (column.data == nullptr) return column.constant;
  switch (column.type) {
    case NumberType::boolean:
      return element_at<std::uint8_t>(column, row) != 0 ? 1 : 0;
    case NumberType::int8:
      return element_at<std::int8_t>(column, row);
    case NumberType::int16:
      return element_at<std::int16_t>(column, row);
    case NumberType::int32:
      return element_at<std::int32_t>(column, row);
    case NumberType::int64:
      return static_cast<double>(element_at<std::int64_t>(column, row));
    case NumberType::uint8:
      return element_at<std::uint8_t>(column, row);
    case NumberType::uint16:
      return element_at<std::uint16_t>(column, row);
    case NumberType::uint32:
      return element_at<std::uint32_t>(column, row);
    case NumberType::uint64:
      return static_cast<double>(element_at<std::uint64_t>(column, row));
    case NumberType::float16:
      return widen_float16(element_at<std::uint16_t>(column, row));
    case NumberType::bfloat16:
      return float_from_bits(std::uint32_t{element_at<std::uint16_t>(column, row)} << 16);
    case NumberType::float32:
      return element_at<float>(column, row);
    case NumberType::float64:
      break;
  }
  return element_at<double>(column, row);
}

/// A column, and the whole numbers that it may hold.
struct BoundedColumn {
  DeviceColumn numbers;
  std::int32_t low = INT32_MIN;
  std::int32_t high = INT32_MAX;

  /// NaN fails every comparison, so it never gets to the conversion.
  [[nodiscard]] WARFIELD_RULE bool allows(double number) const {
    return number >= low && number <= high && number == static_cast<std::int32_t>(number);
  }
};

WARFIELD_RULE void store(std::uint8_t& out, const std::int32_t (&row)[1]) { out = static_cast<std::uint8_t>(row[0]); }

WARFIELD_RULE void store(Cell& out, const std::int32_t (&row)[2]) { out = {row[0], row[1]}; }

WARFIELD_RULE void store(Goal& out, const std::int32_t (&row)[3]) {
  out = {{row[0], row[1]}, static_cast<Distance>(row[2])};
}

WARFIELD_RULE void store(Source& out, const std::int32_t (&row)[7]) {
  out = {{row[0], row[1]}, row[2], row[3], row[4], static_cast<Spread>(row[5]), static_cast<FalloffId>(row[6])};
}

WARFIELD_RULE void store(Agent& out, const float (&row)[10]) {
  const auto priority = static_cast<std::uint8_t>(row[7]);
  const auto team = static_cast<std::uint8_t>(row[8]);
  out = {{row[0], row[1]}, row[2], row[3], row[4], {row[5], row[6]}, priority, team, row[9] != 0};
}

/// The first `Fractional` columns may hold any number.
template <class Record, int Columns, int Fractional = 0>
struct Pack {
  using Number = std::conditional_t<Fractional == 0, std::int32_t, float>;
  static_assert(kMaxCount * Columns < INT32_MAX);

  BoundedColumn columns[Columns];
  /// Starts at 0. A fault raises it to INT32_MAX - (row * Columns + column), so the first fault wins in any order.
  std::int32_t* first_fault = nullptr;
  Record* out = nullptr;  ///< If it is null, the numbers are only checked.

  WARFIELD_RULE void operator()(std::uint32_t row) const {
    Number values[Columns];
    WARFIELD_UNROLL
    for (int column = 0; column < Columns; ++column) {
      const double number = number_at(columns[column].numbers, row);
      if (column >= Fractional && !columns[column].allows(number)) {
        atomic_max(*first_fault, INT32_MAX - (static_cast<std::int32_t>(row) * Columns + column));
        return;
      }
      values[column] = static_cast<Number>(number);
    }
    if (out != nullptr) store(out[row], values);
  }
};

using PackBytes = Pack<std::uint8_t, 1>;
using PackCells = Pack<Cell, 2>;
using PackGoals = Pack<Goal, 3>;
using PackSources = Pack<Source, 7>;
using PackAgents = Pack<Agent, 10, 7>;

}  // namespace wf::kernels
