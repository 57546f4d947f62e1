// A* searches from the goals, so that the path can be walked downhill from the
// start by the very rule that a flow field follows.
#pragma once

#include <list>

#include "host/fields/goal_cells.hpp"
#include "host/paths/finder_landmarks.hpp"
#include "kernels/cpu/path_solver.hpp"
#include "warfield/paths.hpp"

namespace wf::detail {

/// The working memory of one search.
struct Workspace {
  std::shared_ptr<DeviceState> device;
  cpu::PathSolver solver{device->simd};
  std::vector<Goal> goals{};
  GoalCells goal_cells{};
  std::vector<std::uint32_t> reached_regions{};
};

/// A thread-safe pool of workspaces. Each is handed out as a one-element list, so that reusing it allocates nothing.
class WorkspacePool {
 public:
  std::list<Workspace> acquire(const SnapshotState& snapshot);
  void release(std::list<Workspace>& borrowed);

 private:
  std::mutex mutex_;
  std::list<Workspace> idle_;
};

struct FinderState {
  void use(std::shared_ptr<const SnapshotState> costs);

  std::shared_ptr<const SnapshotState> snapshot;
  std::shared_ptr<WorkspacePool> pool = std::make_shared<WorkspacePool>();
  FinderLandmarks landmarks{};
};

/// Throws for a cell off the map or a bad option.
void check_query(const SnapshotState& costs, Cell from, std::span<const Cell> goals, const PathOptions& options);

/// One search. Its query must have passed `check_query`.
class SearchJob {
 public:
  /// The memory of `path` is reused for the result.
  SearchJob(FinderState finder, Cell from, std::span<const Cell> goals, const PathOptions& options, Path path = {});
  SearchJob(const SearchJob&) = delete;
  SearchJob& operator=(const SearchJob&) = delete;
  ~SearchJob() { finder_.pool->release(borrowed_); }

  /// Visits at most `max_visits` tiles, and returns whether the search is done.
  bool advance(std::size_t max_visits);
  [[nodiscard]] bool done() const { return borrowed_.empty(); }
  Path& path() { return path_; }

 private:
  /// Lists the cells to search from, and returns the status that the search will give, or the reason not to search.
  PathStatus collect_goals(std::span<const Cell> goals, const PathOptions& options);
  /// Borrows one on the first call, so that a query that needs no search needs no memory.
  Workspace& workspace();
  void trace_path();
  /// The oldest link that leads down from a cell where no step does.
  const kernels::Arc& link_down(Cell from);

  FinderState finder_;
  const SnapshotState& snapshot_;
  cpu::Destination start_;
  bool smooth_;
  bool begun_ = false;
  Path path_;
  std::list<Workspace> borrowed_;
};

}  // namespace wf::detail
