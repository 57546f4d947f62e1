// Distance fields, tile by tile. The search pops the nearest tile, solves it, and wakes (queues) each
// neighbour whose shared rim cells improved, until no tile can affect the result. A tile may be visited any number of
// times, so the result is exact on any map.
#include "kernels/cpu/solver.hpp"

#include "kernels/cpu/arc_order.hpp"

#undef HWY_TARGET_INCLUDE
#define HWY_TARGET_INCLUDE "kernels/cpu/solver.cpp"
#include <hwy/foreach_target.h>

#include "kernels/cpu/tile_visit-inl.hpp"

HWY_BEFORE_NAMESPACE();
namespace wf::cpu::HWY_NAMESPACE {
namespace {

using kernels::View;

class TileSearch {
 public:
  TileSearch(const Search& search, TileQueue& queue)
      : search_(search), costs_(search.field.costs), distances_(search.field.distances), queue_(queue) {}

  void run() {
    seed();
    while (const auto visit = queue_.pop()) {
      if (settled_ < search_.field.until.size()) note_settled(visit->low);
      if (visit->low > limit_) continue;
      queue_.mark_written(visit->tile);
      solve_tile(*visit);
      if (!search_.field.links.by_end.empty()) offer(arcs_into(search_.field.links.by_end, visit->tile));
    }
  }

 private:
  HWY_INLINE void solve_tile(const TileQueue::Visit& visit) {
    const auto wake_across = [this, at = visit.tile](int side, const auto& improved, Distance base)
                                 HWY_ATTR { wake_across_side(at, side, improved, base); };
    const TileVisit tile(search_.field, visit.tile, &distances_[Tiles::corner(visit.tile)], distances_.pitch,
                         wake_across);
    if (visit.rim_only && tile.fill_corridors(visit.low)) return;
    prefetch(queue_.likely_next());
    tile.sweep(visit.low);
  }

  void seed() {
    queue_.reset(costs_.size);
    if (search_.field.seeded) wake_uneven_tiles();
    if (search_.unsettled) wake_unsettled_tiles(*search_.unsettled);
    for (const Goal& goal : search_.field.goals) {
      if (kernels::seeds(search_.field, goal)) lower(goal.cell, goal.start);
    }
    if (search_.field.seeded || search_.unsettled) offer(search_.field.links.by_end);
  }

  void lower(Cell at, Distance distance) {
    if (distance >= distances_[at]) return;
    queue_.tiles().for_each_holder(at, [&](Cell tile) { queue_.wake_inside(tile, distance); });
    distances_[at] = distance;
  }

  HWY_NOINLINE void offer(std::span<const kernels::Arc> arcs) {
    for (const kernels::Arc& arc : arcs) lower(arc.from, kernels::offer_of(search_.field, arc, distances_[arc.to]));
  }

  /// No distance up to `lowest` can fall any more. Once that holds for all cells of `until`, they set the limit.
  HWY_NOINLINE void note_settled(Distance lowest) {
    const std::span<const Cell> until = search_.field.until;
    for (; settled_ < until.size() && distances_[until[settled_]] <= lowest; ++settled_) {
      furthest_settled_ = kernels::max(furthest_settled_, distances_[until[settled_]]);
    }
    if (settled_ == until.size()) limit_ = kernels::limit_after(search_.field, furthest_settled_);
  }

  void wake_unsettled_tiles(std::span<const Cell> tiles) {
    for (const Cell tile : tiles) {
      auto lowest = Row<Distance>::splat(kNoDistance);
      for (int y = 0; y < kRow; ++y)
        lowest = lane_min(lowest, Row<Distance>::load(&distances_[Tiles::corner(tile) + Cell{0, y}]));
      if (const Distance low = reduce_min(lowest); low != kNoDistance) queue_.wake_inside(tile, low);
    }
  }

  /// A tile whose open cells all hold one distance has nothing to solve.
  void wake_uneven_tiles() {
    constexpr int kPrefetchedTiles = 3;
    const auto walls = Row<Distance>::splat(kWall);
    const auto all_bits = Row<Distance>::splat(kNoDistance);
    for (int index = 0; index < queue_.tiles().count(); ++index) {
      const Cell tile = kernels::cell_at(queue_.tiles().tiles, index);
      if (tile.x + kPrefetchedTiles < queue_.tiles().tiles.width) prefetch(tile + Cell{kPrefetchedTiles, 0});
      auto lowest = all_bits;
      auto highest = all_bits;  // Complemented, so that its minimum gives the highest distance, and walls are ignored.
      for (int y = 0; y < kRow; ++y) {
        const Cell first = Tiles::corner(tile) + Cell{0, y};
        const auto row = Row<Distance>::load(&distances_[first]);
        lowest = lane_min(lowest, row);
        highest = lane_min(highest, (all_bits - row) | equal(Row<Distance>::widen(&costs_[first]), walls));
      }
      const Distance low = reduce_min(lowest);
      if (low < ~reduce_min(highest)) queue_.wake_inside(tile, low);
    }
  }

  HWY_INLINE void prefetch(Cell tile) const {
    prefetch_tile(costs_, tile);
    prefetch_tile(distances_, tile);
  }

  /// Wakes the tiles that share cells with this side.
  template <class T>
  HWY_INLINE void wake_across_side(Cell at, int side, const Row<T>& improved, Distance base) {
    const Cell toward = step_of(static_cast<Direction>(2 * side));
    wake(at + toward, base + reduce_min(improved));
    if (toward.y == 0) return;
    WARFIELD_UNROLL for (const int x : {0, kRow - 1}) {
      if (lanes(improved)[x] != kInfinity<T>) wake(at + Cell{x == 0 ? -1 : 1, toward.y}, base + lanes(improved)[x]);
    }
  }

  HWY_INLINE void wake(Cell tile, Distance low) {
    if (low <= limit_ && queue_.tiles().tiles.contains(tile)) queue_.wake(tile, low, low, low);
  }

  const Search& search_;
  View<const Cost> costs_;
  View<Distance> distances_;
  TileQueue& queue_;
  Distance limit_ = search_.limit;
  std::size_t settled_ = 0;  ///< How many of the field's `until` are known to be exact.
  Distance furthest_settled_ = 0;
};

}  // namespace

void solve_by_tiles(const Search& search, TileQueue& queue) { TileSearch(search, queue).run(); }

}  // namespace wf::cpu::HWY_NAMESPACE
HWY_AFTER_NAMESPACE();

#if HWY_ONCE
namespace wf::cpu {

HWY_EXPORT(solve_by_tiles);

Solver::Solver(const Simd& simd) : solve_(simd.pick(HWY_DISPATCH_TABLE(solve_by_tiles))) {}

void Solver::trim(const kernels::Field& field) const {
  Distance furthest = 0;
  for (const Cell cell : field.until) furthest = std::max(furthest, field.distances[cell]);
  const Distance limit = kernels::limit_after(field, furthest);
  for (const Cell tile : queue_.written()) {
    for (int y = 0; y < Tiles::kSide; ++y) {
      for (Distance& distance : std::span(&field.distances[Tiles::corner(tile) + Cell{0, y}], Tiles::kSide)) {
        distance = distance > limit ? kNoDistance : distance;
      }
    }
  }
}

}  // namespace wf::cpu
#endif
