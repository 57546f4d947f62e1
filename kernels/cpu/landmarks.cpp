#include "kernels/cpu/landmarks.hpp"

#include <algorithm>
#include <numeric>

#include "kernels/cpu/solver.hpp"

#undef HWY_TARGET_INCLUDE
#define HWY_TARGET_INCLUDE "kernels/cpu/landmarks.cpp"
#include <hwy/foreach_target.h>

#include "kernels/cpu/tile-inl.hpp"

HWY_BEFORE_NAMESPACE();
namespace wf::cpu::HWY_NAMESPACE {

/// Writes the distance from every landmark to the cell `at` of a tile. Landmarks lie on the rims of tiles, so a
/// shortest path from one passes through this tile's rim.
void measure_landmarks(const EdgeTable& table, kernels::View<const Cost> costs, Cell tile, Cell at, std::int32_t* out) {
  const Cell corner = Tiles::corner(tile);
  Tile<Distance> inside;
  for (int y = 0; y < kRow; ++y) {
    inside.costs[y] = Row<Distance>::widen(&costs[corner + Cell{0, y}]);
    inside.rows[y] = Row<Distance>::splat(kMaxDistance);
  }
  lanes(inside.rows[at.y - corner.y])[at.x - corner.x] = 0;
  inside.solve();
  for (int landmark = 0; landmark < table.landmarks; ++landmark) {
    auto minimum = Row<Distance>::splat(kMaxDistance);
    WARFIELD_UNROLL for (int side = 0; side < 4; ++side) {
      const auto edge = bit_cast<Distance>(Row<std::int32_t>::load(table.of(tile, side)[landmark].data()));
      minimum = lane_min(minimum, inside.side(side) + edge);
    }
    out[landmark] = static_cast<std::int32_t>(reduce_min(minimum));
  }
}

}  // namespace wf::cpu::HWY_NAMESPACE
HWY_AFTER_NAMESPACE();

#if HWY_ONCE
namespace wf::cpu {
namespace {

constexpr auto kUnreached = static_cast<std::int32_t>(kMaxDistance);

/// Calls `visit(corner of a tile, vertical)` for each edge.
template <class Visit>
void for_each_edge(Size tiles, const Visit& visit) {
  for (int y = 0; y <= tiles.height; ++y) {
    for (int x = 0; x <= tiles.width; ++x) {
      if (x < tiles.width) visit(Cell{x, y}, false);
      if (y < tiles.height) visit(Cell{x, y}, true);
    }
  }
}

Edge read_edge(kernels::View<const Distance> distances, Cell corner, bool vertical) {
  const Distance* first = &distances[Tiles::corner(corner)];
  const int stride = vertical ? distances.pitch : 1;
  Edge edge;
  for (int i = 0; i < Tiles::kSide; ++i) edge[i] = static_cast<std::int32_t>(std::min(first[i * stride], kMaxDistance));
  return edge;
}

}  // namespace

HWY_EXPORT(measure_landmarks);

// Farthest-point selection: each landmark is the rim cell that is furthest from all the earlier landmarks. The first is
// the one furthest from `inside`.
Landmarks::Landmarks(const Simd& simd, kernels::Backend& host, kernels::View<const Cost> costs, Cell inside, int count)
    : measure_(simd.pick(HWY_DISPATCH_TABLE(measure_landmarks))),
      costs_(costs),
      tiles_(Tiles::of(costs.size)),
      edges_(host) {
  const Size corners{tiles_.tiles.width + 1, tiles_.tiles.height + 1};
  edges_.resize(2 * corners.cells() * count);
  table_ = {edges_.data(), corners.width, count};
  std::vector<Edge> nearest_edges(2 * corners.cells());
  const EdgeTable nearest{nearest_edges.data(), corners.width, 1};
  kernels::Plane<Distance> distances(host, costs.size, 0xFF);
  Solver solver(simd);

  Goal next{inside};
  for (int landmark = -1; landmark < count; ++landmark) {
    solver.solve({.field = {costs, {&next, 1}, distances.view(), {}}});
    std::int32_t furthest = -1;
    for_each_edge(tiles_.tiles, [&](Cell corner, bool vertical) {
      const Edge edge = read_edge(distances.view(), corner, vertical);
      if (landmark >= 0) table_.from(corner, vertical)[landmark] = edge;
      Edge& minimum = *nearest.from(corner, vertical);
      std::int32_t maximum = -1;
      for (int i = 0; i < Tiles::kSide; ++i) {
        const std::int32_t reached = edge[i] == kUnreached ? -1 : edge[i];
        minimum[i] = landmark <= 0 ? reached : std::min(minimum[i], reached);
        maximum = std::max(maximum, minimum[i]);
      }
      if (maximum <= furthest) return;
      furthest = maximum;
      const auto along = static_cast<int>(std::ranges::find(minimum, maximum) - minimum.begin());
      next.cell = Tiles::corner(corner) + (vertical ? Cell{0, along} : Cell{along, 0});
    });
    distances.fill_bytes(0xFF);
  }
}

Landmarks::Distances Landmarks::distances_at(Cell at) const {
  const Cell tile{std::min(at.x / Tiles::kStride, tiles_.tiles.width - 1),
                  std::min(at.y / Tiles::kStride, tiles_.tiles.height - 1)};
  Distances distances{};
  measure_(table_, costs_, tile, at, distances.data());
  return distances;
}

ActiveLandmarks Landmarks::select(Cell goal, Cell target) const {
  const Distances at_goal = distances_at(goal);
  const Distances at_target = distances_at(target);
  std::array<int, kMaxLandmarks> order{};
  std::iota(order.begin(), order.end(), 0);
  const auto lower_bound = [&](int landmark) { return at_goal[landmark] - at_target[landmark]; };
  std::ranges::sort(order.begin(), order.begin() + table_.landmarks, std::greater<>(), lower_bound);

  ActiveLandmarks active{table_, std::min(ActiveLandmarks::kMaxCount, table_.landmarks)};
  // Alternate between the best landmarks that lie beyond the target and the best that lie behind the goal.
  for (int i = 0; i < active.count; ++i) {
    active.landmark[i] = order[i % 2 == 0 ? i / 2 : table_.landmarks - 1 - i / 2];
    active.at_target[i] = at_target[active.landmark[i]];
  }
  return active;
}

}  // namespace wf::cpu
#endif
