#include "reference.hpp"

#include <algorithm>
#include <cmath>
#include <optional>
#include <queue>
#include <tuple>

namespace wf::reference {
namespace {

constexpr Cell kSteps[8] = {{1, 0}, {1, 1}, {0, 1}, {-1, 1}, {-1, 0}, {-1, -1}, {0, -1}, {1, -1}};

bool is_open(const Grid<Cost>& costs, Cell at) { return costs.size().contains(at) && costs[at] != 0; }

std::optional<std::int64_t> step_cost(const Grid<Cost>& costs, Cell from, Cell to) {
  if (!is_open(costs, to) || !is_open(costs, {to.x, from.y}) || !is_open(costs, {from.x, to.y})) return std::nullopt;
  return (costs[from] + costs[to]) * (from.x != to.x && from.y != to.y ? 99 : 70);
}

/// In 70ths of a cell, or -1 where the source does not get to.
Grid<int> lengths_from(const Grid<Cost>& map, const Source& source) {
  Grid<int> lengths(map.size());
  Grid<Distance> walked;
  if (source.spread == Spread::walk) {
    Grid<Cost> level = map;
    for (Cost& cost : level.values()) cost = std::min<Cost>(cost, 1);
    level[source.cell] = 1;
    walked = distances(level, {{Goal{source.cell}}});
  }
  for (const Cell at : cells_of(map.size())) {
    const auto [dx, dy] = at - source.cell;
    if (source.spread == Spread::walk) lengths[at] = walked[at] == kNoDistance ? -1 : static_cast<int>(walked[at] / 2);
    if (source.spread == Spread::disc) lengths[at] = static_cast<int>(std::sqrt(4900.0 * (dx * dx + dy * dy)));
    if (source.spread == Spread::square) lengths[at] = 70 * std::max(std::abs(dx), std::abs(dy));
  }
  return lengths;
}

int weight_of(const Source& source, std::span<const Curve> curves, int length) {
  if (source.falloff == FalloffId::linear) return weight(length, 70 * source.hold, 70 * source.reach);
  const Curve& curve = curves[static_cast<int>(source.falloff) - 1];
  return length <= 70 * source.reach && length < std::ssize(curve) ? curve[length] : 0;
}

Influence saturated(std::int64_t sum) {
  return static_cast<Influence>(std::clamp<std::int64_t>(sum, INT32_MIN, INT32_MAX));
}

std::int64_t sum_at(std::span<const Term> terms, Cell at) {
  std::int64_t sum = 0;
  for (const Term& term : terms)
    sum += term.weight_256ths * std::clamp<std::int64_t>(term.layer[at], -term.cap, term.cap);
  return sum / 256 - (sum % 256 < 0 ? 1 : 0);
}

}  // namespace

std::vector<Cell> cells_of(Size size) {
  std::vector<Cell> cells;
  for (int y = 0; y < size.height; ++y) {
    for (int x = 0; x < size.width; ++x) cells.push_back({x, y});
  }
  return cells;
}

Grid<Distance> distances(const Grid<Cost>& costs, std::span<const Goal> goals) {
  using Entry = std::tuple<std::int64_t, int, int>;
  std::priority_queue<Entry, std::vector<Entry>, std::greater<>> open;
  for (const Goal& goal : goals) {
    if (is_open(costs, goal.cell)) open.emplace(goal.start, goal.cell.x, goal.cell.y);
  }
  Grid<Distance> result(costs.size(), kNoDistance);
  while (!open.empty()) {
    const auto [distance, x, y] = open.top();
    open.pop();
    const Cell at{x, y};
    if (distance > kMaxDistance || result[at] != kNoDistance) continue;
    result[at] = static_cast<Distance>(distance);
    for (const Cell step : kSteps) {
      const Cell to = at + step;
      const auto cost = step_cost(costs, at, to);
      if (cost && result[to] == kNoDistance) open.emplace(distance + *cost, to.x, to.y);
    }
  }
  return result;
}

Grid<Direction> directions(const Grid<Cost>& costs, std::span<const Goal> goals) {
  const Grid<Distance> field = distances(costs, goals);
  Grid<Direction> result(costs.size(), kNoDirection);
  for (const Cell at : cells_of(costs.size())) {
    if (field[at] == kNoDistance) continue;
    std::int64_t best = INT64_MAX;
    for (Direction direction = 0; direction < 8; ++direction) {
      const Cell to = at + kSteps[direction];
      const auto cost = step_cost(costs, at, to);
      if (!cost || field[to] == kNoDistance || *cost + field[to] >= best) continue;
      best = *cost + field[to];
      result[at] = direction;
    }
  }
  for (const Goal& goal : goals) {
    if (field[goal.cell] == goal.start) result[goal.cell] = kArrived;
  }
  return result;
}

std::vector<Cell> follow(const Grid<Direction>& directions, Cell from) {
  if (directions[from] == kNoDirection) return {};
  std::vector<Cell> cells{from};
  while (directions[cells.back()] != kArrived) cells.push_back(cells.back() + kSteps[directions[cells.back()]]);
  return cells;
}

int weight(int distance, int hold, int reach) {
  if (distance <= hold) return 32767;
  if (distance >= reach) return 0;
  return (32768 * (reach - distance) + (reach - hold) / 2) / (reach - hold);
}

Grid<Influence> influence(const Grid<Cost>& map, std::span<const Source> sources, std::span<const Curve> curves) {
  const std::vector<Cell> cells = cells_of(map.size());
  Grid<std::int64_t> sums(map.size());
  for (const Source& source : sources) {
    const Grid<int> lengths = lengths_from(map, source);
    for (const Cell at : cells) {
      if (map[at] == 0 || lengths[at] < 0) continue;
      sums[at] += (source.strength * weight_of(source, curves, lengths[at]) + 16384) >> 15;
    }
  }
  Grid<Influence> result(map.size());
  for (const Cell at : cells) result[at] = saturated(sums[at]);
  return result;
}

Grid<Influence> potential(Size size, std::span<const Term> terms) {
  Grid<Influence> result(size);
  for (const Cell at : cells_of(size)) result[at] = saturated(sum_at(terms, at));
  return result;
}

Grid<Cost> costs(const Grid<Cost>& map, std::span<const Term> terms) {
  Grid<Cost> result(map.size());
  for (const Cell at : cells_of(map.size())) {
    if (map[at] != 0) result[at] = static_cast<Cost>(std::clamp<std::int64_t>(map[at] + sum_at(terms, at), 1, 65535));
  }
  return result;
}

}  // namespace wf::reference
