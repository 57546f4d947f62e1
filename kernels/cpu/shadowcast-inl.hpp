// Shadowcasting on rows of bits. A beam is a range of slopes. It lights the cells whose middles it holds, row after
// row, and is cut by each run of blockers that it touches. That is exactly what following each line would give.
#if defined(WARFIELD_SHADOWCAST_INL) == defined(HWY_TARGET_TOGGLE)
#ifdef WARFIELD_SHADOWCAST_INL
#undef WARFIELD_SHADOWCAST_INL
#else
#define WARFIELD_SHADOWCAST_INL
#endif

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
  const Slope edge = (size.width - 1) * kSlopeOne;
  int deepest = 0;
  Beam* next = waiting;
  for (Beam beam{1, -kSlopeOne, kSlopeOne};; beam = *--next) {
    int row = beam.row;
    Slope low = beam.low;
    for (int y = eye.y + down * row; row <= rows; ++row, y += down) {
      const Slope left = kernels::max<Slope>(middle + low * row, 0);
      const Slope right = kernels::min(middle + beam.high * row, edge);
      if (left > right) break;
      lit.set(y, column_of(left + kSlopeOne - 1), column_of(right));

      // A shadow includes its edges. What is left of a run waits, and the beam goes on right of it.
      const int first = column_of(left + kSlopeOne / 2);
      const int last = column_of(right + kSlopeOne / 2);
      for (int word = blockers.word_of(first); word <= blockers.word_of(last); ++word) {
        const auto slope_before = [&](Word bits) HWY_ATTR {
          return (2 * (word * kWordBits + std::countr_zero(bits) - eye.x) - 1) * kHalfCellSlopes[row];
        };
        for (Word runs = blockers.at(y, word) & blockers.columns(first, last, word); runs != 0;) {
          *next = {row + 1, low, slope_before(runs) - kSlopeSlack};
          next += low <= next->high ? 1 : 0;
          const Word past_run = runs + (runs & -runs);  // The carry runs through the first run.
          low = slope_before(past_run) + kSlopeSlack;
          runs &= past_run;
        }
      }
    }
    deepest = kernels::max(deepest, row - 1);
    if (next == waiting) break;
  }
  return deepest;
}

}  // namespace wf::cpu::HWY_NAMESPACE
HWY_AFTER_NAMESPACE();

#endif
