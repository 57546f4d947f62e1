// Bit-level and byte-level operations on rows: a bit-matrix transpose, and table lookups by byte shuffles.
#if defined(WARFIELD_BITS_INL) == defined(HWY_TARGET_TOGGLE)
#ifdef WARFIELD_BITS_INL
#undef WARFIELD_BITS_INL
#else
#define WARFIELD_BITS_INL
#endif

#include "kernels/cpu/row-inl.hpp"

HWY_BEFORE_NAMESPACE();
namespace wf::cpu::HWY_NAMESPACE {

using RowU16 = Row<std::uint16_t>;

/// Fills a row with a pair of 16-bit values. A 32-bit broadcast from memory needs no shuffle; a 16-bit one would.
HWY_INLINE RowU16 splat_pair(std::uint32_t pair) {
  RowU16 row;
  WARFIELD_UNROLL for (auto& part : row.part) part =
      hn::BitCast(RowU16::Tag(), hn::Set(Row<std::uint32_t>::Tag(), pair));
  return row;
}

template <int Shift>
HWY_INLINE void swap_bit_blocks(RowU16 (&rows)[kRow]) {
  const auto low_blocks = hn::Set(RowU16::Tag(), 0xFFFF / ((1 << Shift) + 1));
  WARFIELD_UNROLL for (int y = 0; y < kRow; ++y) {
    if ((y & Shift) != 0) continue;
    WARFIELD_UNROLL for (int i = 0; i < RowU16::kParts; ++i) {
      auto& a = rows[y].part[i];
      auto& b = rows[y | Shift].part[i];
      const auto swapped = hn::And(hn::Xor(hn::ShiftRight<Shift>(a), b), low_blocks);
      b = hn::Xor(b, swapped);
      a = hn::Xor(a, hn::ShiftLeft<Shift>(swapped));
    }
  }
}

/// In each lane, bit i of row j trades places with bit j of row i.
HWY_INLINE void transpose_bits(RowU16 (&rows)[kRow]) {
  swap_bit_blocks<8>(rows);
  swap_bit_blocks<4>(rows);
  swap_bit_blocks<2>(rows);
  swap_bit_blocks<1>(rows);
}

/// A lookup table of 32 bytes, held in registers.
struct ByteTable {
  using Tag = hn::Repartition<std::uint8_t, RowU16::Tag>;
  using Vec = hn::Vec<Tag>;

  HWY_INLINE explicit ByteTable(const std::uint8_t* bytes)
      : first(hn::LoadDup128(Tag(), bytes)), second(hn::LoadDup128(Tag(), bytes + 16)) {}

  [[nodiscard]] HWY_INLINE Vec at(Vec index) const {
    const Vec in_second = hn::Sub(index, hn::Set(Tag(), 16));
    const Vec in_first = hn::Or(index, hn::AndNot(in_second, hn::Set(Tag(), 0x80)));
    return hn::Or(hn::TableLookupBytesOr0(first, in_first), hn::TableLookupBytesOr0(second, in_second));
  }

  Vec first;
  Vec second;
};

/// Looks up both bytes of each lane in a table of 16-bit numbers, which is given as its low and its high bytes.
HWY_INLINE void look_up_pairs(const RowU16& indices, const ByteTable& low, const ByteTable& high, RowU16& of_low_bytes,
                              RowU16& of_high_bytes) {
  alignas(16) static constexpr std::uint8_t kEvenThenOdd[16] = {0, 2, 4, 6, 8, 10, 12, 14, 1, 3, 5, 7, 9, 11, 13, 15};
  const ByteTable::Tag bytes;
  WARFIELD_UNROLL for (int i = 0; i < RowU16::kParts; ++i) {
    const auto index = hn::TableLookupBytes(hn::BitCast(bytes, indices.part[i]), hn::LoadDup128(bytes, kEvenThenOdd));
    const auto lows = low.at(index);
    const auto highs = high.at(index);
    of_low_bytes.part[i] = hn::BitCast(RowU16::Tag(), hn::InterleaveLower(bytes, lows, highs));
    of_high_bytes.part[i] = hn::BitCast(RowU16::Tag(), hn::InterleaveUpper(bytes, lows, highs));
  }
}

}  // namespace wf::cpu::HWY_NAMESPACE
HWY_AFTER_NAMESPACE();

#endif
