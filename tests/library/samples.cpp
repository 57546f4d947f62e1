#include "samples.hpp"

#include <algorithm>

namespace wf::test {

Grid<Cost> drawn(std::string_view rows) {
  const auto width = static_cast<int>(std::min(rows.find('/'), rows.size()));
  Grid<Cost> map({width, static_cast<int>(std::count(rows.begin(), rows.end(), '/')) + 1});
  for (const Cell at : reference::cells_of(map.size())) {
    const char letter = rows.at(at.y * (width + 1) + at.x);
    map[at] = static_cast<Cost>(letter == '#' ? kWall : letter == '.' ? kOpenGround : letter - '0');
  }
  return map;
}

Grid<Cost> spiral(int side) {
  Grid<Cost> map({side, side}, kWall);
  Cell at;
  map[at] = kOpenGround;
  for (int leg = 0, length = side - 1; length > 0; ++leg) {
    for (int i = 0; i < length; ++i) {
      at = at + step_of(static_cast<Direction>(2 * leg % 8));
      map[at] = kOpenGround;
    }
    if (leg >= 2 && leg % 2 == 0) length -= 2;
  }
  return map;
}

Grid<Cost> Dice::map(Size size, int wall_percent, int dearest, int cheapest) {
  Grid<Cost> costs(size);
  for (Cost& cost : costs.values())
    cost = between(0, 99) < wall_percent ? kWall : static_cast<Cost>(between(cheapest, dearest));
  return costs;
}

Grid<Cost> Dice::halls(Size size, Cost ground) {
  Grid<Cost> costs(size, ground);
  for (int wall = 0; wall < 8; ++wall) {
    const Cell step = wall % 2 == 0 ? Cell{1, 0} : Cell{0, 1};
    Cell at = cell(size) - Cell{step.x * size.width / 4, step.y * size.height / 4};
    for (int left = std::min(size.width, size.height) / 2; left > 0; --left, at = at + step) {
      if (size.contains(at)) costs[at] = kWall;
    }
  }
  return costs;
}

Source Dice::source(Size size, int least_reach, int most_reach) {
  Source source{cell(size), between(-kMaxStrength, kMaxStrength), between(least_reach, most_reach)};
  source.hold = std::clamp(between(-source.reach, source.reach + 2), 0, source.reach);
  source.spread = static_cast<Spread>(std::max(between(-2, 2), 0));
  return source;
}

std::vector<Source> Dice::sources(int count, Size size, int least_reach, int most_reach) {
  std::vector<Source> all(count);
  for (Source& each : all) each = source(size, least_reach, most_reach);
  return all;
}

}  // namespace wf::test
