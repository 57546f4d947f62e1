// Roads join the junctions of a loose lattice by the cheapest way over a coarse grid. Water and height are dear, so
// a road crosses a river squarely and a ridge at its lowest.
#include <functional>
#include <limits>
#include <queue>
#include <tuple>

#include "host/maps/generator/plan.hpp"

namespace wf::generator {
namespace {

constexpr int kJunctionSpacing = 150;
constexpr int kStride = 4;  // Plan cells to a cell of the coarse grid.
constexpr int kRoadEffort = 12;
constexpr int kUnreached = std::numeric_limits<int>::max();

constexpr Cell to_plan(Cell coarse) { return {coarse.x * kStride, coarse.y * kStride}; }

/// How hard it is to build on each cell of the coarse grid.
Field survey(const Plan& plan, Chance chance) {
  Field effort({plan.size.width / kStride + 2, plan.size.height / kStride + 2}, 0);
  for_each_cell(effort.size(), [&](Cell coarse) {
    const Cell at = to_plan(coarse);
    const int wet = (kOne - ramp(plan.shore.near(at), 0, 14 * kFine)) / 32;
    const int steep = std::max(0, plan.height.near(at)) / 160;
    const int winding = ramp(chance.noise(at, 44), -kOne / 2, kOne / 2) / 200;
    const int on_edge = plan.size.contains(at - Cell{12, 12}) && plan.size.contains(at + Cell{12, 12}) ? 0 : 40;
    effort[coarse] = kRoadEffort + 4 + wet + steep + winding + on_edge;
  });
  return effort;
}

/// The cheapest way over the coarse grid, by Dijkstra's algorithm.
std::vector<Cell> route(const Field& effort, Cell from, Cell to) {
  Field spent(effort.size(), kUnreached);
  Field came_by(effort.size(), kArrived);
  using Entry = std::tuple<int, int, int>;  // Effort, y and x: a total order, so every library's heap agrees.
  std::priority_queue<Entry, std::vector<Entry>, std::greater<>> open;
  spent[from] = 0;
  for (open.emplace(0, from.y, from.x); open.top() != Entry{spent[to], to.y, to.x};) {
    const auto [so_far, y, x] = open.top();
    open.pop();
    if (so_far != spent[{x, y}]) continue;
    for (Direction direction = 0; direction < kArrived; ++direction) {
      const Cell next = Cell{x, y} + step_of(direction);
      if (!effort.size().contains(next)) continue;
      const int total = so_far + effort[next] * (direction % 2 == 0 ? 5 : 7);
      if (total >= spent[next]) continue;
      spent[next] = total;
      came_by[next] = direction;
      open.emplace(total, next.y, next.x);
    }
  }
  std::vector<Cell> way{to};
  while (way.back() != from) way.push_back(way.back() - step_of(static_cast<Direction>(came_by[way.back()])));
  return way;
}

/// Rounds off the corners of a way over the coarse grid, and marks it on the plan.
void pave(Plan& plan, std::vector<Cell> way) {
  for (Cell& point : way) point = to_fine(to_plan(point));
  for (int pass = 0; pass < 8; ++pass) {
    const std::vector<Cell> rough = way;
    for (std::size_t i = 1; i + 1 < way.size(); ++i) {
      const Cell sum = rough[i - 1] + rough[i] + rough[i] + rough[i + 1];
      way[i] = {sum.x / 4, sum.y / 4};
    }
  }
  for (std::size_t i = 0; i + 1 < way.size(); ++i) {
    const Cell step = way[i + 1] - way[i];
    for (int part = 0; part < kStride; ++part) {
      plan.road.approach(way[i] + Cell{step.x * part / kStride, step.y * part / kStride}, 0, part == 0 ? kPass : 9);
    }
  }
}

/// The lattice of junctions. Its outermost ring lies on the map's edges, where the roads leave it.
class Junctions {
 public:
  Junctions(const Plan& plan, const Field& effort, Chance chance)
      : inner_{std::max(1, plan.size.width / kJunctionSpacing), std::max(1, plan.size.height / kJunctionSpacing)} {
    for_each_cell(size(), [&](Cell node) { places_.push_back(choose_place(effort, node, chance.of(node))); });
  }

  [[nodiscard]] Size size() const { return {inner_.width + 2, inner_.height + 2}; }
  [[nodiscard]] bool inland(Cell node) const { return inner_.contains(node - Cell{1, 1}); }
  /// On the coarse grid.
  [[nodiscard]] Cell place(Cell node) const {
    const int index = node.y * size().width + node.x;
    return places_[static_cast<std::size_t>(index)];
  }

 private:
  /// Of a few spots in the junction's square, the one with the easiest ground round it.
  [[nodiscard]] Cell choose_place(const Field& effort, Cell node, Chance chance) const {
    const auto coordinate = [&](int key, int index, int count, int side) {
      return std::clamp(side * (100 * (index - 1) + chance.pick(key, 20, 80)) / (100 * count), 0, side - 1);
    };
    Cell best;
    int least = kUnreached;
    for (int attempt = 0; attempt < 12; ++attempt) {
      const Cell spot{coordinate(2 * attempt, node.x, inner_.width, effort.size().width),
                      coordinate(2 * attempt + 1, node.y, inner_.height, effort.size().height)};
      int total = 2 * effort[spot];
      for (Direction direction = 0; direction < kArrived; ++direction) {
        total += effort.near(spot + to_plan(step_of(direction)));
      }
      if (total < least) {
        least = total;
        best = spot;
      }
    }
    return best;
  }

  Size inner_;
  std::vector<Cell> places_;
};

}  // namespace

void lay_roads(Plan& plan, Chance chance) {
  Field effort = survey(plan, chance.of(0));
  const Junctions junctions(plan, effort, chance.of(1));
  for_each_cell(junctions.size(), [&](Cell node) {
    const Chance own = chance.of(2).of(node);
    for (const Cell step : {Cell{1, 0}, Cell{0, 1}}) {
      const int inland_ends = int{junctions.inland(node)} + int{junctions.inland(node + step)};
      if (own.pick(step.x, 1, 100) > inland_ends * 45) continue;
      const std::vector<Cell> way = route(effort, junctions.place(node), junctions.place(node + step));
      // Later roads join this one rather than run beside it, but build their own bridges.
      for (const Cell coarse : way) {
        if (plan.shore.near(to_plan(coarse)) > 14 * kFine) effort[coarse] = kRoadEffort;
      }
      pave(plan, way);
    }
    if (junctions.inland(node)) {
      const bool hamlet = (node.x + node.y) % 2 == 1;
      const int radius = hamlet ? own.pick(2, 14, 22) : own.pick(2, 28, 48);
      plan.towns.push_back({to_plan(junctions.place(node)), radius, own.pick(4, 0, kTurn / 4)});
    }
  });
}

}  // namespace wf::generator
