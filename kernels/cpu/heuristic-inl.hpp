// A*'s estimate for the cells along a side of a tile: the larger of the open bound and the landmarks' bounds.
#if defined(WARFIELD_HEURISTIC_INL) == defined(HWY_TARGET_TOGGLE)
#ifdef WARFIELD_HEURISTIC_INL
#undef WARFIELD_HEURISTIC_INL
#else
#define WARFIELD_HEURISTIC_INL
#endif

#include <hwy/cache_control.h>

#include "kernels/cpu/open_bound.hpp"
#include "kernels/cpu/path_solver.hpp"
#include "kernels/cpu/row-inl.hpp"

HWY_BEFORE_NAMESPACE();
namespace wf::cpu::HWY_NAMESPACE {

class Heuristic {
 public:
  Heuristic(const kernels::Field& field, const Destination& target)
      : target_(target), open_bound_(field, target.cell, target.least_cost) {}

  /// Lower bounds on the cost to the target. None exceeds `kMaxDistance`.
  [[nodiscard]] HWY_INLINE Row<Distance> along(Cell tile, int side) const {
    const Cell first = Tiles::corner(Tiles::start_of_side(tile, side));
    const Cell offset = first - target_.cell;
    Signed best = open_cost(abs(Signed::iota(side % 2 == 0 ? offset.y : offset.x)),
                            kernels::abs(side % 2 == 0 ? offset.x : offset.y));
    if (HWY_UNLIKELY(!open_bound_.exits().empty())) {
      best = bit_cast<std::int32_t>(through_shortcuts(bit_cast<Distance>(best), first, side % 2 == 0));
    }
    const ActiveLandmarks& active = target_.active_landmarks;
    for (int i = 0; i < active.count; ++i) {
      const Signed there = Signed::load(active.table.of(tile, side)[active.landmark[i]].data());
      best = lane_max(best, abs(there - Signed::splat(active.at_target[i])));
    }
    return bit_cast<Distance>(best);
  }

  /// The same from one landmark alone, for the cells that are nearer to it than the target is; 0 for the others.
  [[nodiscard]] HWY_INLINE Row<Distance> from_behind(Cell tile, int side) const {
    const ActiveLandmarks& active = target_.active_landmarks;
    const Signed there = Signed::load(active.table.of(tile, side)[active.landmark[ActiveLandmarks::kBehind]].data());
    return bit_cast<Distance>(
        lane_max(Signed::splat(active.at_target[ActiveLandmarks::kBehind]) - there, Signed::splat(0)));
  }

  HWY_INLINE void prefetch(Cell tile) const {
    const ActiveLandmarks& active = target_.active_landmarks;
    for (int i = 0; i < active.count; ++i) {
      WARFIELD_UNROLL for (int side = 0; side < 4; ++side) {
        hwy::Prefetch(active.table.of(tile, side) + active.landmark[i]);
      }
    }
  }

 private:
  using Signed = Row<std::int32_t>;

  /// The open bound for cells that lie these many columns and rows away.
  [[nodiscard]] HWY_INLINE Signed open_cost(const Signed& along, int across) const {
    return lane_max(along, Signed::splat(across)) * Signed::splat(open_bound_.longer()) +
           lane_min(along, Signed::splat(across)) * Signed::splat(open_bound_.shorter());
  }

  /// The lesser of `bound` and the open bounds from the shortcuts' exits, for the side that starts at `first`.
  [[nodiscard]] HWY_NOINLINE Row<Distance> through_shortcuts(Row<Distance> bound, Cell first, bool vertical) const {
    const Signed places = Signed::iota(vertical ? first.y : first.x);
    for (const OpenBound::Origin& exit : open_bound_.exits()) {
      const Signed before = Signed::splat(vertical ? exit.cells.first.y : exit.cells.first.x) - places;
      const Signed after = places - Signed::splat(vertical ? exit.cells.last.y : exit.cells.last.x);
      const Cell gap = exit.cells.gap_to({first, first});
      const Signed onward = open_cost(lane_max(lane_max(before, after), Signed::splat(0)), vertical ? gap.x : gap.y);
      bound = lane_min(bound, bit_cast<Distance>(onward) + Row<Distance>::splat(exit.cost));
    }
    return bound;
  }

  const Destination& target_;
  OpenBound open_bound_;
};

}  // namespace wf::cpu::HWY_NAMESPACE
HWY_AFTER_NAMESPACE();

#endif
