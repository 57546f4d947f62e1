// A*, tile by tile. The search pops the most promising tile, solves it from its sides, and wakes each neighbour whose
// shared side improved, until no tile can affect the result. A level tile passes distances from side to side, and its
// cells are filled in only if a path turns out to cross it.
#include "kernels/cpu/path_solver.hpp"

#include "kernels/cpu/arc_order.hpp"

#undef HWY_TARGET_INCLUDE
#define HWY_TARGET_INCLUDE "kernels/cpu/path_solver.cpp"
#include <hwy/foreach_target.h>

#include "kernels/cpu/heuristic-inl.hpp"
#include "kernels/cpu/tile_visit-inl.hpp"

HWY_BEFORE_NAMESPACE();
namespace wf::cpu::HWY_NAMESPACE {
namespace {

class SparseSearch {
 public:
  SparseSearch(PathSolver::State& state, bool estimates)
      : state_(state), ground_(state.search.ground), queue_(state.queue), distances_(state.distances) {
    if (estimates && state.search.target) heuristic_.emplace(ground_, *state.search.target);
    set_best(state.best);
  }

  bool advance(std::size_t max_visits) {
    if (queue_.written().empty()) {
      for (const Goal& goal : ground_.goals) {
        if (kernels::seeds(ground_, goal)) lower(goal.cell, goal.start);
      }
    }
    const Cell last_tile = heuristic_ ? Tiles::home_of(state_.search.target->cell) : Cell{-1, -1};
    for (std::size_t visits = 0; visits < max_visits;) {
      const auto visit = queue_.least_priority() <= state_.best ? queue_.pop() : std::nullopt;
      if (!visit) return true;
      // A tie is still visited: it may hold the path that the order of directions prefers.
      if (visit->bound > limit_) continue;
      ++visits;
      queue_.mark_written(visit->tile);
      if (heuristic_) heuristic_->prefetch(visit->tile);
      std::span<const kernels::Arc> arcs;
      if (!ground_.links.by_end.empty()) arcs = arcs_into(ground_.links.by_end, visit->tile);
      if (arcs.empty() && visit->tile != last_tile && cross_if_level(visit->tile, visit->low)) continue;
      solve(*visit);
      for (const kernels::Arc& arc : arcs) lower(arc.from, kernels::offer_of(ground_, arc, at_home(arc.to)));
      if (visit->tile == last_tile) set_best(at_home(state_.search.target->cell));
    }
    return false;
  }

  HWY_NOINLINE void solve(TileQueue::Visit visit) {
    const Cell tile = visit.tile;
    Distance* const cells = cells_of(tile);
    const bool skipped = distances_.skipped(tile);
    if (skipped) distances_.set_skipped(tile, false);
    WARFIELD_UNROLL for (int side = 0; side < 4; ++side) {
      const SparseDistances::Side* known = distances_.side(tile, side);
      if (known == nullptr) continue;
      const auto row = Row<Distance>::load(known->distances.data());
      if (skipped) visit.low = kernels::min(visit.low, reduce_min(row));
      Distance* const first = cells + (side == 0 ? kRow - 1 : side == 1 ? kRow * (kRow - 1) : 0);
      if (side % 2 != 0) {
        lane_min(Row<Distance>::load(first), row).store(first);
      } else {
        WARFIELD_UNROLL for (int y = 0; y < kRow; ++y) first[y * kRow] = kernels::min(first[y * kRow], known->distances[y]);
      }
    }
    const TileVisit inside(ground_, tile, cells, kRow, IgnoreSides{});
    if (!visit.rim_only || !inside.fill_corridors(visit.low)) inside.sweep(visit.low);
    const Rim<Distance> rim(cells, kRow);
    WARFIELD_UNROLL for (int side = 0; side < 4; ++side) publish(tile, side, rim.side[side]);
  }

 private:
  /// No tile whose bound is above the limit could make the best path cheaper by more than the tolerance.
  void set_best(Distance best) {
    state_.best = best;
    const std::uint64_t percent = 100 + (heuristic_ ? state_.search.target->tolerance : 0);
    limit_ = state_.search.limit;
    if (best != kNoDistance) limit_ = kernels::min(limit_, static_cast<Distance>(std::uint64_t{best} * 100 / percent));
  }

  HWY_INLINE Distance* cells_of(Cell tile) {
    if (SparseDistances::Cells* known = distances_.cells(tile)) return known->distances.data();
    Distance* const cells = distances_.add_cells(tile).distances.data();
    auto none = Row<Distance>::opaque_splat(kNoDistance);
    WARFIELD_UNROLL for (int y = 0; y < kRow; ++y) none.store(cells + y * kRow);
    return cells;
  }

  Distance& at_home(Cell cell) {
    const Cell tile = Tiles::home_of(cell);
    const Cell offset = cell - Tiles::corner(tile);
    return cells_of(tile)[offset.y * kRow + offset.x];
  }

  void lower(Cell cell, Distance distance) {
    if (distance == kNoDistance || distance >= at_home(cell)) return;
    queue_.wake_inside(Tiles::home_of(cell), distance);
    at_home(cell) = distance;
  }

