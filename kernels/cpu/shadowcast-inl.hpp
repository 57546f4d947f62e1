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

/// The slope of a cell's left edge.
HWY_INLINE Slope slope_before(int column, int row) { return (2 * column - 1) * kHalfCellSlopes[row]; }

/// The columns of a word on the beam's side of one of its edges.
struct EdgeMasks {
  Word middles;  ///< The cells whose middles it holds.
  Word cells;    ///< Those that it touches.
};

/// A word's masks for a left and for a right edge in each half of a cell, from a word before it to a word after it.
struct EdgeTable {
  static constexpr int kFirst = -2 * kWordBits;
  static constexpr int kCount = 6 * kWordBits;

  constexpr EdgeTable() {
    const auto from = [](int column) { return column >= kWordBits ? 0 : ~Word{0} << kernels::max(column, 0); };
    for (int half = kFirst; half < kFirst + kCount; ++half) {
      left[half - kFirst] = {from((half >> 1) + 1), from((half + 1) >> 1)};
      right[half - kFirst] = {~from((half >> 1) + 1), ~from(((half + 1) >> 1) + 1)};
    }
  }

  template <bool Small>
  static HWY_INLINE std::int64_t index_of(Slope place, int word) {
    const std::int64_t index = (place >> (kSlopeBits - 1)) - 2 * kWordBits * word - kFirst;
    return Small ? index : kernels::clamp<std::int64_t>(index, 0, kCount - 1);
  }

  EdgeMasks left[kCount]{};
  EdgeMasks right[kCount]{};
};
inline constexpr EdgeTable kEdges;

/// Casts over the quarter of a window that lies below the eye (`down` is 1) or above it (-1), and returns how many rows
/// the light gets. What lies beyond the window's last column hides nothing in it, so those bits may be anything.
template <bool Small>
HWY_NOINLINE int cast_shadows(BitWindow<Small> blockers, BitWindow<Small> lit, int height, Cell eye, int down,
                              Beam* waiting) {
  const int rows = down > 0 ? height - 1 - eye.y : eye.y;
  const Slope middle = eye.x * kSlopeOne;
  int deepest = 0;
  Beam* next = waiting;
  for (Beam beam{1, -kSlopeOne - kSlopeSlack, kSlopeOne};; beam = *--next) {
    auto [row, low, high] = beam;
    Slope left = middle + low * row;
    Slope right = middle + high * row;
    // NOLINTNEXTLINE(bugprone-infinite-loop): `row` grows, but the check overlooks structured bindings.
    for (int y = eye.y + down * row; row <= rows; ++row, y += down, left += low, right += high) {
      bool cut = false;
      const int last_word = kernels::min(lit.word_of(column_of(right) + 1), lit.words() - 1);
      for (int word = kernels::max(lit.word_of(column_of(left)), 0); word <= last_word; ++word) {
        const EdgeMasks& from = kEdges.left[EdgeTable::index_of<Small>(left, word)];
        const EdgeMasks& to = kEdges.right[EdgeTable::index_of<Small>(right, word)];
        lit.at(y, word) |= from.middles & to.middles;

        // A shadow includes its edges. What is left of a run waits, and the beam goes on right of it.
        for (Word runs = blockers.at(y, word) & from.cells & to.cells; runs != 0; cut = true) {
          const Word past_run = runs + (runs & -runs);  // The carry runs through the first run.
          const int first_column = word * kWordBits - eye.x;
          *next = {row + 1, low, slope_before(first_column + std::countr_zero(runs), row) - kSlopeSlack};
          next += low <= next->high ? 1 : 0;
          low = slope_before(first_column + std::countr_zero(past_run), row) + kSlopeSlack;
          runs &= past_run;
        }
      }
      if (!cut) continue;
      if (low > high) break;
      left = middle + low * row;
    }
    deepest = kernels::max(deepest, kernels::min(row, rows));
    if (next == waiting) return deepest;
  }
}

}  // namespace wf::cpu::HWY_NAMESPACE
HWY_AFTER_NAMESPACE();

#endif
