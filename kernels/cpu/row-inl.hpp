// `Row`: sixteen cells side by side, in as many SIMD vectors as the target needs, with lane-wise operations.
#if defined(WARFIELD_ROW_INL) == defined(HWY_TARGET_TOGGLE)
#ifdef WARFIELD_ROW_INL
#undef WARFIELD_ROW_INL
#else
#define WARFIELD_ROW_INL
#endif

#include <hwy/highway.h>

#include <cstdint>

#include "kernels/rules/view.hpp"

// Keeps a loop rolled, so that the code of a tile's visit fits the processor's cache of decoded instructions.
#define WARFIELD_ROLLED _Pragma("GCC unroll 1")

HWY_BEFORE_NAMESPACE();
namespace wf::cpu::HWY_NAMESPACE {

namespace hn = hwy::HWY_NAMESPACE;

inline constexpr int kRow = 16;

/// Vectors are capped at 256 bits, so AVX-512 runs the same shuffles as AVX2, with twice the registers.
template <class T>
struct Row {
  using Tag = hn::CappedTag<T, 32 / sizeof(T)>;
  using Vec = hn::Vec<Tag>;
  static constexpr int kLanes = hn::MaxLanes(Tag());
  static constexpr int kParts = kRow / kLanes;

  Vec part[kParts];

