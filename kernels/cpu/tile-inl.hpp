// Solves the distances within one tile of 16 x 16 cells, a row at a time.
//
// A pass sweeps down and up at once, relaxing each row from the three nearest cells of the row before it. Then the
// tile is transposed for the next pass. Any pass after the first that changes nothing ends it: that pass checked every
// step but the sideways ones, and a sweep of the pass before can have left one of those open only behind a diagonal
// step, whose way round is two straight steps and so is no shorter.
//
// `T` is the lane. With 16 bits, distances count from a base and a row is a single AVX2 vector; 32 bits take any costs.
#if defined(WARFIELD_TILE_INL) == defined(HWY_TARGET_TOGGLE)
#ifdef WARFIELD_TILE_INL
#undef WARFIELD_TILE_INL
#else
#define WARFIELD_TILE_INL
#endif

#include "kernels/cpu/row-inl.hpp"
#include "kernels/rules/step.hpp"

HWY_BEFORE_NAMESPACE();
namespace wf::cpu::HWY_NAMESPACE {

/// All ones: a forbidden step, or a cell with no distance. It stays all ones whatever is added.
template <class T>
inline constexpr T kInfinity = static_cast<T>(~T{0});

/// In 32 bits `distance` may be all ones as well as `step`, so a wrapped sum is below one of the two.
template <class T>
HWY_INLINE Row<T> add_step(const Row<T>& distance, const Row<T>& step) {
  if constexpr (sizeof(T) == 2) {
    return add_saturated(distance, step);
  } else {
    return lane_min(distance, step ^ Row<T>::splat(kInfinity<T>)) + step;
  }
}

/// The steps between each row and the next. A diagonal step is the sum of a half for each of its cells; a half is
/// forbidden if either cell of its column is a wall, which is the rule against cutting corners.
template <class T>
struct StepCosts {
  Row<T> straight[kRow - 1];
  Row<T> upper_half[kRow - 1];
  Row<T> lower_half[kRow - 1];

  HWY_INLINE void build(const Row<T>* HWY_RESTRICT costs) {
    const auto straight_length = Row<T>::opaque_splat(kernels::kStraight);
    const auto diagonal_length = Row<T>::opaque_splat(kernels::kDiagonal);
    WARFIELD_ROLLED for (int y = 0; y < kRow - 1; ++y) {
      const Row<T> blocked = equal(lane_min(costs[y], costs[y + 1]), Row<T>::splat(kWall));
      straight[y] = (costs[y] + costs[y + 1]) * straight_length | blocked;
      upper_half[y] = costs[y] * diagonal_length | blocked;
      lower_half[y] = costs[y + 1] * diagonal_length | blocked;
    }
  }
};

/// What a row offers the next one.
template <class T>
HWY_INLINE Row<T> relax(const Row<T>& from, const Row<T>& straight, const Row<T>& leaving, const Row<T>& entering,
                        const Row<T>& current) {
  return lane_min(lane_min(current, add_step(from, straight)),
                  add_step(min_of_neighbours(add_step(from, leaving)), entering));
}

/// Returns whether anything changed. The two sweeps are interleaved to hide each other's latency.
template <class T>
HWY_NOINLINE bool pass(const StepCosts<T>& steps, Row<T>* HWY_RESTRICT rows) {
  Row<T> down = rows[0];
  Row<T> up = rows[kRow - 1];
  Row<T> changes = Row<T>::splat(0);
  WARFIELD_UNROLL for (int y = 0; y < kRow - 1; ++y) {
    down = relax(down, steps.straight[y], steps.upper_half[y], steps.lower_half[y], rows[y + 1]);
    changes = changes | (down ^ rows[y + 1]);
    rows[y + 1] = down;
    const int z = kRow - 2 - y;
    up = relax(up, steps.straight[z], steps.lower_half[z], steps.upper_half[z], rows[z]);
    changes = changes | (up ^ rows[z]);
    rows[z] = up;
  }
  return !all_equal(changes, Row<T>::splat(0));
}

template <class T>
struct Tile {
  Row<T> costs[kRow];
  Row<T> rows[kRow];     ///< The distances.
  Row<T> columns[kRow];  ///< The same transposed, once `solve` has run.

  /// The distances along a side, once `solve` has run. Sides are in the order of `Direction`: east, south, west, north.
  [[nodiscard]] HWY_INLINE const Row<T>& side(int which) const {
    return (which % 2 == 0 ? columns : rows)[which < 2 ? kRow - 1 : 0];
  }

  /// Returns whether any distance fell.
  HWY_INLINE bool solve() {
    StepCosts<T> vertical;
    StepCosts<T> horizontal;
    vertical.build(costs);
    transpose(costs, columns);
    horizontal.build(columns);

    const bool changed = pass(vertical, rows);
    transpose(rows, columns);
    if (!pass(horizontal, columns)) return changed;
    do {
      transpose(columns, rows);
      if (!pass(vertical, rows)) break;
      transpose(rows, columns);
    } while (pass(horizontal, columns));
    return true;
  }
};

}  // namespace wf::cpu::HWY_NAMESPACE
HWY_AFTER_NAMESPACE();

#endif
