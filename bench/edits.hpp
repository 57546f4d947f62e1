// Buildings, as edits of a map.
#pragma once

#include <functional>
#include <random>

#include "warfield/grid.hpp"

namespace wf::bench {

/// New costs for the cells from `corner` on.
struct Edit {
  Cell corner;
  Grid<Cost> costs;
};

Cell random_cell(Size size, std::mt19937& rng);

/// A site of 12 x 8 cells, or of half the map each way if that is less. It is the first wholly open one of 32 random
/// sites that `allowed` accepts, or else the most open of them.
Area building_site(const Grid<Cost>& map, std::mt19937& rng, const std::function<bool(Area)>& allowed);

inline Edit raising(Area site) { return {site.corner, Grid<Cost>(site.size, kWall)}; }
/// Gives the site the costs that it has in `ground`.
Edit razing(Area site, const Grid<Cost>& ground);

template <class Visit>
void for_each_cell(Area area, const Visit& visit) {
  for (int y = 0; y < area.size.height; ++y) {
    for (int x = 0; x < area.size.width; ++x) visit(area.corner + Cell{x, y});
  }
}

}  // namespace wf::bench
