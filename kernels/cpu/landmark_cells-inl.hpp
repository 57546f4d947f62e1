// One landmark's distances inside tiles, which are solved from the rims that it keeps as a walk downhill needs them.
#if defined(WARFIELD_LANDMARK_CELLS_INL) == defined(HWY_TARGET_TOGGLE)
#ifdef WARFIELD_LANDMARK_CELLS_INL
#undef WARFIELD_LANDMARK_CELLS_INL
#else
#define WARFIELD_LANDMARK_CELLS_INL
#endif

#include <hwy/cache_control.h>

#include "kernels/cpu/from_sides-inl.hpp"
#include "kernels/cpu/landmarks.hpp"

HWY_BEFORE_NAMESPACE();
namespace wf::cpu::HWY_NAMESPACE {

class LandmarkCells {
 public:
  LandmarkCells(const ActiveLandmarks& active, int which)
      : table_(active.table),
        landmark_(active.landmark[which]),
        ground_{.costs = active.costs, .goals = {}, .distances = {}, .directions = {}, .diagonals = active.diagonals},
        ceiling_(static_cast<Distance>(active.at_target[which])) {}

  /// Distances above this are no longer needed, and may be left too high.
  void lower_ceiling(Distance ceiling) { ceiling_ = ceiling; }

  /// Row by row. They last until a tile that does not touch this one is asked for.
  const Distance* cells_of(Cell tile) {
    Solved& solved = solved_[tile.x % 2 + tile.y % 2 * 2];
    if (solved.tile != tile) solve(tile, solved);
    return solved.cells;
  }

  Distance distance_at(Cell cell) {
    if (!ground_.costs.size.contains(cell)) return kNoDistance;
    return cells_of(Tiles::home_of(cell))[place_in(Tiles::home_of(cell), cell)];
  }

 private:
  struct Solved {
    alignas(64) Distance cells[kRow * kRow];
    Cell tile{-1, -1};
  };

  HWY_NOINLINE void solve(Cell tile, Solved& solved) const {
    solved.tile = tile;
    const auto ceiling = Row<std::int32_t>::splat(static_cast<std::int32_t>(ceiling_));
    Sides sides;
    std::uint64_t lowest = UINT64_MAX;  // With its side in the last two bits.
    WARFIELD_UNROLL for (int side = 0; side < 4; ++side) {
      const auto known = Row<std::int32_t>::load(table_.of(tile, side)[landmark_].data());
      sides.side[side] = bit_cast<Distance>(known | greater(known, ceiling));
      lowest = std::min(lowest, std::uint64_t{reduce_min(sides.side[side])} * 4 + side);
    }
    prefetch(tile + step_of(static_cast<Direction>(lowest % 4 * 2)));
    solve_afresh(ground_, tile, sides, solved.cells);
  }

  HWY_INLINE void prefetch(Cell tile) const {
    if (!tiles_.tiles.contains(tile)) return;
    WARFIELD_UNROLL for (int side = 0; side < 4; ++side) hwy::Prefetch(table_.of(tile, side) + landmark_);
    prefetch_tile(ground_.costs, tile);
  }

  EdgeTable table_;
  int landmark_;
  kernels::Field ground_;
  Tiles tiles_ = Tiles::of(ground_.costs.size);
  Distance ceiling_;
  Solved solved_[4];
};

}  // namespace wf::cpu::HWY_NAMESPACE
HWY_AFTER_NAMESPACE();

#endif
