// Union-find over runs. A diagonal step needs both cells beside it open, so runs join only where they share a column.
#include "host/fields/regions.hpp"

#include <algorithm>

namespace wf::detail {

Regions::Regions(const Cost* costs, Size size, std::ptrdiff_t pitch) {
  std::uint32_t above = 0;
  for (int y = 0; y < size.height; ++y) {
    const auto row_start = static_cast<std::uint32_t>(runs_.size());
    row_starts_.push_back(row_start);
    const Cost* row = costs + y * pitch;
    const Cost* row_end = row + size.width;
    for (const Cost* next = row; (next = std::find_if(next, row_end, [](Cost c) { return c != kWall; })) != row_end;) {
      const auto first = static_cast<std::uint16_t>(next - row);
      next = std::find(next, row_end, kWall);
      const auto end = static_cast<std::uint16_t>(next - row);
      const auto run = static_cast<std::uint32_t>(runs_.size());
      runs_.push_back({first, end, run});

      while (above < row_start && runs_[above].end <= first) ++above;
      for (std::uint32_t other = above; other < row_start && runs_[other].first < end; ++other) {
        const std::uint32_t a = root(run);
        const std::uint32_t b = root(other);
        runs_[std::max(a, b)].region = std::min(a, b);
      }
    }
    above = row_start;
  }
  row_starts_.push_back(static_cast<std::uint32_t>(runs_.size()));
  // Links point to earlier runs, whose own links are final by then.
  for (Run& run : runs_) run.region = runs_[run.region].region;
}

std::uint32_t Regions::root(std::uint32_t run) {
  while (runs_[run].region != run) {
    runs_[run].region = runs_[runs_[run].region].region;
    run = runs_[run].region;
  }
  return run;
}

std::span<const Regions::Run> Regions::runs_from(Cell from) const {
  const auto end = runs_.begin() + row_starts_[from.y + 1];
  const auto before = [from](const Run& run) { return run.end <= from.x; };
  return {std::partition_point(runs_.begin() + row_starts_[from.y], end, before), end};
}

std::uint32_t Regions::region_of(Cell at) const {
  const std::span<const Run> runs = runs_from(at);
  return !runs.empty() && runs.front().first <= at.x ? runs.front().region : kNone;
}

void Regions::closest(Cell from, std::span<const Cell> goals, std::vector<Goal>& cells) const {
  const std::uint32_t region = region_of(from);
  const auto rows = static_cast<int>(row_starts_.size()) - 1;
  int least = INT32_MAX;  // The square of the distance.
  const auto try_row = [&](Cell goal, int y) {
    if (y < 0 || y >= rows) return;
    for (const Run& run : runs_from({0, y})) {
      if (run.region != region) continue;
      const Cell offset = Cell{std::clamp<int>(goal.x, run.first, run.end - 1), y} - goal;
      const int square = offset.x * offset.x + offset.y * offset.y;
      if (square < least) cells.clear();
      least = std::min(least, square);
      if (square == least) cells.push_back({goal + offset});
    }
  };
  for (const Cell goal : goals) {
    try_row(goal, goal.y);
    for (int gap = 1; gap < rows && gap * gap <= least; ++gap) {
      try_row(goal, goal.y - gap);
      try_row(goal, goal.y + gap);
    }
  }
}

Regions::Region Regions::largest() const {
  if (runs_.empty()) return {};
  std::vector<std::uint32_t> cells(runs_.size());
  for (const Run& run : runs_) cells[run.region] += run.end - run.first;
  const auto best = static_cast<std::uint32_t>(std::max_element(cells.begin(), cells.end()) - cells.begin());
  const auto row = std::upper_bound(row_starts_.begin(), row_starts_.end(), best) - row_starts_.begin() - 1;
  return {{runs_[best].first, static_cast<int>(row)}, cells[best]};
}

}  // namespace wf::detail
