#include "host/battle/regiments/deployment.hpp"

#include <algorithm>

#include "host/battle/cells.hpp"
#include "host/battle/regiments/bearing.hpp"
#include "host/battle/walk_outward.hpp"
#include "host/fields/checks.hpp"
#include "kernels/rules/falloff.hpp"
#include "kernels/rules/links.hpp"
#include "warfield/error.hpp"

namespace wf {
namespace {

constexpr int kMostCorners = 256;

std::int64_t cross(std::int64_t x, std::int64_t y, Cell other) { return x * other.y - y * other.x; }

std::vector<Cell> deploy_on(const Grid<Cost>& map, std::vector<Cell> cells, std::optional<int> count) {
  std::erase_if(cells, [&](Cell at) { return map[at] == kWall; });
  return detail::spread_over(std::move(cells), count);
}

}  // namespace

std::vector<Cell> detail::cells_of(const DeploymentArc& arc, Size map) {
  check_range("the arc's radius", arc.radius, 1, kMaxSide);
  check_range("the arc's depth", arc.depth, 1, arc.radius);
  check_range("the x of the arc's centre", arc.centre.x, -kMaxSide, map.width + kMaxSide);
  check_range("the y of the arc's centre", arc.centre.y, -kMaxSide, map.height + kMaxSide);
  const auto sweep = static_cast<int>(((std::int64_t{arc.to} - arc.from) % 360 + 360) % 360);
  const Fixed2 from = vector_of(arc.from);
  const Fixed2 to = vector_of(arc.to);
  const std::int64_t inner = arc.radius - arc.depth;
  const auto holds = [&](Cell offset) {
    const std::int64_t square = std::int64_t{offset.x} * offset.x + std::int64_t{offset.y} * offset.y;
    const bool after_from = cross(from.x, from.y, offset) >= 0;
    const bool before_to = cross(to.x, to.y, offset) <= 0;
    return square <= std::int64_t{arc.radius} * arc.radius && (square > inner * inner || inner == 0) &&
           (sweep == 0 || (sweep <= 180 ? after_from && before_to : after_from || before_to));
  };
  const kernels::Window box = kernels::Window::around(arc.centre, arc.radius, map);
  std::vector<Cell> cells;
  for_each_cell({box.first, box.size()}, [&](Cell at) {
    if (holds(at - arc.centre)) cells.push_back(at);
  });
  return cells;
}

std::vector<Cell> detail::cells_of(std::span<const Cell> polygon, Size map) {
  check_range("the number of the polygon's corners", std::ssize(polygon), 3, kMostCorners);
  for (const Cell corner : polygon) checked_cell(corner, map, "the polygon's corner");
  const auto [top, bottom] = std::ranges::minmax(polygon, {}, &Cell::y);
  const auto [left, right] = std::ranges::minmax(polygon, {}, &Cell::x);
  std::vector<Cell> cells;
  std::vector<std::uint8_t> crossings;
  std::vector<std::uint8_t> on_edge;
  for (int y = top.y; y <= bottom.y; ++y) {
    crossings.assign(right.x - left.x + 2, 0);
    on_edge.assign(crossings.size(), 0);
    for (std::size_t i = 0; i < polygon.size(); ++i) {
      const auto [upper, lower] =
          std::ranges::minmax(polygon[i], polygon[(i + 1) % polygon.size()], kernels::reads_before);
      if (y < upper.y || y > lower.y) continue;
      if (upper.y == lower.y) {
        std::fill(on_edge.begin() + (upper.x - left.x), on_edge.begin() + (lower.x - left.x) + 1, 1);
        continue;
      }
      const int height = lower.y - upper.y;
      const int x_times_height = (upper.x - left.x) * height + (lower.x - upper.x) * (y - upper.y);
      if (x_times_height % height == 0) on_edge[x_times_height / height] = 1;
      if (y < lower.y) crossings[x_times_height / height + 1] ^= 1U;
    }
    bool inside = false;
    for (int x = left.x; x <= right.x; ++x) {
      inside = inside != (crossings[x - left.x] != 0);
      if (inside || on_edge[x - left.x] != 0) cells.push_back({x, y});
    }
  }
  return cells;
}

std::vector<Cell> detail::spread_over(std::vector<Cell> cells, std::optional<int> count) {
  if (!count) return cells;
  check_range("the count", *count, 1, kMaxCount);
  if (*count > std::ssize(cells)) {
    throw Error(fmt::format("there are {} units, but the shape has room for {}", *count, cells.size()));
  }
  std::vector<Cell> chosen(*count);
  for (std::size_t i = 0; i < chosen.size(); ++i) chosen[i] = cells[(2 * i + 1) * cells.size() / (2 * chosen.size())];
  return chosen;
}

std::vector<Cell> detail::fit_in(const Grid<Cost>& map, std::span<const Cell> wanted,
                                 const std::function<Grid<std::uint8_t>(Area)>& taken) {
  const Cell middle = nearest_on(map.size(), mean_of(wanted));
  int extent = 0;
  for (const Cell at : wanted) extent = std::max(extent, kernels::chebyshev(at - middle));
  const auto window = kernels::Window::around(middle, extent + 2 * gathering_radius(wanted.size()), map.size());
  const Area area{window.first, window.size()};
  const Grid<Cost> ground = cropped(map, area);
  Grid<std::uint8_t> used = taken(area);

  std::vector<Cell> cells;
  const auto take = [&](Cell at) {
    if (ground.size().contains(at) && ground[at] != kWall && std::exchange(used[at], 1) == 0) {
      cells.push_back(area.corner + at);
    }
    return cells.size() < wanted.size();
  };
  for (const Cell at : wanted) take(at - area.corner);
  const auto rank = [&](Cell at) {
    return std::pair(!area.contains(at) || map[at] == kWall, kernels::walk_length(at - middle));
  };
  const Cell start = std::ranges::min(wanted, {}, rank);
  if (cells.size() < wanted.size() && !rank(start).first) walk_outward(ground, start - area.corner, take);
  if (cells.size() < wanted.size()) return {};
  std::ranges::sort(cells, kernels::reads_before);
  return cells;
}

std::vector<Cell> deploy(const Grid<Cost>& map, Area area, std::optional<int> count) {
  return deploy_on(map, cells_in(checked_area(area, map.size())), count);
}

std::vector<Cell> deploy(const Grid<Cost>& map, const DeploymentArc& arc, std::optional<int> count) {
  return deploy_on(map, detail::cells_of(arc, map.size()), count);
}

std::vector<Cell> deploy(const Grid<Cost>& map, std::span<const Cell> polygon, std::optional<int> count) {
  return deploy_on(map, detail::cells_of(polygon, map.size()), count);
}

}  // namespace wf
