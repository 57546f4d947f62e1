#include "edits.hpp"

#include <algorithm>

namespace wf::bench {

Cell random_cell(Size size, std::mt19937& rng) {
  return {static_cast<int>(rng() % size.width), static_cast<int>(rng() % size.height)};
}

Area building_site(const Grid<Cost>& map, std::mt19937& rng, const std::function<bool(Area)>& allowed) {
  constexpr int kDraws = 32;
  const Size size{std::clamp(map.width() / 2, 1, 12), std::clamp(map.height() / 2, 1, 8)};
  Area best{{}, size};
  std::size_t most_open = 0;
  for (int draw = 0; draw < kDraws && most_open < size.cells(); ++draw) {
    const Area site{random_cell({map.width() - size.width + 1, map.height() - size.height + 1}, rng), size};
    std::size_t open = 0;
    for_each_cell(site, [&](Cell at) { open += map[at] != kWall ? 1 : 0; });
    if (open <= most_open || !allowed(site)) continue;
    best = site;
    most_open = open;
  }
  return best;
}

Edit razing(Area site, const Grid<Cost>& ground) {
  Edit edit{site.corner, Grid<Cost>(site.size)};
  for_each_cell(site, [&](Cell at) { edit.costs[at - site.corner] = ground[at]; });
  return edit;
}

}  // namespace wf::bench
