#include "reference_world.hpp"

#include <algorithm>
#include <cmath>
#include <queue>

namespace wf::reference {
namespace {

constexpr Cell kSteps[8] = {{1, 0}, {1, 1}, {0, 1}, {-1, 1}, {-1, 0}, {-1, -1}, {0, -1}, {1, -1}};

Grid<Cost> with_wall_cost(const Grid<Cost>& ground, const Mover& mover) {
  Grid<Cost> costs = ground;
  const int range = mover.wall_range;
  const std::vector<Cell> around = cells_of({2 * range + 1, 2 * range + 1});
  for (const Cell at : cells_of(ground.size())) {
    if (ground[at] == kWall || mover.wall_cost == 0) continue;
    int nearest = range + 1;
    for (const Cell place : around) {
      const Cell offset = place - Cell{range, range};
      if (!ground.size().contains(at + offset) || ground[at + offset] != kWall) continue;
      nearest = std::min(nearest, std::max(std::abs(offset.x), std::abs(offset.y)));
    }
    costs[at] = static_cast<Cost>(std::min(ground[at] + mover.wall_cost * (range + 1 - nearest) / range, 65535));
  }
  return costs;
}

/// How far a number lies outside a range.
int outside(int value, int first, int last) { return std::abs(value - std::clamp(value, first, last)); }

}  // namespace

Graph::Graph(const World& world, const Mover& mover, const Grid<Influence>& added) : costs(world.costs), mover_(mover) {
  const std::vector<Cell> cells = cells_of(costs.size());
  const auto cost_of = [&](Surface surface, Cost otherwise) {
    return mover.surface_costs.contains(surface) ? mover.surface_costs.at(surface)
                                                 : mover.default_cost.value_or(otherwise);
  };
  for (const Cell at : cells) costs[at] = cost_of(world.surface[at], costs[at]);
  Grid<Cost> each = with_wall_cost(costs, mover);
  if (added.size() == costs.size()) each = reference::costs(each, std::vector<Term>{{added}});
  const std::vector<Cell> square = cells_of({mover.unit_size, mover.unit_size});
  for (const Cell at : cells) {
    const auto cost_at = [&](Cell offset) { return each.size().contains(at + offset) ? each[at + offset] : kWall; };
    const auto [least, most] = std::ranges::minmax(square, {}, cost_at);
    costs[at] = cost_at(least) == kWall ? kWall : cost_at(most);
  }
  for (const auto& [id, link] : world.links) {
    if (link.surface && cost_of(*link.surface, kOpenGround) == kWall) continue;
    for (const auto& [from, to] : {std::pair(link.from, link.to), std::pair(link.to, link.from)}) {
      if (!open(from) || !open(to) || (link.one_way && from != link.from)) continue;
      leaving_.insert({{from.x, from.y}, {to, link.cost, kTakeLink, id}});
      entering_.insert({{to.x, to.y}, {from, link.cost, kTakeLink, id}});
    }
  }
}

std::vector<Graph::Edge> Graph::edges_at(Cell at, bool backward) const {
  std::vector<Edge> edges;
  edges.reserve(8);
  for (Direction direction = 0; direction < 8 && open(at); direction += 8 / mover_.neighbours) {
    const Cell to = at + kSteps[direction];
    if (!open(to) || !open({to.x, at.y}) || !open({at.x, to.y})) continue;
    edges.push_back({to, std::int64_t{costs[at] + costs[to]} * (direction % 2 == 0 ? 70 : 99), direction, kNoLink});
  }
  const auto [first, end] = (backward ? entering_ : leaving_).equal_range({at.x, at.y});
  for (auto link = first; link != end; ++link) edges.push_back(link->second);
  return edges;
}

std::vector<Graph::Edge> Graph::edges_from(Cell at) const { return edges_at(at, false); }

Grid<Distance> Graph::search(std::span<const Goal> seeds, bool backward) const {
  using Entry = std::tuple<std::int64_t, int, int>;
  std::priority_queue<Entry, std::vector<Entry>, std::greater<>> queue;
  for (const Goal& seed : seeds) {
    if (open(seed.cell)) queue.emplace(seed.start, seed.cell.x, seed.cell.y);
  }
  Grid<Distance> result(costs.size(), kNoDistance);
  while (!queue.empty()) {
    const auto [distance, x, y] = queue.top();
    queue.pop();
    if (distance > kMaxDistance || result[{x, y}] != kNoDistance) continue;
    result[{x, y}] = static_cast<Distance>(distance);
    for (const Edge& edge : edges_at({x, y}, backward)) {
      if (result[edge.to] == kNoDistance) queue.emplace(distance + edge.cost, edge.to.x, edge.to.y);
    }
  }
  return result;
}

Grid<Distance> Graph::distances_to(std::span<const Goal> goals) const { return search(goals, true); }
Grid<Distance> Graph::distances_from(Cell start) const { return search({{Goal{start}}}, false); }

Grid<Distance> Graph::starts_of(std::span<const Goal> goals) const {
  Grid<Distance> starts(costs.size(), kNoDistance);
  for (const Goal& goal : goals) starts[goal.cell] = std::min(starts[goal.cell], goal.start);
  return starts;
}

Graph::Edge Graph::way_on(const Grid<Distance>& distances, const Grid<Distance>& starts, Cell at) const {
  if (distances[at] == kNoDistance) return {at, 0, kNoDirection, kNoLink};
  if (distances[at] == starts[at]) return {at, 0, kArrived, kNoLink};
  return std::ranges::min(edges_from(at), {}, [&](const Edge& edge) { return edge.cost + distances[edge.to]; });
}

int Graph::squared_gap(Cell at, Cell goal, std::optional<Size> footprint) const {
  const int extra = footprint ? mover_.unit_size - 1 : 0;
  const Size size = footprint.value_or(Size{1, 1});
  const int x = outside(at.x, goal.x - extra, goal.x + size.width - 1);
  const int y = outside(at.y, goal.y - extra, goal.y + size.height - 1);
  return x * x + y * y;
}

std::vector<Goal> Graph::goal_cells(std::span<const Goal> goals, const FieldOptions& options) const {
  std::vector<Goal> cells;
  for (const Cell at : cells_of(costs.size())) {
    for (std::size_t i = 0; i < goals.size(); ++i) {
      const int gap =
          squared_gap(at, goals[i].cell, options.footprints.empty() ? options.footprint : options.footprints[i]);
      if (gap <= options.within * options.within) cells.push_back({at, goals[i].start});
    }
  }
  return cells;
}

std::vector<Goal> Graph::ends_from(Cell start, std::span<const Goal> goals, const FieldOptions& options) const {
  std::vector<Goal> ends = goal_cells(goals, options);
  if (!options.nearest) return ends;
  const Grid<Distance> ways = distances_from(start);
  if (std::ranges::any_of(ends, [&](const Goal& end) { return ways[end.cell] != kNoDistance; })) return ends;
  ends.clear();
  int least = INT32_MAX;
  for (const Cell at : cells_of(costs.size())) {
    for (std::size_t i = 0; i < goals.size() && ways[at] != kNoDistance; ++i) {
      const int gap =
          squared_gap(at, goals[i].cell, options.footprints.empty() ? options.footprint : options.footprints[i]);
      if (gap < least) ends.clear();
      least = std::min(least, gap);
      if (gap == least) ends.push_back({at});
    }
  }
  return ends;
}

Grid<Influence> influence(const Grid<Cost>& map, std::span<const AreaSource> areas, bool over_walls) {
  Grid<Influence> sums(map.size());
  for (const auto& [source, footprint] : areas) {
    Grid<Cost> level = map;
    for (Cost& cost : level.values()) cost = std::min<Cost>(cost, 1);
    std::vector<Goal> inside;
    for (const Cell offset : cells_of(footprint)) level[inside.emplace_back(Goal{source.cell + offset}).cell] = 1;
    const Grid<Distance> walked = source.spread == Spread::walk ? distances(level, inside) : Grid<Distance>();
    for (const Cell at : cells_of(map.size())) {
      if (map[at] == kWall && (!over_walls || source.spread == Spread::walk)) continue;
      const int x = outside(at.x, source.cell.x, source.cell.x + footprint.width - 1);
      const int y = outside(at.y, source.cell.y, source.cell.y + footprint.height - 1);
      int length =
          source.spread == Spread::disc ? static_cast<int>(std::sqrt(4900.0 * (x * x + y * y))) : 70 * std::max(x, y);
      if (source.spread == Spread::walk) length = static_cast<int>(walked[at] / 2);
      sums[at] += (source.strength * weight(length, 70 * source.hold, 70 * source.reach) + 16384) >> 15;
    }
  }
  return sums;
}

}  // namespace wf::reference
