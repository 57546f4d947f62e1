// Straight lines over the grid, for path smoothing and for a path's exposure. Smoothing is string pulling: a run of the
// path is replaced by a straight line if the line touches no wall and costs no more.
#include "host/paths/lines.hpp"

#include <algorithm>
#include <boost/multiprecision/cpp_int.hpp>
#include <cmath>

#include "host/fields/layer_state.hpp"
#include "kernels/rules/sight.hpp"
#include "warfield/paths.hpp"

namespace wf {
namespace {

using kernels::abs;
using kernels::cell_on_line;
using kernels::View;
using Uint128 = boost::multiprecision::uint128_t;

int sign_of(int value) { return value < 0 ? -1 : 1; }

/// Whether stepping from cell to cell along the line costs no more than `budget`.
bool grid_line_within(View<const Cost> costs, Cell from, Cell to, Distance budget) {
  std::uint64_t total = 0;
  Cell at = from;
  for (int steps = 1; at != to && total <= budget; ++steps) {
    const Cell next = cell_on_line(from, to, steps);
    Direction direction = 0;
    while (at + step_of(direction) != next) ++direction;
    total += kernels::step_cost(costs, std::exchange(at, next), direction);
  }
  return total <= budget;
}

/// Whether the exact line between two cells' centres touches no wall, not even at a corner, and costs no more than
/// `budget`. Its cost is the sum of each cell's cost times the length of line in that cell. The line must be neither
/// horizontal nor vertical.
bool exact_line_within(View<const Cost> costs, Cell from, Cell to, Distance budget) {
  const std::int64_t dx = abs(to.x - from.x);
  const std::int64_t dy = abs(to.y - from.y);
  const Cell step{sign_of(to.x - from.x), sign_of(to.y - from.y)};
  // Positions on the line are whole numbers, from 0 to 2 x dx x dy.
  const std::int64_t parts = 2 * dx * dy;
  std::int64_t next_column = dy;
  std::int64_t next_row = dx;
  std::int64_t position = 0;
  std::uint64_t sum = 0;
  for (Cell at = from;;) {
    const std::int64_t exit_position = std::min({next_column, next_row, parts});
    if (costs[at] == kWall) return false;
    sum += costs[at] * static_cast<std::uint64_t>(exit_position - std::exchange(position, exit_position));
    if (at == to) break;
    const Cell move{next_column == exit_position ? step.x : 0, next_row == exit_position ? step.y : 0};
    if (costs[at + Cell{move.x, 0}] == kWall || costs[at + Cell{0, move.y}] == kWall) return false;
    at = at + move;
    next_column += move.x != 0 ? 2 * dy : 0;
    next_row += move.y != 0 ? 2 * dx : 0;
  }
  // A square root is correctly rounded on every machine, and these numbers are too small for the rounding to cross a
  // whole number.
  const auto length = static_cast<std::uint64_t>(
      std::ceil(std::sqrt(static_cast<double>((dx * dx + dy * dy) * kCellDistance * kCellDistance))));
  return Uint128{sum} * length <= Uint128{budget} * static_cast<std::uint64_t>(parts);
}

}  // namespace

Distance detail::cost_of_steps(View<const Cost> costs, std::span<const Cell> cells) {
  Distance total = 0;
  for (std::size_t i = 1; i < cells.size(); ++i)
    total += (costs[cells[i - 1]] + costs[cells[i]]) * kernels::walk_length(cells[i] - cells[i - 1]);
  return total;
}

std::size_t detail::smooth(const kernels::Field& ground, std::span<Cell> cells) {
  const View<const Cost> costs = ground.costs;
  const auto can_join = [&](Cell from, Cell to, Distance budget) {
    if (!ground.diagonals) return false;
    return grid_line_within(costs, from, to, budget) &&
           (from.x == to.x || from.y == to.y || exact_line_within(costs, from, to, budget));
  };
  // From each kept corner, try a line to each later turn of the path. When one fails, keep the turn before it.
  std::size_t kept = 0;
  std::optional<Cell> last_turn;
  Distance since_kept = 0;
  Distance since_turn = 0;
  Cell before = cells.front();
  for (std::size_t i = 1; i < cells.size(); ++i) {
    const Cell at = cells[i];
    since_turn += cost_of_steps(costs, std::array{before, at});
    const Cell step = at - std::exchange(before, at);
    if (i + 1 < cells.size() && cells[i + 1] - at == step) continue;
    if (last_turn && !can_join(cells[kept], at, since_kept + since_turn)) {
      cells[++kept] = *last_turn;
      since_kept = 0;
    }
    since_kept += std::exchange(since_turn, 0);
    last_turn = at;
  }
  if (last_turn) cells[++kept] = *last_turn;
  return kept + 1;
}

detail::Walk::Walk(const Path& path, Size map) {
  for (const Cell corner : path.cells) {
    checked_cell(corner, map, "the path's cell");
    if (cells.empty()) cells.push_back(corner);
    const Cell from = cells.back();
    if (const std::size_t next = link_ends.size();
        next < path.links.size() && path.links[next].from == from && path.links[next].to == corner) {
      link_ends.push_back(cells.size());
      cells.push_back(corner);
    }
    for (int steps = 1; cells.back() != corner; ++steps) cells.push_back(cell_on_line(from, corner, steps));
    check_count(cells.size(), "cells on the path");
  }
}

Exposure exposure(const Path& path, const Layer& threat) {
  const detail::Walk walk(path, threat.size());
  const std::vector<Cell>& cells = walk.cells;
  if (cells.empty()) return {};
  const std::vector<Influence> values = threat.at(cells);
  std::int64_t sum = 0;
  for (std::size_t i = 1; i < cells.size(); ++i) {
    if (walk.ends_link(i)) continue;
    sum += (std::int64_t{values[i - 1]} + values[i]) * kernels::walk_length(cells[i] - cells[i - 1]);
  }
  return {static_cast<double>(sum) / kCellDistance, std::ranges::max(values)};
}

}  // namespace wf
