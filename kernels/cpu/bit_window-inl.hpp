// A bit for each cell of a window, in rows of 64-bit words.
#if defined(WARFIELD_BIT_WINDOW_INL) == defined(HWY_TARGET_TOGGLE)
#ifdef WARFIELD_BIT_WINDOW_INL
#undef WARFIELD_BIT_WINDOW_INL
#else
#define WARFIELD_BIT_WINDOW_INL
#endif

#include <algorithm>

#include "kernels/cpu/row-inl.hpp"

HWY_BEFORE_NAMESPACE();
namespace wf::cpu::HWY_NAMESPACE {

using Word = std::uint64_t;
inline constexpr int kWordBits = 64;

/// The bits of word `word` that stand for the columns from `first` to `last`.
HWY_INLINE Word bits_between(int first, int last, int word) {
  const int low = kernels::max(first - word * kWordBits, 0);
  const int high = kernels::min(last - word * kWordBits, kWordBits - 1);
  return low > high ? 0 : (~Word{0} << low) & (~Word{0} >> (kWordBits - 1 - high));
}

/// A view of a square of bits. The first words of all rows come first, then the second ones, and so on. With `Small` a
/// row is one word, and the loops over words vanish.
template <bool Small>
struct BitWindow {
  Word* data;
  int row_words;

  [[nodiscard]] HWY_INLINE int words() const { return Small ? 1 : row_words; }
  [[nodiscard]] HWY_INLINE int side() const { return words() * kWordBits; }
  [[nodiscard]] HWY_INLINE int all_words() const { return words() * side(); }
  [[nodiscard]] HWY_INLINE Word& at(int y, int word) const { return data[word * side() + y]; }
  [[nodiscard]] static HWY_INLINE int word_of(int x) { return Small ? 0 : x / kWordBits; }

  HWY_INLINE void clear() const { std::fill_n(data, all_words(), 0); }
  [[nodiscard]] HWY_INLINE bool has(Cell cell) const {
    return (at(cell.y, word_of(cell.x)) >> cell.x % kWordBits & 1) != 0;
  }

  /// Sets the columns from `first` to `last`, if there are any.
  HWY_INLINE void set(int y, int first, int last) const {
    for (int word = word_of(first); word <= word_of(last); ++word) at(y, word) |= bits_between(first, last, word);
  }

  /// Clears the columns of 16 bits, whose first is column `x`. They may lie outside.
  HWY_INLINE void reset(int y, int x, Word bits) const {
    for (int word = 0; word < words(); ++word) {
      const int shift = x - word * kWordBits;
      if (shift > -kRow && shift < kWordBits) at(y, word) &= ~(shift < 0 ? bits >> -shift : bits << shift);
    }
  }

  /// The first column from `first` to `last` whose bit is `Value`, or one past `last`.
  template <bool Value>
  [[nodiscard]] HWY_INLINE int find(int y, int first, int last) const {
    for (int word = word_of(first); word <= word_of(last); ++word) {
      const Word found = (Value ? at(y, word) : ~at(y, word)) & bits_between(first, last, word);
      if (found != 0) return word * kWordBits + std::countr_zero(found);
    }
    return last + 1;
  }

  /// A word of a row in which each column has the bit of its neighbour towards one column, and that column has none.
  /// `west` and `east` are the word's bits on each side of it.
  [[nodiscard]] HWY_INLINE Word from_inner_neighbours(int y, int word, Word west, Word east) const {
    const Word from_west = at(y, word) << 1 | (word > 0 ? at(y, word - 1) >> (kWordBits - 1) : 0);
    const Word from_east = at(y, word) >> 1 | (word + 1 < words() ? at(y, word + 1) << (kWordBits - 1) : 0);
    return (from_west & east) | (from_east & west);
  }

  /// Trades rows for columns.
  HWY_INLINE void transpose() const {
    for (int row = 0; row < words(); ++row) {
      for (int word = 0; word < words(); ++word) {
        Word* const block = &at(row * kWordBits, word);
        if (word > row) std::swap_ranges(block, block + kWordBits, &at(word * kWordBits, row));
        transpose_block(block);
      }
    }
  }

 private:
  template <int Shift>
  static HWY_INLINE void swap_quarters(Word* rows) {
    constexpr Word kLow = ~Word{0} / ((Word{1} << Shift) + 1);
    for (int first = 0; first < kWordBits; first += 2 * Shift) {
      for (int y = first; y < first + Shift; ++y) {
        const Word swapped = (rows[y] >> Shift ^ rows[y + Shift]) & kLow;
        rows[y] ^= swapped << Shift;
        rows[y + Shift] ^= swapped;
      }
    }
  }

  static HWY_NOINLINE void transpose_block(Word* rows) {
    swap_quarters<32>(rows);
    swap_quarters<16>(rows);
    swap_quarters<8>(rows);
    swap_quarters<4>(rows);
    swap_quarters<2>(rows);
    swap_quarters<1>(rows);
  }
};

}  // namespace wf::cpu::HWY_NAMESPACE
HWY_AFTER_NAMESPACE();

#endif
