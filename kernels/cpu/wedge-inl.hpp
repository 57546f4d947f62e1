// The rule of kernels/rules/wedge.hpp, for a row of cells.
#if defined(WARFIELD_WEDGE_INL) == defined(HWY_TARGET_TOGGLE)
#ifdef WARFIELD_WEDGE_INL
#undef WARFIELD_WEDGE_INL
#else
#define WARFIELD_WEDGE_INL
#endif

#include "kernels/cpu/row-inl.hpp"
#include "kernels/rules/wedge.hpp"

HWY_BEFORE_NAMESPACE();
namespace wf::cpu::HWY_NAMESPACE {

/// Up to this cost a root is below 4096, where the float's needs no correction.
inline constexpr Cost kMaxCostForFloats = 29;

/// The root of `square`, rounded down, from a guess that is at most 1 off. The square may have wrapped round.
template <class T>
HWY_INLINE Row<T> corrected(const Row<T>& root, const Row<T>& square) {
  using Signed = std::make_signed_t<T>;
  const auto remainder = bit_cast<Signed>(square - root * root);
  const auto too_high = greater(Row<Signed>::splat(0), remainder);
  const auto too_low = greater(remainder, bit_cast<Signed>(root + root));
  return root + bit_cast<T>(too_high - too_low);
}

/// The highest cost in a tile decides how its roots are taken.
enum class Roots { open_ground, floats, corrected_floats };

HWY_INLINE Roots roots_for(const Row<Cost>& costs) {
  if (all_at_most(costs, kOpenGround)) return Roots::open_ground;
  return all_at_most(costs, kMaxCostForFloats) ? Roots::floats : Roots::corrected_floats;
}

/// `kernels::wedge_rise` between cells of open ground. There a root lies from 99 to 140, so a linear guess is at most 1
/// off, and comes sooner than a float's root.
HWY_INLINE Row<std::uint16_t> open_rise(const Row<std::uint16_t>& straight, const Row<std::uint16_t>& diagonal,
                                        Distance dither) {
  using Words = Row<std::uint16_t>;
  constexpr int kBoth = 2 * kOpenGround;
  constexpr int kStep = kBoth * kernels::kStraight;
  constexpr int kMostSlant = kBoth * kernels::kMaxSlant;
  constexpr int kOffset = 14300;
  constexpr int kSlope = 272;  // In 65536ths.
  static_assert([] {
    for (int square = kStep * kStep - kMostSlant * kMostSlant; square < kStep * (kStep + 2); ++square) {
      const int guess = (square + kOffset) * kSlope >> 16;
      if (square < (guess - 1) * (guess - 1) || square >= (guess + 2) * (guess + 2)) return false;
    }
    return true;
  }());
  const Words slant = lane_min(subtract_saturated(straight, diagonal), Words::splat(kMostSlant));
  const Words square = Words::splat(static_cast<std::uint16_t>(kStep * kStep + kBoth * dither)) - slant * slant;
  return corrected(multiply_high(square + Words::splat(kOffset), Words::splat(kSlope)), square);
}

/// The float's root of `less * more + extra`, rounded down.
template <class T>
HWY_INLINE Row<T> estimate_root(const Row<T>& less, const Row<T>& more, const Row<T>& extra) {
  const hn::Repartition<std::int32_t, typename Row<T>::Tag> ints;
  const hn::Repartition<float, typename Row<T>::Tag> floats;
  const auto root_of = [&](auto a, auto b, auto c) HWY_ATTR {
    return hn::ConvertTo(
        ints, hn::Sqrt(hn::MulAdd(hn::ConvertTo(floats, a), hn::ConvertTo(floats, b), hn::ConvertTo(floats, c))));
  };
  Row<T> roots;
  WARFIELD_UNROLL for (int i = 0; i < Row<T>::kParts; ++i) {
    const auto a = hn::BitCast(ints, less.part[i]);
    const auto b = hn::BitCast(ints, more.part[i]);
    const auto c = hn::BitCast(ints, extra.part[i]);
    if constexpr (sizeof(T) == 4) {
      roots.part[i] = hn::BitCast(typename Row<T>::Tag(), root_of(a, b, c));
    } else {  // The even and the odd lanes are taken apart, which needs no shuffle. All values are below 2^15.
      const auto low = hn::Set(ints, 0xFFFF);
      const auto even = root_of(hn::And(a, low), hn::And(b, low), hn::And(c, low));
      const auto odd = root_of(hn::ShiftRight<16>(a), hn::ShiftRight<16>(b), hn::ShiftRight<16>(c));
      roots.part[i] = hn::BitCast(typename Row<T>::Tag(), hn::Or(even, hn::ShiftLeft<16>(odd)));
    }
  }
  return roots;
}

/// `kernels::wedge_rise` in each lane. With 16 bits, costs are at most 80. `costly` may be false if none is above
/// `kMaxCostForFloats`.
template <class T>
HWY_INLINE Row<T> wedge_rise(const Row<T>& both, const Row<T>& straight, const Row<T>& diagonal, const Row<T>& dither,
                             bool costly) {
  const Row<T> step = both * Row<T>::opaque_splat(kernels::kStraight);
  const Row<T> slant =
      lane_min(straight - lane_min(straight, diagonal), both * Row<T>::opaque_splat(kernels::kMaxSlant));
  const Row<T> extra = both * dither;
  const Row<T> root = estimate_root(step - slant, step + slant, extra);
  return costly ? corrected(root, (step - slant) * (step + slant) + extra) : root;
}

}  // namespace wf::cpu::HWY_NAMESPACE
HWY_AFTER_NAMESPACE();

#endif
