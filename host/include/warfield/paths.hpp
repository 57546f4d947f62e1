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
  unreachable,    ///< Walls separate the two cells.
  start_blocked,  ///< The start is a wall, whatever the goal is.
  goal_blocked,
  too_far,  ///< A path exists, but costs more than `kMaxDistance`.
};

/// The enumerator's name: "found", "start_blocked", ...
WARFIELD_API std::string to_string(PathStatus status);

struct Path {
  PathStatus status = PathStatus::unreachable;
  Distance cost = kNoDistance;
  std::vector<Cell> cells{};      ///< From the start to the goal, both included; empty if there is no path.
  std::vector<Crossing> links{};  ///< Those that it takes, in order. Both ends of each are in `cells`, side by side.

  friend bool operator==(const Path&, const Path&) = default;
};

inline constexpr int kMaxTolerance = 100;

struct PathOptions {
  /// The side of the unit's square, in cells; 1 to 16. A path lists the square's top left cell, and the unit pays the
  /// highest cost under the square. On the costs of a larger `Mover`, leave it at 1.
  int unit_size = 1;
  /// End on any cell within this Euclidean distance of the goal, which may then be a wall; 0 to 255 cells.
  int within = 0;
  /// If the goal is out of reach, end on the reachable cell that is closest to it in a straight line. Of
  /// equally close cells it is the cheapest to reach.
  bool nearest = false;
  /// Keep only corners, joined by straight lines. A line touches no wall, and costs no more than the steps that it
  /// replaces, whether it is flown exactly or walked cell by cell. `Path::cost` stays that of the steps.
  bool smooth = false;
  /// Makes the goal the top left cell of a rectangle of this size, such as a building; 1 to 255 cells each way.
  /// `within` and `nearest` then measure from the unit's square to that rectangle.
  std::optional<Size> footprint{};
  /// Accept a path that costs up to this percentage more than the cheapest, which is found sooner; 0 to 100. The path
  /// then depends on the finder's landmarks too.
  int tolerance = 0;
};

struct Exposure {
  double total = 0;  ///< The layer summed along the path, weighted by cells walked.
  Influence peak = 0;
};

/// How much of a layer a path goes through, smoothed or not. A link passes no cell on its way. Blocks until the device
/// is done.
WARFIELD_API Exposure exposure(const Path& path, const Layer& threat);

/// A time-sliced search, made by `PathFinder::begin`. It keeps using the costs that it began on.
class WARFIELD_API PathSearch {
 public:
  PathSearch(const PathSearch&) = delete;
  PathSearch& operator=(const PathSearch&) = delete;
  PathSearch(PathSearch&&) noexcept = default;
  PathSearch& operator=(PathSearch&&) noexcept = default;
  ~PathSearch() = default;

  /// Searches about this many more cells, and at least 256. Returns whether it is done.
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

/// A* on the host. With no tolerance a path is optimal, and is the one that following the goal's flow field would give.
/// "No path" is a status; a cell off the map is an error.
class WARFIELD_API PathFinder {
 public:
  explicit PathFinder(const CostSnapshot& costs);
  PathFinder(const PathFinder&) = delete;
  PathFinder& operator=(const PathFinder&) = delete;
  PathFinder(PathFinder&&) noexcept = default;
  PathFinder& operator=(PathFinder&&) noexcept = default;
  ~PathFinder() = default;

  /// Switches to newer costs, keeping the working memory and mending the landmarks. Not thread-safe: no search may be
  /// running.
  void use(const CostSnapshot& costs);

  /// Makes searches several times faster on the map's largest region, and changes no path. Each landmark, 0 to 64,
  /// takes the time of a distance field and 0.57 bytes per cell. They follow new costs, walls and links, unless costs
  /// have fallen on a large part of the map. Not thread-safe: no search may be running.
  void prepare(int landmarks = 32);
  /// Whether it has landmarks that are valid for the current costs.
  [[nodiscard]] bool prepared() const;

  /// The form with `out` reuses its memory.
  [[nodiscard]] Path find(Cell from, Cell to, const PathOptions& options = {}) const;
  void find(Cell from, Cell to, Path& out, const PathOptions& options = {}) const;

  /// Finds the path to whichever goal is cheapest to reach.
  [[nodiscard]] Path find_any(Cell from, std::span<const Cell> goals, const PathOptions& options = {}) const;

  /// Finds one path per query, on the threads of the device that made the costs.
  [[nodiscard]] std::vector<Path> find(std::span<const PathQuery> queries, const PathOptions& options = {}) const;
  void find(std::span<const PathQuery> queries, std::span<Path> out, const PathOptions& options = {}) const;

  /// Starts a time-sliced search. Until it is done it holds about 5 bytes for each cell that it has searched.
  [[nodiscard]] PathSearch begin(Cell from, Cell to, const PathOptions& options = {}) const;

 private:
  friend struct detail::Access;
  std::shared_ptr<detail::FinderState> state_;
};

}  // namespace wf
