// A*, tile by tile. The search pops the most promising tile, solves it from its sides, and wakes each neighbour whose
// shared side improved, until no tile can affect the result. A level tile passes distances from side to side, and its
// cells are filled in only if a path turns out to cross it.
#include "kernels/cpu/path_solver.hpp"

#include "kernels/cpu/arc_order.hpp"
#include "kernels/cpu/walk_down.hpp"

#undef HWY_TARGET_INCLUDE
#define HWY_TARGET_INCLUDE "kernels/cpu/path_solver.cpp"
#include <hwy/foreach_target.h>

#include "kernels/cpu/heuristic-inl.hpp"
#include "kernels/cpu/landmark_cells-inl.hpp"

HWY_BEFORE_NAMESPACE();
namespace wf::cpu::HWY_NAMESPACE {
namespace {

/// On the cheapest ground, a search of fewer cells has too few ties to pay for a trail.
constexpr std::int32_t kShortestTrail = 64 * kCellDistance;

class SparseSearch {
 public:
  SparseSearch(PathSolver::State& state, bool estimates)
      : state_(state), ground_(state.search.ground), queue_(state.queue), distances_(state.distances) {
    if (estimates && state.search.target) heuristic_.emplace(ground_, *state.search.target);
    update_limit();
  }

  bool advance(std::size_t max_visits) {
    if (queue_.written().empty()) {
      if (heuristic_) lay_trail();
      for (const Goal& goal : ground_.goals) {
        if (kernels::seeds(ground_, goal)) lower(goal.cell, goal.start);
      }
    }
    const Cell last_tile = heuristic_ ? Tiles::home_of(state_.search.target->cell) : Cell{-1, -1};
    for (std::size_t visits = 0; visits < max_visits;) {
      const auto visit = queue_.least_priority() <= state_.best ? queue_.pop() : std::nullopt;
      if (!visit) return true;
      // A tie is still visited: it may hold the path that the order of directions prefers.
      if (visit->bound > limit_ || is_left_to_trail(*visit)) continue;
      ++visits;
      queue_.mark_written(visit->tile);
      if (heuristic_) heuristic_->prefetch(visit->tile);
      prefetch_tile(ground_.costs, queue_.likely_next());
      std::span<const kernels::Arc> arcs;
      if (!ground_.links.by_end.empty()) arcs = arcs_into(ground_.links.by_end, visit->tile);
      if (arcs.empty() && visit->tile != last_tile && cross_if_level(visit->tile, visit->low)) continue;
      solve(*visit);
      for (const kernels::Arc& arc : arcs) lower(arc.from, kernels::offer_of(ground_, arc, at_home(arc.to)));
      if (visit->tile == last_tile) offer(at_home(state_.search.target->cell), 0);
    }
    return false;
  }

  HWY_NOINLINE void solve(TileQueue::Visit visit) {
    const Cell tile = visit.tile;
    Sides sides;
    WARFIELD_UNROLL for (int side = 0; side < 4; ++side) sides.side[side] = known_along(tile, side);
    const bool skipped = distances_.skipped(tile);
    if (skipped) distances_.set_skipped(tile, false);
    if (SparseDistances::Cells* cells = distances_.cells(tile)) {
      for (int side = 0; side < 4 && skipped; ++side) visit.low = kernels::min(visit.low, reduce_min(sides.side[side]));
      solve_again(ground_, visit, sides, cells->distances.data());
    } else {
      solve_afresh(ground_, tile, sides, distances_.add_cells(tile).distances.data());
    }
    WARFIELD_UNROLL for (int side = 0; side < 4; ++side) publish(tile, side, sides.side[side]);
  }

 private:
  [[nodiscard]] HWY_INLINE Row<Distance> known_along(Cell tile, int side) const {
    static constexpr SparseDistances::Side kUnreached = [] {
      SparseDistances::Side none{};
      none.distances.fill(kNoDistance);
      return none;
    }();
    const SparseDistances::Side* known = distances_.side(tile, side);
    return Row<Distance>::load((known != nullptr ? known : &kUnreached)->distances.data());
  }

  [[gnu::flatten]] HWY_NOINLINE void lay_trail() {
    const Destination& target = *state_.search.target;
    const ActiveLandmarks& active = target.active_landmarks;
    const std::int32_t length = active.bound_from_behind;
    if (!ground_.links.by_end.empty() || length < kShortestTrail * target.least_cost) return;
    LandmarkCells landmark(active, ActiveLandmarks::kBehind);
    const auto at_target = static_cast<Distance>(active.at_target[ActiveLandmarks::kBehind]);
    std::vector<Trail::Step>& steps = state_.trail.steps;
    // It goes by today's costs, so it ends where they have risen since the landmark was measured.
    walk_down(ground_, landmark, target.cell, [&](Cell cell, Distance here) HWY_ATTR {
      landmark.lower_ceiling(here);
      if (is_on_rim(cell)) distances_.set_mark(cell, static_cast<std::uint32_t>(steps.size()));
      steps.push_back({cell, at_target - here});
      return at_target - here < static_cast<Distance>(length);
    });
  }