  HWY_INLINE bool cross_if_level(Cell tile, Distance base) {
    if (distances_.cells(tile) != nullptr || base > kMaxBase16) return false;
    const Cost cost = level_cost(&ground_.costs[Tiles::corner(tile)], ground_.costs.pitch);
    if (cost == kWall || cost > LevelCrossing::kMaxCost) return false;
    LevelCrossing crossing(LevelSteps(cost, ground_.diagonals));
    WARFIELD_UNROLL for (int side = 0; side < 4; ++side) {
      if (const SparseDistances::Side* known = distances_.side(tile, side))
        crossing.enter(side, above_base(Row<Distance>::load(known->distances.data()), base));
    }
    distances_.set_skipped(tile, true);
    WARFIELD_UNROLL for (int side = 0; side < 4; ++side) publish(tile, side, with_base(crossing.side(side), base));
    return true;
  }

  /// Lowers a side's distances to these, and wakes the tile beyond it if any fell.
  HWY_INLINE void publish(Cell tile, int side, const Row<Distance>& found) {
    SparseDistances::Side* known = distances_.side(tile, side);
    const auto before = known != nullptr ? Row<Distance>::load(known->distances.data()) : Row<Distance>::splat(kNoDistance);
    const auto after = lane_min(before, found);
    if (all_equal(before, after)) return;
    after.store((known != nullptr ? *known : distances_.add_side(tile, side)).distances.data());

    const Cell beyond = tile + step_of(static_cast<Direction>(2 * side));
    if (!queue_.tiles().tiles.contains(beyond)) return;
    const auto unchanged = equal(before, after);
    const Distance low = reduce_min(after | unchanged);
    const Distance bound = heuristic_ ? reduce_min((after + heuristic_->along(tile, side)) | unchanged) : low;
    if (bound <= limit_) queue_.wake(beyond, low, bound, priority_of(low, bound));
  }

  /// Among tiles with the same bound, the one nearer the goal goes first, since it may still improve the others. A
  /// tolerance weights the estimate instead, which draws the search on to the target.
  [[nodiscard]] HWY_INLINE Distance priority_of(Distance low, Distance bound) const {
    const int tolerance = heuristic_ ? state_.search.target->tolerance : 0;
    if (tolerance == 0) return bound - ((bound - low) >> 10);
    return bound + (bound - low) / 100 * tolerance;
  }

  PathSolver::State& state_;
  const kernels::Field& ground_;
  TileQueue& queue_;
  SparseDistances& distances_;
  std::optional<Heuristic> heuristic_;
  Distance limit_ = kMaxDistance;
};

}  // namespace

bool advance_search(PathSolver::State& state, std::size_t max_visits) {
  return SparseSearch(state, true).advance(max_visits);
}

void fill_in_tile(PathSolver::State& state, Cell tile) {
  SparseSearch(state, false).solve({tile, kMaxDistance, 0, false});
}

}  // namespace wf::cpu::HWY_NAMESPACE
HWY_AFTER_NAMESPACE();

#if HWY_ONCE
namespace wf::cpu {
namespace {

bool is_on_rim(Cell cell) { return cell.x % Tiles::kStride == 0 || cell.y % Tiles::kStride == 0; }

}  // namespace

HWY_EXPORT(advance_search);
HWY_EXPORT(fill_in_tile);

PathSolver::PathSolver(const Simd& simd)
    : advance_(simd.pick(HWY_DISPATCH_TABLE(advance_search))), fill_in_(simd.pick(HWY_DISPATCH_TABLE(fill_in_tile))) {}

void PathSolver::begin(const PathProblem& search) {
  state_.search = search;
  state_.best = kNoDistance;
  state_.queue.reset(search.ground.costs.size);
  state_.distances.reset(search.ground.costs.size);
}

const Distance* PathSolver::cells_of(Cell tile) {
  if (state_.distances.skipped(tile)) fill_in_(state_, tile);
  const SparseDistances::Cells* cells = state_.distances.cells(tile);
  return cells != nullptr ? cells->distances.data() : nullptr;
}

Distance PathSolver::distance_at(Cell cell) {
  if (!state_.search.ground.costs.size.contains(cell)) return kNoDistance;
  if (is_on_rim(cell)) return state_.distances.on_rim(cell);
  const Cell tile = Tiles::home_of(cell);
  const Cell offset = cell - Tiles::corner(tile);
  const Distance* cells = cells_of(tile);
  return cells != nullptr ? cells[offset.y * Tiles::kSide + offset.x] : kNoDistance;
}

// Each step is found in views whose cell (0, 0) is the cell that it starts from.
void PathSolver::walk_down(Cell from, std::vector<Cell>& cells) {
  const kernels::Field& ground = state_.search.ground;
  const auto step_from = [&](Cell at, const Distance* here, int pitch) {
    cells.push_back(at);
    return kernels::downhill({&ground.costs[at], {}, ground.costs.pitch}, {here, {}, pitch}, {}, ground.diagonals);
  };
  for (Direction direction = 0; direction < kArrived;) {
    if (is_on_rim(from)) {
      std::array<Distance, 9> around{};
      for (int i = 0; i < 9; ++i) around[i] = distance_at(from + Cell{i % 3 - 1, i / 3 - 1});
      direction = step_from(from, &around[4], 3);
      from = from + step_of(direction);
      continue;
    }
    const Cell corner = Tiles::corner(Tiles::home_of(from));
    const Distance* const tile = cells_of(Tiles::home_of(from));
    constexpr Size kInside{Tiles::kSide - 2, Tiles::kSide - 2};
    for (; direction < kArrived && kInside.contains(from - corner - Cell{1, 1}); from = from + step_of(direction))
      direction = step_from(from, tile + (from.y - corner.y) * Tiles::kSide + (from.x - corner.x), Tiles::kSide);
  }
}

}  // namespace wf::cpu
#endif
