#include "host/fields/goal_cells.hpp"

#include <algorithm>
#include <cmath>
#include <utility>

#include "host/fields/checks.hpp"

namespace wf::detail {

void check_footprint(Cell corner, Size footprint, Size map) {
  check_range("the footprint's width", footprint.width, 1, kMaxFootprint);
  check_range("the footprint's height", footprint.height, 1, kMaxFootprint);
  checked_area({corner, footprint}, map);
}

kernels::Window goal_shape(std::optional<Size> footprint, int unit_size) {
  if (!footprint) return {};
  return {{1 - unit_size, 1 - unit_size}, {footprint->width - 1, footprint->height - 1}};
}

// In each row, the cells round a column's nearest goal cover those round that column's other goals. So a goal gives
// runs only for the rows where it is the nearest, and there are never more runs than cells, however the goals overlap.
std::span<const GoalCells::Run> GoalCells::within(std::span<const Cell> goals, kernels::Window shape, int distance,
                                                  Size map) {
  constexpr const char* kWhat = "cells round the goals";
  by_column_.assign(goals.begin(), goals.end());
  std::ranges::sort(by_column_, {}, [](Cell at) { return std::pair(at.x, at.y); });
  const auto last_row_nearer = [&](Cell upper, Cell lower) {
    return (upper.y + shape.last.y + lower.y + shape.first.y) >> 1;
  };
  runs_.clear();
  for (std::size_t i = 0; i < by_column_.size(); ++i) {
    const Cell goal = by_column_[i];
    const kernels::Window window = placed(shape, goal);
    int top = std::max(window.first.y - distance, 0);
    int bottom = std::min(window.last.y + distance, map.height - 1);
    if (i > 0 && by_column_[i - 1].x == goal.x) top = std::max(top, last_row_nearer(by_column_[i - 1], goal) + 1);
    if (i + 1 < by_column_.size() && by_column_[i + 1].x == goal.x)
      bottom = std::min(bottom, last_row_nearer(goal, by_column_[i + 1]));
    for (int row = top; row <= bottom; ++row) {
      const int gap = window.gap_to({{0, row}, {0, row}}).y;
      const auto half = static_cast<int>(std::sqrt(distance * distance - gap * gap));
      runs_.push_back({row, std::max(window.first.x - half, 0), std::min(window.last.x + half + 1, map.width)});
    }
    check_count(runs_.size(), kWhat);
  }

  std::ranges::sort(runs_, {}, [](const Run& run) { return std::pair(run.y, run.first); });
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

Approach::Approach(const Regions::Run& run, kernels::Window window)
    : cells{run.y, std::clamp(window.first.x, run.first, run.end - 1),
            std::clamp(window.last.x, run.first, run.end - 1) + 1} {
  const Cell gap = window.gap_to({{run.first, run.y}, {run.end - 1, run.y}});
  square = gap.x * gap.x + gap.y * gap.y;
}

void Approach::add_to(std::vector<Goal>& goals) const {
  for (int x = cells.first; x < cells.end; ++x) goals.push_back({{x, cells.y}});
}

void find_closest(const Regions& regions, std::span<const std::uint32_t> among, std::span<const Cell> goals,
                  kernels::Window shape, std::vector<Goal>& cells) {
  const Size map = regions.size();
  int least = INT32_MAX;  // The square of the distance.
  const auto try_row = [&](kernels::Window window, int y) {
    if (y < 0 || y >= map.height) return;
    regions.for_each_run(y, 0, map.width, [&](const Regions::Run& run) {
      if (!among.empty() && !std::ranges::binary_search(among, run.region)) return;
      const Approach approach(run, window);
      if (approach.square < least) cells.clear();
      least = std::min(least, approach.square);
      if (approach.square == least) approach.add_to(cells);
    });
  };
  cells.clear();
  for (const Cell goal : goals) {
    const kernels::Window window = placed(shape, goal);
    for (int y = window.first.y; y <= window.last.y; ++y) try_row(window, y);
    for (int gap = 1; gap < map.height && gap * gap <= least; ++gap) {
      try_row(window, window.first.y - gap);
      try_row(window, window.last.y + gap);
    }
  }
}

}  // namespace wf::detail
