#pragma once

#include <optional>

#include "kernels/cpu/landmarks.hpp"
#include "kernels/cpu/sparse_distances.hpp"
#include "kernels/cpu/trail.hpp"
#include "kernels/rules/field.hpp"

namespace wf::cpu {

/// The only cell whose distance a search needs. With one, the search is A*.
struct Destination {
  Cell cell;
  Cost least_cost = kOpenGround;  ///< No open cell of the map costs less.
  int tolerance = 0;              ///< Its distance may be too high by this percentage.
  ActiveLandmarks active_landmarks{};
};

struct PathProblem {
  kernels::Field ground;  ///< Its costs, goals, links and diagonals are used.
  std::optional<Destination> target{};
  Distance limit = kMaxDistance;  ///< Distances above this may be left too high.
};

/// Finds distances tile by tile, on one thread, and keeps only those that it comes to. No distance is ever too low, and
/// each has a step or a link that leads down from it. With a target and no tolerance, those that its
/// path depends on are exact.
class PathSolver {
 public:
  /// What the code for each instruction set works on.
  struct State {
    PathProblem search;
    TileQueue queue;
    SparseDistances distances;
    Trail trail;
    Distance best = kNoDistance;  ///< The target's distance so far.
  };

  explicit PathSolver(const Simd& simd);

  /// What the search refers to must stay until its results have been read.
  void begin(const PathProblem& search);
  /// Visits at most that many tiles, and returns whether the search is done.
  bool advance(std::size_t max_visits = SIZE_MAX) { return advance_(state_, max_visits); }

  // The rest are for a search that is done.

  /// The tiles that hold all distances up to the limit.
  [[nodiscard]] std::span<const Cell> touched() const { return state_.queue.written(); }
  [[nodiscard]] const SparseDistances& distances() const { return state_.distances; }
  /// The distances of a tile's cells, row by row; null unless it is `touched`.
  [[nodiscard]] const Distance* cells_of(Cell tile);
  /// The cell may be off the map.
  [[nodiscard]] Distance distance_at(Cell cell);
  [[nodiscard]] Distance target_distance() const { return state_.best; }
  /// Appends the cells from the target or the end of a link, down to a goal or the start of a link.
  void walk_from(Cell from, std::vector<Cell>& cells);

 private:
  /// Appends the part of the trail that the path takes, and returns the cell after that.
  Cell follow_trail(std::vector<Cell>& cells);

  bool (*advance_)(State&, std::size_t);
  void (*fill_in_)(State&, Cell);
  State state_;
};

}  // namespace wf::cpu
