// In each row, the disc of a column's nearest goal covers the discs of that column's other goals. So a goal gives runs
// only for the rows where it is the nearest, and there are never more runs than cells, however the discs overlap.
#include "host/paths/goal_cells.hpp"

#include <algorithm>
#include <cmath>
#include <utility>

#include "host/fields/checks.hpp"

namespace wf::detail {

std::span<const GoalCells::Run> GoalCells::within(std::span<const Cell> goals, int distance, Size map) {
  constexpr const char* kWhat = "cells round the goals";
  by_column_.assign(goals.begin(), goals.end());
  std::ranges::sort(by_column_, {}, [](Cell at) { return std::pair(at.x, at.y); });
  runs_.clear();
  for (std::size_t i = 0; i < by_column_.size(); ++i) {
    const auto [x, y] = by_column_[i];
    int top = std::max(y - distance, 0);
    int bottom = std::min(y + distance, map.height - 1);
    if (i > 0 && by_column_[i - 1].x == x) top = std::max(top, (by_column_[i - 1].y + y) / 2 + 1);
    if (i + 1 < by_column_.size() && by_column_[i + 1].x == x) bottom = std::min(bottom, (y + by_column_[i + 1].y) / 2);
    for (int row = top; row <= bottom; ++row) {
      const auto half = static_cast<int>(std::sqrt(distance * distance - (row - y) * (row - y)));
      runs_.push_back({row, std::max(x - half, 0), std::min(x + half + 1, map.width)});
    }
    check_count(runs_.size(), kWhat);
  }

  std::ranges::sort(runs_);
  std::size_t merged = 0;
  for (const Run& run : runs_) {
    if (merged > 0 && runs_[merged - 1].y == run.y && runs_[merged - 1].end >= run.first) {
      runs_[merged - 1].end = std::max(runs_[merged - 1].end, run.end);
    } else {
      runs_[merged++] = run;
    }
  }
  runs_.resize(merged);
  std::size_t cells = 0;
  for (const Run& run : runs_) cells += run.end - run.first;
  check_count(cells, kWhat);
  return runs_;
}

}  // namespace wf::detail
