// An obstacle is a set of walls that touch, if only at corners. Two obstacles are of one cluster if the gap between
// them is small beside the size of each, as between the pieces of a wall with doors. A cluster is clutter unless it
// holds the map's edge or encloses room for a zone, as a lone house does. The test compares sizes with gaps, so it
// suits a map of any scale.
#include "host/zones/clutter.hpp"

#include "host/fields/disjoint_sets.hpp"
#include "host/fields/regions.hpp"
#include "host/zones/bounds.hpp"
#include "kernels/rules/step.hpp"

namespace wf::detail {
namespace {

/// A gap that joins a cluster is at most 1.25 times the longer side of the smaller obstacle. In 70ths.
constexpr int kClusterGap = kernels::kStraight * 5 / 4;

using Run = Regions::Run;

class Obstacles {
 public:
  explicit Obstacles(const WallMask& mask);

  /// Opens the walls of the obstacles that fit in a square of that side.
  void remove_up_to(int side, WallMask& mask);
  void join_clusters(const WallMask& mask);
  void remove_free_clusters(int min_area, WallMask& mask);

 private:
  static constexpr std::uint32_t kEdge = 0;  ///< The obstacle with the mask's first cell.

  std::vector<Run> runs_;  ///< Of walls, row by row. A run's `region` is its obstacle.
  std::vector<int> sides_;
  std::vector<std::uint32_t> clusters_;
};

void open_run(WallMask& mask, const Run& run) {
  std::fill(mask.view().row(run.y) + run.first, mask.view().row(run.y) + run.end, kOpenGround);
}

Obstacles::Obstacles(const WallMask& mask) {
  const kernels::View<const Cost> cells = mask.view();
  std::vector<std::uint32_t> parents;
  std::size_t above = 0;
  for (int y = 0; y < cells.size.height; ++y) {
    const std::size_t row_start = runs_.size();
    const Cost* row = cells.row(y);
    const Cost* row_end = row + cells.size.width;
    for (const Cost* next = row; (next = std::find(next, row_end, kWall)) != row_end;) {
      const auto first = static_cast<int>(next - row);
      next = std::find(next, row_end, kOpenGround);
      const Run run{y, first, static_cast<int>(next - row), static_cast<std::uint32_t>(runs_.size())};
      parents.push_back(run.region);
      while (above < row_start && runs_[above].end < run.first) ++above;
      for (std::size_t upper = above; upper < row_start && runs_[upper].first <= run.end; ++upper)
        join(parents, runs_[upper].region, run.region);
      runs_.push_back(run);
    }
    above = row_start;
  }
  point_at_roots(parents);
  std::vector<Bounds> bounds;
  for (Run& run : runs_) {
    const bool is_first = parents[run.region] == run.region;
    run.region = is_first ? static_cast<std::uint32_t>(bounds.size()) : runs_[parents[run.region]].region;
    if (is_first) bounds.emplace_back();
    bounds[run.region].add_run(run.y, run.first, run.end);
  }
  for (const Bounds& each : bounds) sides_.push_back(each.longer_side());
  clusters_ = single_sets(sides_.size());
}

void Obstacles::remove_up_to(int side, WallMask& mask) {
  const auto is_small = [&](const Run& run) { return run.region != kEdge && sides_[run.region] <= side; };
  for (const Run& run : runs_) {
    if (is_small(run)) open_run(mask, run);
  }
  std::erase_if(runs_, is_small);
}

// Gaps are measured along the rows, the columns and both diagonals.
void Obstacles::join_clusters(const WallMask& mask) {
  struct LastWall {
    std::uint32_t obstacle = kEdge;
    int place = 0;  ///< Along its line.
  };
  const auto meet = [&](LastWall& last, LastWall next, int step_length) {
    if (last.obstacle != next.obstacle && (next.place - last.place - 1) * step_length <=
                                              kClusterGap * std::min(sides_[last.obstacle], sides_[next.obstacle])) {
      join(clusters_, last.obstacle, next.obstacle);
    }
    last = next;
  };
  const auto [width, height] = mask.size();
  LastWall in_row;
  std::vector<LastWall> in_column(width);
  std::vector<LastWall> in_falling(width + height);
  std::vector<LastWall> in_rising(width + height);
  for (const Run& run : runs_) {
    meet(in_row, {run.region, run.first}, kernels::kStraight);
    in_row.place = run.end - 1;
    for (int x = run.first; x < run.end; ++x) {
      meet(in_column[x], {run.region, run.y}, kernels::kStraight);
      meet(in_falling[x - run.y + height], {run.region, run.y}, kernels::kDiagonal);
      meet(in_rising[x + run.y], {run.region, run.y}, kernels::kDiagonal);
    }
  }
  point_at_roots(clusters_);
}

/// Whether that many cells have walls of the cluster to their left and right, and above and below them.
bool encloses(std::span<const Run> cluster, int area) {
  Bounds bounds;
  for (const Run& run : cluster) bounds.add_run(run.y, run.first, run.end);
  const Area box = bounds.area();
  if (box.size.cells() < static_cast<std::size_t>(area)) return false;
  std::vector<Bounds> columns(box.size.width);
  for (const Run& run : cluster) {
    for (int x = run.first; x < run.end; ++x) columns[x - box.corner.x].add_run(run.y, x, x + 1);
  }
  for (std::size_t i = 1; i < cluster.size() && area > 0; ++i) {
    if (cluster[i - 1].y != cluster[i].y) continue;
    for (int x = cluster[i - 1].end; x < cluster[i].first; ++x)
      area -= columns[x - box.corner.x].area().contains({x, cluster[i].y}) ? 1 : 0;
  }
  return area <= 0;
}

void Obstacles::remove_free_clusters(int min_area, WallMask& mask) {
  const auto cluster_of = [&](const Run& run) { return clusters_[run.region]; };
  std::erase_if(runs_, [&](const Run& run) { return cluster_of(run) == kEdge; });
  std::ranges::stable_sort(runs_, {}, cluster_of);
  for (auto first = runs_.begin(), end = first; first != runs_.end(); first = end) {
    while (end != runs_.end() && cluster_of(*end) == cluster_of(*first)) ++end;
    if (!encloses({first, end}, min_area)) std::for_each(first, end, [&](const Run& run) { open_run(mask, run); });
  }
}

}  // namespace

void remove_clutter(WallMask& mask, int clutter_size, int min_area) {
  Obstacles obstacles(mask);
  obstacles.remove_up_to(clutter_size, mask);
  obstacles.join_clusters(mask);
  obstacles.remove_free_clusters(min_area, mask);
}

}  // namespace wf::detail
