#pragma once

#include <memory>
#include <span>
#include <string>
#include <vector>

#include "warfield/costs.hpp"

namespace wf {

namespace detail {
struct FinderState;
class SearchJob;
}  // namespace detail

enum class PathStatus {
  found,
  partial,        ///< With `PathOptions::nearest`: it ends as near to the goal as it can.
  unreachable,    ///< Walls part the two cells.
  start_blocked,  ///< The start is a wall, whatever the goal is.
  goal_blocked,
  too_far,  ///< There is a way, but it costs more than `kMaxDistance`.
};

/// The enumerator's name: "found", "start_blocked", ...
WARFIELD_API std::string to_string(PathStatus status);

struct Path {
  PathStatus status = PathStatus::unreachable;
  Distance cost = kNoDistance;
  std::vector<Cell> cells{};  ///< From the start to the goal, both included; empty if there is no path.

  friend bool operator==(const Path&, const Path&) = default;
};

struct PathOptions {
  /// The side of the unit's square, in cells; 1 to 16. Cells name its top left corner, and it pays the dearest under
  /// it.
  int unit_size = 1;
  /// End on any cell within so many of the goal in a straight line, which may then be a wall; 0 to 255.
  int within = 0;
  /// If the goal is out of reach, end on the reachable cell that is closest to it in a straight line.
  bool nearest = false;
  /// Keep only corners, joined by straight lines. A line touches no wall, and costs no more than the steps that it
  /// replaces, whether it is flown exactly or walked cell by cell. `Path::cost` stays that of the steps.
  bool smooth = false;
};

struct Exposure {
  double total = 0;  ///< The layer summed along the way, by cells walked.
  Influence peak = 0;
};

/// How much of a layer a path goes through, smoothed or not. Waits.
WARFIELD_API Exposure exposure(const Path& path, const Layer& threat);

/// A search that is done a little at a time, from `PathFinder::begin`. It keeps to the costs that it began on.
class WARFIELD_API PathSearch {
 public:
  PathSearch(const PathSearch&) = delete;
  PathSearch& operator=(const PathSearch&) = delete;
  PathSearch(PathSearch&&) noexcept = default;
  PathSearch& operator=(PathSearch&&) noexcept = default;
  ~PathSearch() = default;

  /// Searches about so many more cells, and at least 256. Returns whether it is done.
  bool advance(std::size_t cells);
  /// What `find` would have given. Throws until it is done.
  [[nodiscard]] const Path& path() const;

 private:
  friend struct detail::Access;
  explicit PathSearch(std::shared_ptr<detail::SearchJob> state) : state_(std::move(state)) {}
  std::shared_ptr<detail::SearchJob> state_;
};

struct PathQuery {
  Cell from;
  Cell to;
};

/// A* on the host. A path is optimal, and is the one that following the goal's flow field would give.
/// "No path" is a status; a cell off the map is an error.
class WARFIELD_API PathFinder {
 public:
  explicit PathFinder(const CostSnapshot& costs);
  PathFinder(const PathFinder&) = delete;
  PathFinder& operator=(const PathFinder&) = delete;
  PathFinder(PathFinder&&) noexcept = default;
  PathFinder& operator=(PathFinder&&) noexcept = default;
  ~PathFinder() = default;

  /// Moves on to newer costs, keeping the working memory. Not beside a `find`.
  void use(const CostSnapshot& costs);

  /// Makes searches several times faster on the map's largest region, and changes no path. Each landmark, 0 to 64,
  /// takes the time of a distance field and 0.57 bytes a cell. They serve for these costs and for all later ones that
  /// are nowhere lower, which `use` checks cell by cell. Not beside a `find`.
  void prepare(int landmarks = 32);
  /// Whether it has landmarks that serve for the present costs.
  [[nodiscard]] bool prepared() const;

  /// The form with `out` reuses its memory.
  [[nodiscard]] Path find(Cell from, Cell to, const PathOptions& options = {}) const;
  void find(Cell from, Cell to, Path& out, const PathOptions& options = {}) const;

  /// To whichever of the goals is cheapest to get to.
  [[nodiscard]] Path find_any(Cell from, std::span<const Cell> goals, const PathOptions& options = {}) const;

  /// A path a query, searched on the threads of the device that made the costs.
  [[nodiscard]] std::vector<Path> find(std::span<const PathQuery> queries, const PathOptions& options = {}) const;
  void find(std::span<const PathQuery> queries, std::span<Path> out, const PathOptions& options = {}) const;

  /// A search with a budget. Until it is done it holds working memory of 4 bytes a cell of the map.
  [[nodiscard]] PathSearch begin(Cell from, Cell to, const PathOptions& options = {}) const;

 private:
  friend struct detail::Access;
  std::shared_ptr<detail::FinderState> state_;
};

}  // namespace wf
