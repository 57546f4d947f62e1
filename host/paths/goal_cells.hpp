#pragma once

#include <span>
#include <vector>

#include "warfield/types.hpp"

namespace wf::detail {

/// Lists the cells that lie within a Euclidean distance of any goal, each once. It keeps its memory between calls.
class GoalCells {
 public:
  /// The cells of row `y` from `first` up to `end`.
  struct Run {
    int y;
    int first;
    int end;

    friend auto operator<=>(const Run&, const Run&) = default;
  };

  /// The runs are in reading order, and valid until the next call. Throws if they hold over `kMaxCount` cells.
  std::span<const Run> within(std::span<const Cell> goals, int distance, Size map);

 private:
  std::vector<Cell> by_column_;
  std::vector<Run> runs_;
};

}  // namespace wf::detail
