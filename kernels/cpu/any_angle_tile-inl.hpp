// Solves the distances within one tile of an any-angle field, by sweeps down, up, right and left.
//
// A wedge's root makes each row wait tens of cycles for the one before, so this solver avoids work where `Tile::solve`
// does not need to. It starts with the sweep that the front follows. Each sweep looks only from the lines that have
// changed since it last did, and takes no root for a line that even the least rise would not improve.
#if defined(WARFIELD_ANY_ANGLE_TILE_INL) == defined(HWY_TARGET_TOGGLE)
#ifdef WARFIELD_ANY_ANGLE_TILE_INL
#undef WARFIELD_ANY_ANGLE_TILE_INL
#else
#define WARFIELD_ANY_ANGLE_TILE_INL
#endif

#include <utility>

#include "kernels/cpu/tile-inl.hpp"
#include "kernels/cpu/wedge-inl.hpp"

HWY_BEFORE_NAMESPACE();
namespace wf::cpu::HWY_NAMESPACE {

/// The two sweeps across a tile's rows, or across its columns. A set of lines is a bit mask.
template <class T>
class WedgeSweeps {
 public:
  /// `first_line` is the tile's first row or column on the map.
  HWY_INLINE WedgeSweeps(const Row<T>* HWY_RESTRICT costs, Row<T>* lines, int first_line, Roots roots)
      : costs_(costs), lines_(lines), first_line_(first_line), roots_(roots) {
    const auto least_rise = Row<T>::opaque_splat(kernels::kMaxSlant);
    const auto diagonal_length = Row<T>::opaque_splat(kernels::kDiagonal);
    WARFIELD_ROLLED for (int y = 0; y < kRow - 1; ++y) {
      const Row<T> blocked = equal(lane_min(costs[y], costs[y + 1]), Row<T>::splat(kWall));
      least_rise_[y] = (costs[y] + costs[y + 1]) * least_rise | blocked;
      halves_[y][0] = costs[y] * diagonal_length | blocked;
      halves_[y][1] = costs[y + 1] * diagonal_length | blocked;
    }
  }

  /// Sweeps both ways until neither changes anything. Returns the lanes that changed, which are lines to the other
  /// pair of sweeps. `changed` are the lines that have changed since the last call.
  HWY_NOINLINE unsigned settle(unsigned changed, bool backward_first) {
    Row<T> changes = Row<T>::splat(0);
    unsigned backward = changed;
    unsigned forward = changed;
    if (backward_first) forward |= sweep<-1>(std::exchange(backward, 0), changes);
    while (forward != 0) forward = sweep<-1>(sweep<1>(forward, changes) | std::exchange(backward, 0), changes);
    return nonzero_lanes(changes);
  }

 private:
  /// Relaxes the line after each of `sources`, and goes on for as long as lines change. Returns those that did.
  template <int Step>
  HWY_INLINE unsigned sweep(unsigned sources, Row<T>& changes) {
    constexpr int kLast = Step > 0 ? kRow - 1 : 0;
    unsigned changed = 0;
    for (sources &= ~(1U << kLast); sources != 0;) {
      int y = Step > 0 ? kernels::countr_zero(sources) : 31 - kernels::countl_zero(sources);
      Row<T> from = lines_[y];
      do {
        sources &= ~(1U << y);
        const int gap = Step > 0 ? y : y - 1;
        y += Step;
        const Row<T> current = lines_[y];
        const Row<T> diagonal =
            add_step(min_of_neighbours(add_step(from, halves_[gap][Step > 0 ? 0 : 1])), halves_[gap][Step > 0 ? 1 : 0]);
        const Row<T> stepped = lane_min(current, diagonal);
        if (all_equal(lane_min(stepped, add_step(from, least_rise_[gap])), current)) break;
        from = lane_min(stepped, through_wedges(from, gap));
        if (all_equal(from, current)) break;
        lines_[y] = from;
        changes = changes | (from ^ current);
        changed |= 1U << y;
      } while (y != kLast);
    }
    return changed;
  }

  /// What the lower of its two wedges gives each cell across the gap between the lines `gap` and `gap + 1`.
  [[nodiscard]] HWY_INLINE Row<T> through_wedges(const Row<T>& from, int gap) const {
    const Row<T> straight = from | equal(least_rise_[gap], Row<T>::splat(kInfinity<T>));
    const Row<T> diagonal = min_of_neighbours(straight);
    const Distance dither = kernels::dither_after(first_line_ + gap);
    if constexpr (sizeof(T) == 2) {
      if (roots_ == Roots::open_ground) return add_step(straight, open_rise(straight, diagonal, dither));
    }
    return add_step(straight, wedge_rise(costs_[gap] + costs_[gap + 1], straight, diagonal,
                                         Row<T>::splat(static_cast<T>(dither)), roots_ == Roots::corrected_floats));
  }

  Row<T> least_rise_[kRow - 1];  ///< Infinite where a wall forbids the step.
  Row<T> halves_[kRow - 1][2];   ///< Of a diagonal step, as in `StepCosts`: the upper and the lower.
  const Row<T>* costs_;
  Row<T>* lines_;
  int first_line_;
  Roots roots_;
};

/// Like `Tile::solve`. The front comes from the side `entry`, as far as is known.
template <class T>
HWY_NOINLINE bool solve_any_angle(Tile<T>& tile, Cell corner, int entry, Roots roots) {
  constexpr unsigned kAllLines = 0xFFFF;
  Row<T> column_costs[kRow];
  transpose(tile.costs, column_costs);
  WedgeSweeps<T> sweeps[2] = {{column_costs, tile.columns, corner.x, roots}, {tile.costs, tile.rows, corner.y, roots}};
  const auto bring_up_to_date = [&](int axis) HWY_ATTR {
    axis == 0 ? transpose(tile.rows, tile.columns) : transpose(tile.columns, tile.rows);
  };

  int axis = entry % 2;
  if (axis == 0) bring_up_to_date(axis);
  const bool changed_first = sweeps[axis].settle(kAllLines, entry < 2) != 0;
  axis ^= 1;
  if (changed_first || axis == 0) bring_up_to_date(axis);
  unsigned changed = sweeps[axis].settle(kAllLines, false);
  if (changed == 0) return changed_first;
  while (changed != 0) {
    axis ^= 1;
    bring_up_to_date(axis);
    changed = sweeps[axis].settle(changed, false);
  }
  return true;
}

}  // namespace wf::cpu::HWY_NAMESPACE
HWY_AFTER_NAMESPACE();

#endif