  static HWY_INLINE Row splat(T value) {
    Row row;
    WARFIELD_UNROLL for (int i = 0; i < kParts; ++i) row.part[i] = hn::Set(Tag(), value);
    return row;
  }
  static HWY_INLINE Row iota(T first) {
    static constexpr T kSteps[kRow] = {0, 1, 2, 3, 4, 5, 6, 7, 8, 9, 10, 11, 12, 13, 14, 15};
    Row row = load(kSteps);
    WARFIELD_UNROLL for (int i = 0; i < kParts; ++i) row.part[i] = hn::Add(row.part[i], hn::Set(Tag(), first));
    return row;
  }
  /// Like `splat`, but hides the value from the compiler, which would otherwise turn one multiplication by it into six
  /// shifts and additions.
  static HWY_INLINE Row opaque_splat(T value) {
#ifdef __GNUC__
    asm("" : "+r"(value));
#endif
    return splat(value);
  }
  static HWY_INLINE Row load(const T* from) {
    Row row;
    WARFIELD_UNROLL for (int i = 0; i < kParts; ++i) row.part[i] = hn::LoadU(Tag(), from + i * kLanes);
    return row;
  }
  /// Loads values of a type that may be narrower than `T`, and widens them.
  template <class Narrow>
  static HWY_INLINE Row widen(const Narrow* from) {
    if constexpr (sizeof(Narrow) == sizeof(T)) {
      return load(from);
    } else {
      Row row;
      WARFIELD_UNROLL for (int i = 0; i < kParts; ++i) {
        row.part[i] = hn::PromoteTo(Tag(), hn::LoadU(hn::Rebind<Narrow, Tag>(), from + i * kLanes));
      }
      return row;
    }
  }
  HWY_INLINE void store(T* to) const {
    WARFIELD_UNROLL for (int i = 0; i < kParts; ++i) hn::StoreU(part[i], Tag(), to + i * kLanes);
  }
};

#define WARFIELD_ROW_OP(NAME, RESULT)                               \
  template <class T>                                                \
  HWY_INLINE Row<T> NAME(const Row<T>& left, const Row<T>& right) { \
    [[maybe_unused]] const typename Row<T>::Tag tag;                \
    Row<T> row;                                                     \
    WARFIELD_UNROLL for (int i = 0; i < Row<T>::kParts; ++i) {      \
      const auto a = left.part[i];                                  \
      const auto b = right.part[i];                                 \
      row.part[i] = RESULT;                                         \
    }                                                               \
    return row;                                                     \
  }

WARFIELD_ROW_OP(operator+, hn::Add(a, b))
WARFIELD_ROW_OP(operator-, hn::Sub(a, b))
WARFIELD_ROW_OP(operator*, hn::Mul(a, b))
WARFIELD_ROW_OP(operator|, hn::Or(a, b))
WARFIELD_ROW_OP(operator&, hn::And(a, b))
WARFIELD_ROW_OP(operator^, hn::Xor(a, b))
WARFIELD_ROW_OP(lane_min, hn::Min(a, b))
WARFIELD_ROW_OP(lane_max, hn::Max(a, b))
WARFIELD_ROW_OP(and_not, hn::AndNot(b, a))
WARFIELD_ROW_OP(add_saturated, hn::SaturatedAdd(a, b))
WARFIELD_ROW_OP(subtract_saturated, hn::SaturatedSub(a, b))
WARFIELD_ROW_OP(multiply_high, hn::MulHigh(a, b))
WARFIELD_ROW_OP(multiply_q15, hn::MulFixedPoint15(a, b))
WARFIELD_ROW_OP(equal, hn::VecFromMask(tag, hn::Eq(a, b)))  // All ones in the lanes that are equal.
WARFIELD_ROW_OP(greater, hn::VecFromMask(tag, hn::Gt(a, b)))
// These treat each byte as a lane of its own.
#define WARFIELD_BYTES(VECTOR) hn::BitCast(hn::Repartition<std::uint8_t, typename Row<T>::Tag>(), VECTOR)
WARFIELD_ROW_OP(min_bytes, hn::BitCast(tag, hn::Min(WARFIELD_BYTES(a), WARFIELD_BYTES(b))))
WARFIELD_ROW_OP(add_bytes_saturated, hn::BitCast(tag, hn::SaturatedAdd(WARFIELD_BYTES(a), WARFIELD_BYTES(b))))
WARFIELD_ROW_OP(equal_bytes, hn::BitCast(tag, hn::VecFromMask(hn::Repartition<std::uint8_t, typename Row<T>::Tag>(),
                                                              hn::Eq(WARFIELD_BYTES(a), WARFIELD_BYTES(b)))))
#undef WARFIELD_BYTES
#undef WARFIELD_ROW_OP

template <class T>
HWY_INLINE Row<T> abs(const Row<T>& from) {
  Row<T> row;
  WARFIELD_UNROLL for (int i = 0; i < Row<T>::kParts; ++i) row.part[i] = hn::Abs(from.part[i]);
  return row;
}

template <class To, class From>
HWY_INLINE Row<To> bit_cast(const Row<From>& from) {
  Row<To> row;
  WARFIELD_UNROLL for (int i = 0; i < Row<To>::kParts; ++i) {
    row.part[i] = hn::BitCast(typename Row<To>::Tag(), from.part[i]);
  }
  return row;
}

HWY_INLINE Row<std::int32_t> widen(const Row<std::int16_t>& from) {
  const hn::Half<Row<std::int16_t>::Tag> half;
  Row<std::int32_t> row;
  WARFIELD_UNROLL for (int i = 0; i < Row<std::int16_t>::kParts; ++i) {
    row.part[2 * i] = hn::PromoteTo(Row<std::int32_t>::Tag(), hn::LowerHalf(half, from.part[i]));
    row.part[2 * i + 1] = hn::PromoteTo(Row<std::int32_t>::Tag(), hn::UpperHalf(half, from.part[i]));
  }
  return row;
}

/// Every value must be below 65536.
HWY_INLINE Row<std::uint16_t> narrow(const Row<std::uint32_t>& from) {
  const Row<std::uint16_t>::Tag tag;
  Row<std::uint16_t> row;
  WARFIELD_UNROLL for (int i = 0; i < Row<std::uint16_t>::kParts; ++i) {
    row.part[i] = hn::ConcatEven(tag, hn::BitCast(tag, from.part[2 * i + 1]), hn::BitCast(tag, from.part[2 * i]));
  }
  return row;
}

/// Values outside 0 to 65535 become the nearer of those.
HWY_INLINE Row<std::uint16_t> narrow_saturated(const Row<std::int32_t>& from) {
#if HWY_ARCH_X86 && HWY_TARGET <= HWY_AVX2  // Two instructions, which Highway does not offer.
  return {{{_mm256_permute4x64_epi64(_mm256_packus_epi32(from.part[0].raw, from.part[1].raw), 0xD8)}}};
#else
  using Signed = Row<std::int32_t>;
  return narrow(bit_cast<std::uint32_t>(lane_min(lane_max(from, Signed::splat(0)), Signed::splat(0xFFFF))));
#endif
}

template <class T>
HWY_INLINE Row<T> reversed(const Row<T>& from) {
  Row<T> row;
  WARFIELD_UNROLL for (int i = 0; i < Row<T>::kParts; ++i) {
    row.part[i] = hn::Reverse(typename Row<T>::Tag(), from.part[Row<T>::kParts - 1 - i]);
  }
  return row;
}

template <class T>
HWY_INLINE bool all_equal(const Row<T>& a, const Row<T>& b) {
  auto equal = hn::Eq(a.part[0], b.part[0]);
  WARFIELD_UNROLL for (int i = 1; i < Row<T>::kParts; ++i) equal = hn::And(equal, hn::Eq(a.part[i], b.part[i]));
  return hn::AllTrue(typename Row<T>::Tag(), equal);
}

template <class T>
HWY_INLINE bool all_at_most(const Row<T>& row, T limit) {
  return all_equal(lane_max(row, Row<T>::splat(limit)), Row<T>::splat(limit));
}

template <class T>
HWY_INLINE T reduce_min(const Row<T>& row) {
  auto least = row.part[0];
  WARFIELD_UNROLL for (int i = 1; i < Row<T>::kParts; ++i) least = hn::Min(least, row.part[i]);
  if constexpr (Row<T>::kLanes * sizeof(T) == 32) {
    const hn::Half<typename Row<T>::Tag> half;
    const auto halves = hn::Min(hn::LowerHalf(half, least), hn::UpperHalf(half, least));
#if HWY_ARCH_X86  // One instruction, which Highway does not offer.
    if constexpr (sizeof(T) == 2) return static_cast<T>(_mm_cvtsi128_si32(_mm_minpos_epu16(halves.raw)));
#endif
    return hn::GetLane(hn::MinOfLanes(half, halves));
  } else {
    return hn::GetLane(hn::MinOfLanes(typename Row<T>::Tag(), least));
  }
}

/// A bit for each lane that is not 0.
template <class T>
HWY_INLINE unsigned nonzero_lanes(const Row<T>& row) {
  const typename Row<T>::Tag tag;
  unsigned zeros = 0;
  WARFIELD_UNROLL for (int i = 0; i < Row<T>::kParts; ++i) {
    std::uint8_t bytes[8] = {};
    hn::StoreMaskBits(tag, hn::Eq(row.part[i], hn::Zero(tag)), bytes);
    zeros |= static_cast<unsigned>(bytes[0] | bytes[1] << 8) << (i * Row<T>::kLanes);
  }
  return zeros ^ 0xFFFF;
}

/// In each lane, the minimum of the lanes to its left and right. Lanes beyond the ends count as all ones.
template <class T>
HWY_INLINE Row<T> min_of_neighbours(const Row<T>& from) {
  const typename Row<T>::Tag tag;
  const auto beyond = hn::Set(tag, static_cast<T>(~T{0}));
  Row<T> row;
  WARFIELD_UNROLL for (int i = 0; i < Row<T>::kParts; ++i) {
    const auto here = from.part[i];
    auto before = i > 0 ? from.part[i - 1] : beyond;
    auto after = i + 1 < Row<T>::kParts ? from.part[i + 1] : beyond;
    if constexpr (Row<T>::kLanes * sizeof(T) == 32) {  // Byte shifts stay within 128 bits: line the halves up first.
      before = hn::ConcatLowerUpper(tag, here, before);
      after = hn::ConcatLowerUpper(tag, after, here);
    }
    row.part[i] = hn::Min(hn::CombineShiftRightBytes<16 - sizeof(T)>(tag, here, before),
                          hn::CombineShiftRightBytes<sizeof(T)>(tag, after, here));
  }
  return row;
}

/// Moves each lane up by `Lanes`, at most 8, and fills the first ones with all ones.
template <int Lanes>
HWY_INLINE Row<std::uint16_t> shifted_up(const Row<std::uint16_t>& from) {
  using Line = Row<std::uint16_t>;
  const Line::Tag tag;
  Line row;
  WARFIELD_UNROLL for (int i = 0; i < Line::kParts; ++i) {
    auto before = i > 0 ? from.part[i - 1] : hn::Set(tag, 0xFFFF);
    if constexpr (Line::kLanes == kRow) before = hn::ConcatLowerUpper(tag, from.part[i], before);
    if constexpr (Lanes < 8) before = hn::CombineShiftRightBytes<16 - 2 * Lanes>(tag, from.part[i], before);
    row.part[i] = before;
  }
  return row;
}

/// In each lane, the minimum of that lane and all before it.
HWY_INLINE Row<std::uint16_t> running_min(Row<std::uint16_t> row) {
  row = lane_min(row, shifted_up<1>(row));
  row = lane_min(row, shifted_up<2>(row));
  row = lane_min(row, shifted_up<4>(row));
  return lane_min(row, shifted_up<8>(row));
}

/// Transposes the squares that the 128-bit blocks of these vectors make, by perfect shuffles.
template <class Tag, class Vec, int Side>
HWY_INLINE void transpose_blocks(Tag tag, Vec (&rows)[Side]) {
  WARFIELD_UNROLL for (int stage = 1; stage < Side; stage *= 2) {
    Vec next[Side];
    WARFIELD_UNROLL for (int i = 0; i < Side / 2; ++i) {
      next[2 * i] = hn::InterleaveLower(tag, rows[i], rows[i + Side / 2]);
      next[2 * i + 1] = hn::InterleaveUpper(tag, rows[i], rows[i + Side / 2]);
    }
    WARFIELD_UNROLL for (int i = 0; i < Side; ++i) rows[i] = next[i];
  }
}

template <class T>
HWY_NOINLINE void transpose(const Row<T>* HWY_RESTRICT from, Row<T>* HWY_RESTRICT to) {
  const typename Row<T>::Tag tag;
  constexpr int kLanes = Row<T>::kLanes;
  constexpr int kSide = 16 / sizeof(T);
  WARFIELD_UNROLL for (int to_part = 0; to_part < Row<T>::kParts; ++to_part) {
    WARFIELD_UNROLL for (int column = 0; column < kRow; column += kSide) {
      const Row<T>* rows = from + to_part * kLanes;
      typename Row<T>::Vec square[kSide];
      WARFIELD_UNROLL for (int i = 0; i < kSide; ++i) {
        square[i] = rows[i].part[column / kLanes];
        if constexpr (kLanes > kSide) {
          const auto below = rows[i + kSide].part[column / kLanes];
          square[i] = column % kLanes == 0 ? hn::ConcatLowerLower(tag, below, square[i])
                                           : hn::ConcatUpperUpper(tag, below, square[i]);
        }
      }
      transpose_blocks(tag, square);
      WARFIELD_UNROLL for (int i = 0; i < kSide; ++i) to[column + i].part[to_part] = square[i];
    }
  }
}

/// A row's lanes, as an array.
template <class T>
HWY_INLINE const T* lanes(const Row<T>& row) {
  return reinterpret_cast<const T*>(&row);
}
template <class T>
HWY_INLINE T* lanes(Row<T>& row) {
  return reinterpret_cast<T*>(&row);
}

}  // namespace wf::cpu::HWY_NAMESPACE
HWY_AFTER_NAMESPACE();

#endif
