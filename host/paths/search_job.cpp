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
  check_count(goals.size() * (2 * options.within + 1) * (2 * options.within + 1), "cells round the goals");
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
  const auto add = [this](Cell goal) {
    if (borrowed_.empty()) {
      borrowed_ = finder_.pool->acquire(snapshot_);
      borrowed_.front().goals.clear();
    }
    borrowed_.front().goals.push_back({goal});
  };

  const std::uint32_t region = regions.region_of(start_.cell);
  bool any_open = false;
  for (const Cell goal : goals) {
    const auto window = kernels::Window::around(goal, options.within, costs.size);
    for (int y = window.first.y; y <= window.last.y; ++y) {
      for (int x = window.first.x; x <= window.last.x; ++x) {
        const Cell offset = Cell{x, y} - goal;
        if (offset.x * offset.x + offset.y * offset.y > options.within * options.within || costs[{x, y}] == kWall)
          continue;
        any_open = true;
        if (regions.region_of({x, y}) == region) add({x, y});
      }
    }
  }
  if (!borrowed_.empty()) return PathStatus::found;
  if (goals.empty()) return PathStatus::unreachable;
  if (!options.nearest) return any_open ? PathStatus::unreachable : PathStatus::goal_blocked;
  add(regions.closest(start_.cell, goals));
  return PathStatus::partial;
}

bool SearchJob::advance(std::size_t max_visits) {
  if (done()) return true;
  Workspace& workspace = borrowed_.front();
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
