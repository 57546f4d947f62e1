// A* is the tile solver with a target. It searches from the goal, so that the path can be walked downhill from the
// start by the very rule that a flow field follows.
#include <fmt/core.h>

#include <list>
#include <mutex>

#include "host/fields/state.hpp"
#include "kernels/cpu/solver.hpp"
#include "warfield/error.hpp"
#include "warfield/paths.hpp"

namespace wf {
namespace {

/// The working memory of one search. Between searches it holds no distance.
struct Workspace {
  std::shared_ptr<detail::DeviceState> device;
  detail::Plane<Distance> distances;
  cpu::Solver solver{device->simd};
};

PathStatus search(const detail::SnapshotState& snapshot, Workspace& workspace, PathQuery query, Path& out) {
  const kernels::View<const Cost> costs = snapshot.costs.view();
  const kernels::View<Distance> distances = workspace.distances.view();
  const Goal goal{query.to};
  workspace.solver.solve({{costs, {&goal, 1}, distances, {}}, cpu::Target{query.from, snapshot.least_cost}});
  out.cost = distances[query.from];
  if (out.cost != kNoDistance) {
    out.cells.push_back(query.from);
    for (Cell at = query.from; at != query.to; out.cells.push_back(at)) {
      at = at + step_of(kernels::downhill(costs, distances, at));
    }
  }
  workspace.solver.erase(distances);
  return out.cost == kNoDistance ? PathStatus::too_far : PathStatus::found;
}

}  // namespace

struct detail::FinderState {
  std::shared_ptr<const SnapshotState> snapshot;
  std::mutex mutex;
  std::list<Workspace> idle;  ///< A list, so that lending one allocates nothing.

  void check(PathQuery query) const {
    checked_cell(query.from, snapshot->costs.size(), "the start");
    checked_cell(query.to, snapshot->costs.size(), "the goal");
  }

  void find(PathQuery query, Path& out) {
    out.cost = kNoDistance;
    out.cells.clear();
    out.status = status_of(query, out);
  }

 private:
  PathStatus status_of(PathQuery query, Path& out) {
    if (snapshot->costs.view()[query.from] == kWall) return PathStatus::start_blocked;
    if (snapshot->costs.view()[query.to] == kWall) return PathStatus::goal_blocked;
    if (!snapshot->regions->joined(query.from, query.to)) return PathStatus::unreachable;

    // If the search throws, its workspace, which may still hold distances, goes with it.
    std::list<Workspace> lent;
    if (const std::lock_guard lock(mutex); !idle.empty()) lent.splice(lent.begin(), idle, idle.begin());
    if (lent.empty()) lent.push_back({snapshot->device, {snapshot->device->host(), snapshot->costs.size(), 0xFF}});
    const PathStatus status = search(*snapshot, lent.front(), query, out);
    const std::lock_guard lock(mutex);
    idle.splice(idle.begin(), lent);
    return status;
  }
};

std::string to_string(PathStatus status) {
  constexpr const char* kNames[] = {"found", "partial", "unreachable", "start_blocked", "goal_blocked", "too_far"};
  return kNames[static_cast<int>(status)];
}

PathFinder::PathFinder(const CostSnapshot& costs) : state_(std::make_shared<detail::FinderState>()) { use(costs); }

void PathFinder::use(const CostSnapshot& costs) {
  state_->snapshot = detail::Access::state(costs);
  state_->idle.remove_if([&](const Workspace& workspace) {
    return workspace.device != state_->snapshot->device || workspace.distances.size() != costs.size();
  });
}

void PathFinder::find(Cell from, Cell to, Path& out) const {
  state_->check({from, to});
  state_->find({from, to}, out);
}

Path PathFinder::find(Cell from, Cell to) const {
  Path path;
  find(from, to, path);
  return path;
}

void PathFinder::find(std::span<const PathQuery> queries, std::span<Path> out) const {
  if (queries.size() != out.size()) {
    throw Error(fmt::format("there are {} queries, but room for {} paths", queries.size(), out.size()));
  }
  for (const PathQuery& query : queries) state_->check(query);
  state_->snapshot->device->workers.for_each(queries.size(),
                                             [&](std::size_t i, int) { state_->find(queries[i], out[i]); });
}

std::vector<Path> PathFinder::find(std::span<const PathQuery> queries) const {
  std::vector<Path> paths(queries.size());
  find(queries, paths);
  return paths;
}

}  // namespace wf
