#include "host/paths/search_job.hpp"

#include <algorithm>

#include "host/paths/lines.hpp"

namespace wf::detail {

std::list<Workspace> WorkspacePool::acquire(const SnapshotState& snapshot) {
  std::list<Workspace> borrowed;
  if (const std::lock_guard lock(mutex_); !idle_.empty()) borrowed.splice(borrowed.begin(), idle_, idle_.begin());
  borrowed.remove_if([&](const Workspace& old) { return old.device != snapshot.device; });
  if (borrowed.empty()) borrowed.push_back({snapshot.device});
  return borrowed;
}

void WorkspacePool::release(std::list<Workspace>& borrowed) {
  if (borrowed.empty()) return;
  const std::lock_guard lock(mutex_);
  idle_.splice(idle_.begin(), borrowed);
}

void FinderState::use(std::shared_ptr<const SnapshotState> costs) {
  snapshot = std::move(costs);
  landmarks.follow(*snapshot);
}

void check_query(const SnapshotState& costs, Cell from, std::span<const Cell> goals, const PathOptions& options) {
  const Size map = costs.costs.size();
  checked_cell(from, map, "the start");
  check_count(goals.size(), "goals");
  for (const Cell goal : goals) {
    checked_cell(goal, map, "the goal");
    if (options.footprint) check_footprint(goal, *options.footprint, map);
  }
  costs.check_unit_size(options.unit_size);
  check_range("within", options.within, 0, kMaxReach);
  check_range("the tolerance", options.tolerance, 0, kMaxTolerance);
}

SearchJob::SearchJob(FinderState finder, Cell from, std::span<const Cell> goals, const PathOptions& options, Path path)
    : finder_(std::move(finder)),
      snapshot_(finder_.snapshot->for_unit(options.unit_size)),
      start_{from, snapshot_.least_cost, options.tolerance},
      smooth_(options.smooth),
      path_(std::move(path)) {
  path_.cost = kNoDistance;
  path_.cells.clear();
  path_.links.clear();
  path_.status = collect_goals(goals, options);
  const cpu::Landmarks* landmarks = finder_.landmarks.valid();
  if (!done() && landmarks != nullptr)
    start_.active_landmarks = landmarks->select(borrowed_.front().goals.front().cell, from);
}

PathStatus SearchJob::collect_goals(std::span<const Cell> goals, const PathOptions& options) {
  const kernels::View<const Cost> costs = snapshot_.costs.view();
  if (costs[start_.cell] == kWall) return PathStatus::start_blocked;
  const Regions& regions = *snapshot_.regions();
  const std::uint32_t own_region = regions.region_of(start_.cell);
  std::span<const std::uint32_t> reached(&own_region, 1);
  if (!regions.exits().empty()) {
    regions.reached_from(start_.cell, workspace().reached_regions);
    reached = workspace().reached_regions;
  }

  bool any_open = false;
  const auto add = [&](Cell goal) {
    any_open = any_open || costs[goal] != kWall;
    if (std::ranges::binary_search(reached, regions.region_of(goal))) workspace().goals.push_back({goal});
  };
  const kernels::Window shape = goal_shape(options.footprint, snapshot_.setting.unit_size);
  if (options.within == 0 && !options.footprint) {
    std::ranges::for_each(goals, add);
  } else {
    for (const GoalCells::Run& run : workspace().goal_cells.within(goals, shape, options.within, costs.size)) {
      for (int x = run.first; x < run.end; ++x) add({x, run.y});
    }
  }
  if (!borrowed_.empty() && !workspace().goals.empty()) return PathStatus::found;
  if (options.nearest && !goals.empty()) {
    find_closest(regions, reached, goals, shape, workspace().goals);
    return PathStatus::partial;
  }
  finder_.pool->release(borrowed_);
  return any_open || goals.empty() ? PathStatus::unreachable : PathStatus::goal_blocked;
}

Workspace& SearchJob::workspace() {
  if (borrowed_.empty()) {
    borrowed_ = finder_.pool->acquire(snapshot_);
    borrowed_.front().goals.clear();
  }
  return borrowed_.front();
}

bool SearchJob::advance(std::size_t max_visits) {
  if (done()) return true;
  Workspace& workspace = this->workspace();
  try {
    if (!std::exchange(begun_, true)) workspace.solver.begin({snapshot_.field(workspace.goals), start_});
    if (!workspace.solver.advance(max_visits)) return false;
    trace_path();
  } catch (...) {
    // The solver may have lost a tile, so the next call starts again.
    path_.cells.clear();
    path_.links.clear();
    begun_ = false;
    throw;
  }
  finder_.pool->release(borrowed_);
  return true;
}

void SearchJob::trace_path() {
  cpu::PathSolver& solver = workspace().solver;
  const kernels::Field ground = snapshot_.field();
  path_.cost = solver.target_distance();
  if (path_.cost == kNoDistance) {
    path_.status = PathStatus::too_far;
    return;
  }
  // The path is made of walks, with a link between each two. With a tolerance, it may cost less than the search found.
  Distance walked = 0;
  for (Cell at = start_.cell;; at = path_.links.back().to) {
    const std::size_t first = path_.cells.size();
    solver.walk_from(at, path_.cells);
    at = path_.cells.back();
    const std::span<Cell> walk = std::span(path_.cells).subspan(first);
    if (start_.tolerance > 0) walked += cost_of_steps(ground.costs, walk);
    if (smooth_) path_.cells.resize(first + smooth(ground, walk));
    if (solver.distance_at(at) == 0) break;
    const kernels::Arc& arc = link_down(at);
    walked += arc.cost;
    path_.links.push_back({arc.link, at, arc.to});
  }
  if (start_.tolerance > 0) path_.cost = walked;
}

const kernels::Arc& SearchJob::link_down(Cell from) {
  cpu::PathSolver& solver = workspace().solver;
  const kernels::Links links = snapshot_.field().links;
  return *std::ranges::find_if(links.by_start.subspan(links.first_from(from)), [&](const kernels::Arc& arc) {
    return kernels::distance_across(arc, solver.distance_at(arc.to)) <= solver.distance_at(from);
  });
}

}  // namespace wf::detail
