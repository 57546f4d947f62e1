// Solves a tile whose sides are kept apart from its cells, which lie row after row.
#if defined(WARFIELD_FROM_SIDES_INL) == defined(HWY_TARGET_TOGGLE)
#ifdef WARFIELD_FROM_SIDES_INL
#undef WARFIELD_FROM_SIDES_INL
#else
#define WARFIELD_FROM_SIDES_INL
#endif

#include "kernels/cpu/tile_visit-inl.hpp"

HWY_BEFORE_NAMESPACE();
namespace wf::cpu::HWY_NAMESPACE {

/// The known distances along each side of a tile, in the order of `Direction`. Each side is relaxed along itself.
struct Sides {
  Row<Distance> side[4];
};

HWY_INLINE void clear_cells(Distance* cells) {
  const auto none = Row<Distance>::opaque_splat(kNoDistance);
  WARFIELD_UNROLL for (int y = 0; y < kRow; ++y) none.store(cells + y * kRow);
}

/// Lowers the cells to what the sides give them, and the sides to what the cells do. The arguments are as for
/// `TileVisit`.
inline HWY_NOINLINE void solve_again(const kernels::Field& ground, const TileQueue::Visit& visit, Sides& sides,
                                     Distance* cells) {
  WARFIELD_UNROLL for (int side = 0; side < 4; ++side) {
    Distance* const first = cells + (side == 0 ? kRow - 1 : side == 1 ? kRow * (kRow - 1) : 0);
    if (side % 2 != 0) {
      lane_min(Row<Distance>::load(first), sides.side[side]).store(first);
    } else {
      WARFIELD_UNROLL for (int y = 0; y < kRow; ++y) first[y * kRow] =
          kernels::min(first[y * kRow], lanes(sides.side[side])[y]);
    }
  }
  const TileVisit inside(ground, visit.tile, cells, kRow, IgnoreSides{});
  if (!visit.rim_only || !inside.fill_corridors(visit.low)) inside.sweep(visit.low);
  const Rim<Distance> rim(cells, kRow);
  WARFIELD_UNROLL for (int side = 0; side < 4; ++side) sides.side[side] = rim.side[side];
}

/// Returns false, having changed nothing, if the tile does not suit 16-bit sweeps.
HWY_INLINE bool sweep_from_sides(const kernels::Field& ground, Cell at, Distance base, Sides& sides, Distance* cells) {
  const Cost* costs = &ground.costs[Tiles::corner(at)];
  auto furthest = Row<std::int32_t>::splat(0);
  WARFIELD_UNROLL for (const Row<Distance>& side : sides.side) furthest =
      lane_max(furthest, bit_cast<std::int32_t>(side));
  Tile<U16> tile;
  const CostRange range = load_costs(tile, costs, ground.costs.pitch);
  if (!fits_16_bits(range, furthest, base) || only_corridors(costs, ground.costs.pitch)) return false;

  // The first pass starts from the two sides that it runs between. The other two join in the second.
  const auto none = Row<U16>::splat(kInfinity<U16>);
  Row<U16> ends[4];
  WARFIELD_UNROLL for (int side = 0; side < 4; ++side) ends[side] = above_base(sides.side[side], base);
  const int axis = reduce_min(lane_min(ends[0], ends[2])) <= reduce_min(lane_min(ends[1], ends[3])) ? 0 : 1;
  Row<U16>* const lines[2] = {axis == 0 ? tile.columns : tile.rows, axis == 0 ? tile.rows : tile.columns};
  WARFIELD_UNROLL for (int i = 1; i < kRow - 1; ++i) lines[0][i] = none;
  lines[0][0] = ends[axis + 2];
  lines[0][kRow - 1] = ends[axis];
  const auto turn = [&]() HWY_ATTR {
    transpose(lines[0], lines[1]);
    lines[1][0] = lane_min(lines[1][0], ends[3 - axis]);
    lines[1][kRow - 1] = lane_min(lines[1][kRow - 1], ends[1 - axis]);
  };
  if (const Cost level = range.level(); level != kWall) {
    level_pass(lines[0], {level, ground.diagonals});
    turn();
    level_pass(lines[1], {level, ground.diagonals});
    transpose(lines[1], lines[0]);
  } else {
    StepCosts<U16> steps[2];
    Row<U16> column_costs[kRow];
    transpose(tile.costs, column_costs);
    steps[axis].build(column_costs, ground.diagonals);
    steps[1 - axis].build(tile.costs, ground.diagonals);
    pass(steps[0], lines[0]);
    turn();
    pass(steps[1], lines[1]);
    for (int next = 0;; next ^= 1) {
      transpose(lines[next ^ 1], lines[next]);
      if (!pass(steps[next], lines[next])) break;
    }
  }
  if (!still_fits_16_bits(tile)) return false;

  WARFIELD_ROLLED for (int y = 0; y < kRow; ++y) with_base(tile.rows[y], base).store(cells + y * kRow);
  WARFIELD_UNROLL for (int side = 0; side < 4; ++side) sides.side[side] = with_base(tile.side(side), base);
  return true;
}

/// The same as `solve_again` for cells that hold anything.
inline HWY_NOINLINE void solve_afresh(const kernels::Field& ground, Cell tile, Sides& sides, Distance* cells) {
  const Distance low =
      reduce_min(lane_min(lane_min(sides.side[0], sides.side[1]), lane_min(sides.side[2], sides.side[3])));
  if (sweep_from_sides(ground, tile, low, sides, cells)) return;
  clear_cells(cells);
  solve_again(ground, {tile, low, low, true}, sides, cells);
}

}  // namespace wf::cpu::HWY_NAMESPACE
HWY_AFTER_NAMESPACE();

#endif
