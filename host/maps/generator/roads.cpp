// Roads join the junctions of a jittered lattice by the cheapest path over a coarse grid. Water and height are
// expensive, so a road crosses a river at right angles and a ridge at its lowest point.
#include <functional>
#include <limits>
#include <queue>
#include <tuple>

#include "host/maps/generator/terrain_model.hpp"

namespace wf::generator {
namespace {

constexpr int kJunctionSpacing = 150;
constexpr int kStride = 4;  // Model cells along the side of a coarse cell.
constexpr int kRoadCost = 12;
constexpr int kUnreached = std::numeric_limits<int>::max();

constexpr Cell to_model(Cell coarse) { return {coarse.x * kStride, coarse.y * kStride}; }

/// The cost of building a road on each cell of the coarse grid.
ScalarGrid building_costs(const TerrainModel& model, HashRng rng) {
  ScalarGrid costs({model.size.width / kStride + 2, model.size.height / kStride + 2}, 0);
  for_each_cell(costs.size(), [&](Cell coarse) {
    const Cell at = to_model(coarse);
    const int wet = (kOne - smoothstep(model.shore.at_clamped(at), 0, 14 * kSubcells)) / 32;
    const int steep = std::max(0, model.height.at_clamped(at)) / 160;
    const int winding = smoothstep(rng.noise(at, 44), -kOne / 2, kOne / 2) / 200;
    const int on_edge = model.size.contains(at - Cell{12, 12}) && model.size.contains(at + Cell{12, 12}) ? 0 : 40;
    costs[coarse] = kRoadCost + 4 + wet + steep + winding + on_edge;
  });
  return costs;
}

/// The cheapest path over the coarse grid, by Dijkstra's algorithm.
std::vector<Cell> cheapest_path(const ScalarGrid& costs, Cell from, Cell to) {
  ScalarGrid best_cost(costs.size(), kUnreached);
  ScalarGrid came_by(costs.size(), kArrived);
  using Entry = std::tuple<int, int, int>;  // Cost, y and x: a total order, so every library's heap agrees.
  std::priority_queue<Entry, std::vector<Entry>, std::greater<>> open;
  best_cost[from] = 0;
  for (open.emplace(0, from.y, from.x); open.top() != Entry{best_cost[to], to.y, to.x};) {
    const auto [so_far, y, x] = open.top();
    open.pop();
    if (so_far != best_cost[{x, y}]) continue;
    for (Direction direction = 0; direction < kArrived; ++direction) {
      const Cell next = Cell{x, y} + step_of(direction);
      if (!costs.size().contains(next)) continue;
      const int total = so_far + costs[next] * (direction % 2 == 0 ? 5 : 7);
      if (total >= best_cost[next]) continue;
      best_cost[next] = total;
      came_by[next] = direction;
      open.emplace(total, next.y, next.x);
    }
  }
  std::vector<Cell> path{to};
  while (path.back() != from) path.push_back(path.back() - step_of(static_cast<Direction>(came_by[path.back()])));
  return path;
}

/// Rounds off the corners of a path over the coarse grid, and adds it to the model as a road.
void pave(TerrainModel& model, std::vector<Cell> path) {
  for (Cell& point : path) point = to_subcells(to_model(point));
  for (int pass = 0; pass < 8; ++pass) {
    const std::vector<Cell> rough = path;
    for (std::size_t i = 1; i + 1 < path.size(); ++i) {
      const Cell sum = rough[i - 1] + rough[i] + rough[i] + rough[i + 1];
      path[i] = {sum.x / 4, sum.y / 4};
    }
  }
  for (std::size_t i = 0; i + 1 < path.size(); ++i) {
    const Cell step = path[i + 1] - path[i];
    for (int part = 0; part < kStride; ++part) {
      model.road.add_disc(path[i] + Cell{step.x * part / kStride, step.y * part / kStride}, 0,
                          part == 0 ? kPassRadius : 9);
    }
  }
}

/// The lattice of junctions. Its outermost ring lies on the map's edges, where the roads leave it.
class Junctions {
 public:
  Junctions(const TerrainModel& model, const ScalarGrid& costs, HashRng rng)
      : inner_{std::max(1, model.size.width / kJunctionSpacing), std::max(1, model.size.height / kJunctionSpacing)} {
    for_each_cell(size(), [&](Cell node) { positions_.push_back(choose_position(costs, node, rng.fork(node))); });
  }

  [[nodiscard]] Size size() const { return {inner_.width + 2, inner_.height + 2}; }
  [[nodiscard]] bool inland(Cell node) const { return inner_.contains(node - Cell{1, 1}); }
  /// The junction's cell on the coarse grid.
  [[nodiscard]] Cell position(Cell node) const {
    const int index = node.y * size().width + node.x;
    return positions_[static_cast<std::size_t>(index)];
  }

 private:
  /// Tries a few random cells in the junction's square, and returns the one with the lowest building costs round it.
  [[nodiscard]] Cell choose_position(const ScalarGrid& costs, Cell node, HashRng rng) const {
    const auto coordinate = [&](int key, int index, int count, int side) {
      return std::clamp(side * (100 * (index - 1) + rng.uniform(key, 20, 80)) / (100 * count), 0, side - 1);
    };
    Cell best;
    int min_total = kUnreached;
    for (int attempt = 0; attempt < 12; ++attempt) {
      const Cell candidate{coordinate(2 * attempt, node.x, inner_.width, costs.size().width),
                           coordinate(2 * attempt + 1, node.y, inner_.height, costs.size().height)};
      int total = 2 * costs[candidate];
      for (Direction direction = 0; direction < kArrived; ++direction) {
        total += costs.at_clamped(candidate + to_model(step_of(direction)));
      }
      if (total < min_total) {
        min_total = total;
        best = candidate;
      }
    }
    return best;
  }

  Size inner_;
  std::vector<Cell> positions_;
};

}  // namespace

void lay_roads(TerrainModel& model, HashRng rng) {
  ScalarGrid costs = building_costs(model, rng.fork(0));
  const Junctions junctions(model, costs, rng.fork(1));
  for_each_cell(junctions.size(), [&](Cell node) {
    const HashRng local_rng = rng.fork(2).fork(node);
    for (const Cell step : {Cell{1, 0}, Cell{0, 1}}) {
      const int inland_ends = int{junctions.inland(node)} + int{junctions.inland(node + step)};
      if (local_rng.uniform(step.x, 1, 100) > inland_ends * 45) continue;
      const std::vector<Cell> path = cheapest_path(costs, junctions.position(node), junctions.position(node + step));
      // Later roads join this one rather than run beside it, but build their own bridges.
      for (const Cell coarse : path) {
        if (model.shore.at_clamped(to_model(coarse)) > 14 * kSubcells) costs[coarse] = kRoadCost;
      }
      pave(model, path);
    }
    if (junctions.inland(node)) {
      const bool hamlet = (node.x + node.y) % 2 == 1;
      const int radius = hamlet ? local_rng.uniform(2, 14, 22) : local_rng.uniform(2, 28, 48);
      model.towns.push_back({to_model(junctions.position(node)), radius, local_rng.uniform(4, 0, kFullTurn / 4)});
    }
  });
}

}  // namespace wf::generator
