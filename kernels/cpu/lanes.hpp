// Lets the compiler vectorise a rule over a batch of records.
#pragma once

#include <cstring>

// Goes before a loop in which no lane touches another's values, and keeps it whole for the vectoriser.
#ifdef __clang__
#define WARFIELD_INDEPENDENT_LANES _Pragma("clang loop unroll(disable)")
#else
#define WARFIELD_INDEPENDENT_LANES _Pragma("GCC ivdep") _Pragma("GCC unroll 1")
#endif

namespace wf::cpu {

/// `kLanes` records that are made of `int`s alone, with each member's values side by side. In a loop over the lanes,
/// `get` and `set` become vector loads and stores of the members that the loop uses.
template <class Record, int kLanes>
struct Lanes {
  static constexpr int kWords = sizeof(Record) / sizeof(int);

  // Both copy word by word. A copy of the whole record would pass through memory.

  [[nodiscard]] Record get(int lane) const {
    Record record;
#ifdef __GNUC__
#pragma GCC unroll 32
#endif
    for (int word = 0; word < kWords; ++word)
      std::memcpy(reinterpret_cast<char*>(&record) + word * sizeof(int), &words[word][lane], sizeof(int));
    return record;
  }

  void set(int lane, const Record& record) {
#ifdef __GNUC__
#pragma GCC unroll 32
#endif
    for (int word = 0; word < kWords; ++word)
      std::memcpy(&words[word][lane], reinterpret_cast<const char*>(&record) + word * sizeof(int), sizeof(int));
  }

  alignas(64) int words[kWords][kLanes];
};

}  // namespace wf::cpu
