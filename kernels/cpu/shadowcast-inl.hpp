// Shadowcasting on rows of bits. A beam is a range of slopes. It lights the cells whose middles it holds, row after
// row, and is cut by each run of blockers that it touches. That is exactly what following each line would give.
#if defined(WARFIELD_SHADOWCAST_INL) == defined(HWY_TARGET_TOGGLE)
#ifdef WARFIELD_SHADOWCAST_INL
#undef WARFIELD_SHADOWCAST_INL
#else
#define WARFIELD_SHADOWCAST_INL
#endif

#include <array>
#include <vector>

#include "kernels/cpu/bit_window-inl.hpp"
#include "kernels/cpu/sight_worker.hpp"

HWY_BEFORE_NAMESPACE();
namespace wf::cpu::HWY_NAMESPACE {

/// Casts over the quarter of a window that lies below the eye (`down` is 1) or above it (-1), and returns how many rows
/// the light gets. The columns of `blockers` from `size.width` on do not count.
template <bool Small>
HWY_NOINLINE int cast_shadows(BitWindow<Small> blockers, BitWindow<Small> lit, Size size, Cell eye, int down,
                              Beam* waiting) {
  const int rows = down > 0 ? size.height - 1 - eye.y : eye.y;
  const Slope middle = eye.x * kSlopeOne;
  int deepest = 0;
  waiting[0] = {1, -kSlopeOne, kSlopeOne};
  for (int count = 1; count > 0;) {
    auto [row, low, high] = waiting[--count];
    for (; row <= rows && low <= high; ++row) {
      const int y = eye.y + down * row;
      const Slope left = kernels::max<Slope>(middle + low * row, 0);
      const Slope right = kernels::min<Slope>(middle + high * row, (size.width - 1) * kSlopeOne);
      if (left > right) break;
      lit.set(y, column_of(left + kSlopeOne - 1), column_of(right));

      // A shadow includes its edges. What is left of a run waits, and the beam goes on right of it.
      const int last = column_of(right + kSlopeOne / 2);
      const Slope half_cell = kHalfCellSlopes[row];
      for (int x = blockers.template find<true>(y, column_of(left + kSlopeOne / 2), last); x <= last;) {
        const int end = blockers.template find<false>(y, x, last);
        waiting[count] = {row + 1, low, (2 * (x - eye.x) - 1) * half_cell - kSlopeSlack};
        count += low <= waiting[count].high ? 1 : 0;
        low = (2 * (end - eye.x) - 1) * half_cell + kSlopeSlack;
        x = blockers.template find<true>(y, end, last);
      }
    }
    deepest = kernels::max(deepest, row - 1);
  }
  return deepest;
}

}  // namespace wf::cpu::HWY_NAMESPACE
HWY_AFTER_NAMESPACE();

#endif
