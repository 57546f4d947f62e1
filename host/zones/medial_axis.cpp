// The axis is the part of the walls' Voronoi diagram that runs between walls that do not touch. It has a loop round
// each obstacle and a branch through each gap, so a line between the two walls of an edge cuts the map just as the loss
// of that edge cuts the axis.
#include "host/zones/medial_axis.hpp"

#include <algorithm>
#include <numeric>

#include "host/zones/nearest_walls.hpp"
#include "kernels/rules/fixed_point.hpp"

namespace wf::detail {
namespace {

using Edge = MedialAxis::Edge;

MedialAxis::Place place_of(Cell cell) { return {static_cast<std::int16_t>(cell.x), static_cast<std::int16_t>(cell.y)}; }

/// The distance to one wall jumps by up to a cell as the axis staggers over the grid. The sum for both does not.
int width_at(Cell a, Cell b, Cell wall_a, Cell wall_b) {
  const auto distance_to = [&](Cell wall) {
    const Cell halves = a + b - wall - wall;
    const kernels::Fixed2 way{halves.x * kWidthUnit / 2, halves.y * kWidthUnit / 2};
    return kernels::length_of(way);
  };
  return distance_to(wall_a) + distance_to(wall_b) - kWidthUnit;
}

/// A counting sort, which keeps the order of equals.
cpu::HostVector<Edge> widest_first(const cpu::HostVector<Edge>& edges) {
  if (edges.empty()) return {};
  const int widest = std::ranges::max(edges, {}, &Edge::width).width;
  std::vector<std::uint32_t> starts(widest + 2);
  for (const Edge& edge : edges) ++starts[widest - edge.width + 1];
  std::partial_sum(starts.begin(), starts.end(), starts.begin());
  cpu::HostVector<Edge> sorted(edges.size());
  for (const Edge& edge : edges) sorted[starts[widest - edge.width]++] = edge;
  return sorted;
}

}  // namespace

MedialAxis::MedialAxis(const WallMask& mask) {
  constexpr std::uint32_t kNoNode = UINT32_MAX;
  const auto [width, height] = mask.size();
  NearestWalls nearest(mask);
  std::vector<Cell> above(width);
  std::vector<Cell> row(width);
  std::vector<std::uint32_t> top_corners(width + 1, kNoNode);
  std::vector<std::uint32_t> bottom_corners(width + 1, kNoNode);
  const auto add = [&](Cell a, Cell b, Cell wall_a, Cell wall_b, std::uint32_t& from, std::uint32_t& to) {
    if (from == kNoNode) from = nodes++;
    if (to == kNoNode) to = nodes++;
    edges.push_back({{from, to},
                     {place_of(wall_a), place_of(wall_b)},
                     place_of(squared_length(a - wall_a) >= squared_length(b - wall_b) ? a : b),
                     width_at(a, b, wall_a, wall_b)});
  };

  nearest.next_row(above);
  for (int y = 1; y < height; ++y) {
    nearest.next_row(row);
    for (int x = 1; x < width; ++x) {
      if (!touch(above[x], row[x])) add({x, y - 1}, {x, y}, above[x], row[x], top_corners[x], top_corners[x + 1]);
      if (!touch(row[x - 1], row[x])) add({x - 1, y}, {x, y}, row[x - 1], row[x], top_corners[x], bottom_corners[x]);
    }
    std::swap(above, row);
    std::swap(top_corners, bottom_corners);
    std::ranges::fill(bottom_corners, kNoNode);
  }
  edges = widest_first(edges);
}

}  // namespace wf::detail
