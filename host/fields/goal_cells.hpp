// The cells that count as reaching a goal, for paths and for fields.
#pragma once

#include <optional>
#include <span>
#include <vector>

#include "host/fields/regions.hpp"

namespace wf::detail {

/// Throws unless each side is 1 to `kMaxFootprint`, and with `corner` it lies wholly on the map.
void check_footprint(Cell corner, Size footprint, Size map);

/// The cells at no distance from a goal, as offsets from it. Without a footprint that is the goal's own cell. With one,
/// it is every place where a unit's square overlaps the footprint.
kernels::Window goal_shape(std::optional<Size> footprint, int unit_size);

inline kernels::Window placed(kernels::Window shape, Cell goal) { return {shape.first + goal, shape.last + goal}; }

/// Lists the cells that lie within a Euclidean distance of any goal, each once. It keeps its memory between calls.
class GoalCells {
 public:
  /// The cells of row `y` from `first` up to `end`.
  struct Run {
    int y;
    int first;
    int end;
  };

  /// The runs are in reading order, and valid until the next call. Throws if they hold over `kMaxCount` cells.
  std::span<const Run> within(std::span<const Cell> goals, kernels::Window shape, int distance, Size map);

 private:
  std::vector<Cell> by_column_;
  std::vector<Run> runs_;
};

/// The cells of a run that are closest to a window, and the square of their distance.
struct Approach {
  Approach(const Regions::Run& run, kernels::Window window);
  void add_to(std::vector<Goal>& goals) const;

  int square = 0;
  GoalCells::Run cells;
};

/// Replaces `cells` with the open cells that are closest to any goal in a straight line; there are several if they tie.
/// Only those of the sorted labels `among` count, or all if it is empty.
void find_closest(const Regions& regions, std::span<const std::uint32_t> among, std::span<const Cell> goals,
                  kernels::Window shape, std::vector<Goal>& cells);

}  // namespace wf::detail
