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

using WordTag = hn::CappedTag<Word, 4>;
using Words = hn::Vec<WordTag>;
inline constexpr int kWordLanes = hn::MaxLanes(WordTag());

/// One of the six stages of a transposition, for rows that lie `Shift` apart.
template <int Shift>
HWY_INLINE void swap_quarters(Words& upper, Words& lower) {
  const Words low_bits = hn::Set(WordTag(), ~Word{0} / ((Word{1} << Shift) + 1));
  const Words swapped = hn::And(hn::Xor(hn::ShiftRight<Shift>(upper), lower), low_bits);
  upper = hn::Xor(upper, hn::ShiftLeft<Shift>(swapped));
  lower = hn::Xor(lower, swapped);
}

/// That stage and all after it, for rows in order. Rows of one vector are first parted between two.
template <int Shift>
HWY_INLINE void swap_all_quarters(Words* rows) {
  const WordTag tag;
  const auto regroup = [tag](Words& a, Words& b) HWY_ATTR {
    const Words first = Shift == 1 ? hn::InterleaveLower(tag, a, b) : hn::ConcatLowerLower(tag, b, a);
    b = Shift == 1 ? hn::InterleaveUpper(tag, a, b) : hn::ConcatUpperUpper(tag, b, a);
    a = first;
  };
  constexpr int kApart = kernels::max(Shift / kWordLanes, 1);
  WARFIELD_UNROLL for (int i = 0; i < kApart; ++i) {
    if (Shift < kWordLanes) regroup(rows[i], rows[i + kApart]);
    swap_quarters<Shift>(rows[i], rows[i + kApart]);
    if (Shift < kWordLanes) regroup(rows[i], rows[i + kApart]);
  }
  if constexpr (Shift > 1) swap_all_quarters<Shift / 2>(rows);
  if constexpr (kApart > 1) swap_all_quarters<Shift / 2>(rows + kApart);
}

/// Transposes 64 x 64 bits.
HWY_NOINLINE inline void transpose_block(Word* block) {
  Words rows[kWordBits / kWordLanes];
  WARFIELD_UNROLL for (int i = 0; i < kWordBits / kWordLanes; ++i) rows[i] =
      hn::LoadU(WordTag(), block + i * kWordLanes);
  swap_all_quarters<kWordBits / 2>(rows);
  WARFIELD_UNROLL for (int i = 0; i < kWordBits / kWordLanes; ++i)
      hn::StoreU(rows[i], WordTag(), block + i * kWordLanes);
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

  HWY_INLINE void clear() const {
    for (Word* block = data; block < data + all_words(); block += kWordBits) {
      WARFIELD_UNROLL for (int i = 0; i < kWordBits; i += kWordLanes)
          hn::StoreU(hn::Zero(WordTag()), WordTag(), block + i);
    }
  }
  [[nodiscard]] HWY_INLINE bool has(Cell cell) const {
    return (at(cell.y, word_of(cell.x)) >> cell.x % kWordBits & 1) != 0;
  }

  HWY_INLINE void set(Cell cell) const { at(cell.y, word_of(cell.x)) |= Word{1} << cell.x % kWordBits; }

  /// Clears the columns of 16 bits, whose first is column `x`. They may lie outside.
  HWY_INLINE void reset(int y, int x, Word bits) const {
    for (int word = 0; word < words(); ++word) {
      const int shift = x - word * kWordBits;
      if (shift > -kRow && shift < kWordBits) at(y, word) &= ~(shift < 0 ? bits >> -shift : bits << shift);
    }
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
};

}  // namespace wf::cpu::HWY_NAMESPACE
HWY_AFTER_NAMESPACE();

#endif
