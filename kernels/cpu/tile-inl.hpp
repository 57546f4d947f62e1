// Solves the distances within one tile of 16 x 16 cells by fast sweeping, a row at a time.
//
// A pass sweeps down and up at once, relaxing each row from the three nearest cells of the row before it. Then the tile
// is transposed for the next pass. The tile is solved when any pass after the first changes nothing. That pass checked
// every step but the sideways ones. The pass before it can have left a sideways step unrelaxed only after a diagonal
// step, and the detour round a diagonal step is two straight steps, which is no shorter.
//
// `T` is the lane type. With 16 bits, distances are relative to a base and a row is a single AVX2 vector. With 32 bits,
// any costs fit.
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

/// Saturating addition. In 32 bits either operand may be all ones, so `distance` is first capped at the room that
/// `step` leaves.
template <class T>
HWY_INLINE Row<T> add_step(const Row<T>& distance, const Row<T>& step) {
  if constexpr (sizeof(T) == 2) {
    return add_saturated(distance, step);
  } else {
    return lane_min(distance, step ^ Row<T>::splat(kInfinity<T>)) + step;
  }
}

/// Distances as 16-bit offsets from a base. Those below it become 0, and those too far above it infinite.
HWY_INLINE Row<std::uint16_t> above_base(const Row<Distance>& distances, Distance base) {
  const auto capped = lane_min(distances, Row<Distance>::splat(base + kInfinity<std::uint16_t>));
  return narrow_saturated(bit_cast<std::int32_t>(capped - Row<Distance>::splat(base)));
}

HWY_INLINE Row<Distance> with_base(const Row<std::uint16_t>& offsets, Distance base) {
  const auto wide = Row<Distance>::widen(lanes(offsets));
  return (wide + Row<Distance>::splat(base)) | equal(wide, Row<Distance>::splat(kInfinity<std::uint16_t>));
}

/// The costs of the steps between each row and the next. A diagonal step costs the sum of two halves, one for each of
/// its cells. A half is infinite if either cell of its column is a wall, which forbids cutting corners.
template <class T>
struct StepCosts {
  Row<T> straight[kRow - 1];
  Row<T> upper_half[kRow - 1];
  Row<T> lower_half[kRow - 1];

  HWY_INLINE void build(const Row<T>* HWY_RESTRICT costs, bool diagonals) {
    const auto straight_length = Row<T>::opaque_splat(kernels::kStraight);
    const auto diagonal_length = Row<T>::opaque_splat(kernels::kDiagonal);
    WARFIELD_ROLLED for (int y = 0; y < kRow - 1; ++y) {
      const Row<T> blocked = equal(lane_min(costs[y], costs[y + 1]), Row<T>::splat(kWall));
      straight[y] = (costs[y] + costs[y + 1]) * straight_length | blocked;
      upper_half[y] = costs[y] * diagonal_length | blocked;
      lower_half[y] = costs[y + 1] * diagonal_length | blocked;
    }
    if (HWY_LIKELY(diagonals)) return;
    WARFIELD_ROLLED for (Row<T>& half : upper_half) half = Row<T>::splat(kInfinity<T>);
  }
};

/// Returns the `current` row, relaxed by the straight and diagonal steps from the adjacent row `from`.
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
  Row<T> columns[kRow];  ///< The distances transposed, once `solve` has run.

  /// The distances along a side, once `solve` has run. Sides are in the order of `Direction`: east, south, west, north.
  [[nodiscard]] HWY_INLINE const Row<T>& side(int which) const {
    return (which % 2 == 0 ? columns : rows)[which < 2 ? kRow - 1 : 0];
  }

  /// Returns whether any distance fell.
  HWY_INLINE bool solve(bool diagonals) {
    StepCosts<T> vertical;
    StepCosts<T> horizontal;
    vertical.build(costs, diagonals);
    transpose(costs, columns);
    horizontal.build(columns, diagonals);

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