  /// Whether a tile is a tie beyond the junction, through which only the trail's landmark could lead as cheaply.
  [[nodiscard]] HWY_INLINE bool is_left_to_trail(const TileQueue::Visit& visit) const {
    const Trail& trail = state_.trail;
    if (trail.junction == 0 || visit.bound != state_.best ||
        visit.low < state_.best - trail.steps[trail.junction].to_target)
      return false;
    const auto best = Row<Distance>::splat(state_.best);
    for (int side = 0; side < 4; ++side) {
      const auto row = known_along(visit.tile, side);
      const auto ties = and_not(equal(row + heuristic_->along(visit.tile, side), best),
                                equal(row, Row<Distance>::splat(kNoDistance)));
      if (!all_equal(ties & equal(row + heuristic_->from_behind(visit.tile, side), best), ties)) return false;
    }
    return true;
  }

  /// Takes note of a path to the target that joins the trail at that step.
  void offer(Distance cost, std::uint32_t junction) {
    if (cost > kMaxDistance || cost > state_.best || (cost == state_.best && junction < state_.trail.junction)) return;
    state_.best = cost;
    state_.trail.junction = junction;
    update_limit();
  }

  /// No tile whose bound is above the limit could make the best path cheaper by more than the tolerance.
  void update_limit() {
    const Distance best = state_.best;
    const std::uint64_t percent = 100 + (heuristic_ ? state_.search.target->tolerance : 0);
    limit_ = state_.search.limit;
    if (best != kNoDistance) limit_ = kernels::min(limit_, static_cast<Distance>(std::uint64_t{best} * 100 / percent));
  }

  HWY_INLINE Distance* cells_of(Cell tile) {
    if (SparseDistances::Cells* known = distances_.cells(tile)) return known->distances.data();
    Distance* const cells = distances_.add_cells(tile).distances.data();
    clear_cells(cells);
    return cells;
  }

  Distance& at_home(Cell cell) {
    const Cell tile = Tiles::home_of(cell);
    return cells_of(tile)[place_in(tile, cell)];
  }

  void lower(Cell cell, Distance distance) {
    if (distance == kNoDistance || distance >= at_home(cell)) return;
    queue_.wake_inside(Tiles::home_of(cell), distance);
    at_home(cell) = distance;
  }

  HWY_INLINE bool cross_if_level(Cell tile, Distance base) {
    if (distances_.cells(tile) != nullptr || base > kMaxBase16) return false;
    const Cost cost = CostRange(&ground_.costs[Tiles::corner(tile)], ground_.costs.pitch).level();
    if (cost == kWall || cost > LevelCrossing::kMaxCost) return false;
    LevelCrossing crossing(LevelSteps(cost, ground_.diagonals));
    WARFIELD_UNROLL for (int side = 0; side < 4; ++side) {
      if (distances_.side(tile, side) != nullptr) crossing.enter(side, above_base(known_along(tile, side), base));
    }
    distances_.set_skipped(tile, true);
    WARFIELD_UNROLL for (int side = 0; side < 4; ++side) publish(tile, side, with_base(crossing.side(side), base));
    return true;
  }

  /// Lowers a side's distances to these, and wakes the tile beyond it if any fell.
  HWY_INLINE void publish(Cell tile, int side, const Row<Distance>& found) {
    const auto before = known_along(tile, side);
    const auto after = lane_min(before, found);
    if (all_equal(before, after)) return;
    SparseDistances::Side* known = distances_.side(tile, side);
    after.store((known != nullptr ? *known : distances_.add_side(tile, side)).distances.data());

    if (const std::uint32_t mark = distances_.mark(tile, side); mark != 0 && heuristic_) {
      const Trail::Step& step = state_.trail.steps[mark];
      const Distance here = lanes(after)[(side % 2 == 0 ? step.cell.y : step.cell.x) % Tiles::kStride];
      if (here != kNoDistance) offer(here + step.to_target, mark);
    }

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
HWY_EXPORT(advance_search);
HWY_EXPORT(fill_in_tile);

PathSolver::PathSolver(const Simd& simd)
    : advance_(simd.pick(HWY_DISPATCH_TABLE(advance_search))), fill_in_(simd.pick(HWY_DISPATCH_TABLE(fill_in_tile))) {}

void PathSolver::begin(const PathProblem& search) {
  state_.search = search;
  state_.best = kNoDistance;
  state_.trail.clear();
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
  const Distance* cells = cells_of(tile);
  return cells != nullptr ? cells[place_in(tile, cell)] : kNoDistance;
}

void PathSolver::walk_from(Cell from, std::vector<Cell>& cells) {
  if (state_.trail.junction != 0) from = follow_trail(cells);
  walk_down(state_.search.ground, *this, from, [&](Cell cell, Distance /*here*/) {
    cells.push_back(cell);
    return true;
  });
}

// The path leaves the trail early if the search has found as good a step that the order of directions prefers.
Cell PathSolver::follow_trail(std::vector<Cell>& cells) {
  const kernels::Field& ground = state_.search.ground;
  const std::vector<Trail::Step>& steps = state_.trail.steps;
  for (std::uint32_t i = 0; i < state_.trail.junction; ++i) {
    const Cell at = steps[i].cell;
    const Distance here = state_.best - steps[i].to_target;
    const bool searched = distance_at(at) <= here;
    if (searched && state_.search.target->tolerance > 0) return at;
    cells.push_back(at);
    for (Direction direction = 0; searched && at + step_of(direction) != steps[i + 1].cell; ++direction) {
      if (kernels::is_diagonal(direction) && !ground.diagonals) continue;
      const std::uint64_t beyond = distance_at(at + step_of(direction));
      if (beyond + kernels::step_cost(ground.costs, at, direction) == here) return at + step_of(direction);
    }
  }
  return steps[state_.trail.junction].cell;
}

}  // namespace wf::cpu
#endif
