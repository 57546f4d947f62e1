#pragma once

#include <memory>
#include <span>
#include <string>
#include <vector>

#include "warfield/costs.hpp"

namespace wf {

namespace detail {
struct FinderState;
}

enum class PathStatus {
  found,
  partial,        ///< Reserved for searches that may end short of the goal; `find` does not give it.
  unreachable,    ///< Walls part the two cells.
  start_blocked,  ///< The start is a wall, whatever the goal is.
  goal_blocked,
  too_far,  ///< There is a way, but it costs more than `kMaxDistance`.
};

/// The enumerator's name: "found", "start_blocked", ...
std::string to_string(PathStatus status);

struct Path {
  PathStatus status = PathStatus::unreachable;
  Distance cost = kNoDistance;
  std::vector<Cell> cells{};  ///< From the start to the goal, both included; empty if there is no path.

  friend bool operator==(const Path&, const Path&) = default;
};

struct PathQuery {
  Cell from;
  Cell to;
};

/// A* on the host. A path is optimal, and is the one that following the goal's flow field would give.
/// "No path" is a status; a cell off the map is an error.
class PathFinder {
 public:
  explicit PathFinder(const CostSnapshot& costs);
  PathFinder(const PathFinder&) = delete;
  PathFinder& operator=(const PathFinder&) = delete;
  PathFinder(PathFinder&&) noexcept = default;
  PathFinder& operator=(PathFinder&&) noexcept = default;
  ~PathFinder() = default;

  /// Moves on to newer costs, keeping the working memory. Not beside a `find`.
  void use(const CostSnapshot& costs);

  /// The form with `out` reuses its memory.
  [[nodiscard]] Path find(Cell from, Cell to) const;
  void find(Cell from, Cell to, Path& out) const;

  /// A path a query, searched on the threads of the device that made the costs.
  [[nodiscard]] std::vector<Path> find(std::span<const PathQuery> queries) const;
  void find(std::span<const PathQuery> queries, std::span<Path> out) const;

 private:
  std::shared_ptr<detail::FinderState> state_;
};

}  // namespace wf
