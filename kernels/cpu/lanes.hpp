// Lets the compiler vectorise a rule over a batch of records.
#pragma once

#include <array>
#include <bit>

#include "kernels/rules/rule.hpp"

namespace wf::cpu {

inline constexpr int kLanes = 16;

/// `kLanes` records that are made of `int`s alone, with each member's values side by side. In a loop over the lanes,
/// `get` and `set` become vector loads and stores of the members that the loop uses.
template <class Record>
struct Lanes {
  static constexpr int kWords = sizeof(Record) / sizeof(int);
  using Words = std::array<int, kWords>;

  [[nodiscard]] Record get(int lane) const {
    Words record;
#pragma GCC unroll 32
    for (int word = 0; word < kWords; ++word) record[word] = words[word][lane];
    return std::bit_cast<Record>(record);
  }

  void set(int lane, const Record& value) {
    const auto record = std::bit_cast<Words>(value);
#pragma GCC unroll 32
    for (int word = 0; word < kWords; ++word) words[word][lane] = record[word];
  }

  alignas(64) int words[kWords][kLanes];
};

}  // namespace wf::cpu
