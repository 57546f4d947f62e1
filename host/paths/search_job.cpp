#include "host/paths/search_job.hpp"

#include <algorithm>

#include "host/paths/lines.hpp"

namespace wf::detail {

std::list<Workspace> WorkspacePool::acquire(const SnapshotState& snapshot) {
  std::list<Workspace> borrowed;
  if (const std::lock_guard lock(mutex_); !idle_.empty()) borrowed.splice(borrowed.begin(), idle_, idle_.begin());
  borrowed.remove_if([&](const Workspace& old) {
    return old.device != snapshot.device || old.distances.size() != snapshot.costs.size();
  });
  if (borrowed.empty()) borrowed.push_back({snapshot.device, {snapshot.device->host(), snapshot.costs.size(), 0xFF}});
  return borrowed;
}

void WorkspacePool::release(std::list<Workspace>& borrowed) {
  if (borrowed.empty()) return;
  // A search that threw may have written distances that the solver did not record, so its workspace is discarded.
  if (std::uncaught_exceptions() > 0) return borrowed.clear();
  borrowed.front().solver.erase(borrowed.front().distances.view());
  const std::lock_guard lock(mutex_);
  idle_.splice(idle_.begin(), borrowed);
}

void FinderState::use(std::shared_ptr<const SnapshotState> costs) {
  snapshot = std::move(costs);
  landmarks_valid = prepared_landmarks && snapshot->nowhere_below(*prepared_landmarks->snapshot);
}

void FinderState::prepare(int landmarks) {
  check_range("the number of landmarks", landmarks, 0, kMaxLandmarks);
  std::shared_ptr<const PreparedLandmarks> made;
  if (const auto region = landmarks > 0 ? snapshot->regions().largest() : Regions::Region{}; region.cells > 0) {
    const DeviceState& device = *snapshot->device;
    made = std::make_shared<const PreparedLandmarks>(
        PreparedLandmarks{snapshot, {device.simd, device.host(), snapshot->costs.view(), region.first, landmarks}});
  }
  prepared_landmarks = std::move(made);
  landmarks_valid = prepared_landmarks != nullptr;
}

void check_query(Size map, Cell from, std::span<const Cell> goals, const PathOptions& options) {
  checked_cell(from, map, "the start");
  check_count(goals.size(), "goals");
  for (const Cell goal : goals) checked_cell(goal, map, "the goal");
  check_range("the unit's size", options.unit_size, 1, kMaxUnitSize);
  check_range("within", options.within, 0, kMaxReach);
}

SearchJob::SearchJob(FinderState finder, Cell from, std::span<const Cell> goals, const PathOptions& options, Path path)
    : finder_(std::move(finder)),
      snapshot_(finder_.snapshot->for_unit(options.unit_size)),
      start_{from, snapshot_.least_cost},
      smooth_(options.smooth),
      path_(std::move(path)) {
  path_.cost = kNoDistance;
  path_.cells.clear();
  path_.status = collect_goals(goals, options);
  if (done() || !finder_.landmarks_valid) return;
  start_.active_landmarks = finder_.prepared_landmarks->landmarks.select(borrowed_.front().goals.front().cell, from);
}

PathStatus SearchJob::collect_goals(std::span<const Cell> goals, const PathOptions& options) {
  const kernels::View<const Cost> costs = snapshot_.costs.view();
  if (costs[start_.cell] == kWall) return PathStatus::start_blocked;
  const Regions& regions = snapshot_.regions();
  const std::uint32_t region = regions.region_of(start_.cell);
  bool any_open = false;
  const auto add = [&](Cell goal) {
    any_open = any_open || costs[goal] != kWall;
    if (regions.region_of(goal) == region) workspace().goals.push_back({goal});
  };
  if (options.within == 0) {
    std::ranges::for_each(goals, add);
  } else {
    for (const GoalCells::Run& run : workspace().goal_cells.within(goals, options.within, costs.size)) {
      for (int x = run.first; x < run.end; ++x) add({x, run.y});
    }
  }
  if (!borrowed_.empty() && !workspace().goals.empty()) return PathStatus::found;
  if (options.nearest && !goals.empty()) {
    regions.closest(start_.cell, goals, workspace().goals);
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
    if (!workspace.solver.solve({.field = {snapshot_.costs.view(), workspace.goals, workspace.distances.view(), {}},
                                 .target = start_,
                                 .max_visits = max_visits,
                                 .resumes = std::exchange(begun_, true)})) {
      return false;
    }
    trace_path();
  } catch (...) {
    // The solver may have lost a tile, so the next call starts again.
    workspace.distances.fill_bytes(0xFF);
    path_.cells.clear();
    begun_ = false;
    throw;
  }
  finder_.pool->release(borrowed_);
  return true;
}

void SearchJob::trace_path() {
  const kernels::View<const Cost> costs = snapshot_.costs.view();
  const kernels::View<const Distance> distances = borrowed_.front().distances.view();
  path_.cost = distances[start_.cell];
  if (path_.cost == kNoDistance) {
    path_.status = PathStatus::too_far;
    return;
  }
  path_.cells.push_back(start_.cell);
  for (Cell at = start_.cell; distances[at] != 0; path_.cells.push_back(at))
    at = at + step_of(kernels::downhill(costs, distances, at));
  if (smooth_) smooth(costs, distances, path_.cells);
}

}  // namespace wf::detail
