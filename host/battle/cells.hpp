// Small tools for cells and areas on the host.
#pragma once

#include <fmt/core.h>

#include <string>
#include <utility>

#include "warfield/grid.hpp"

namespace wf::detail {

inline std::string text_of(Cell at) { return fmt::format("({}, {})", at.x, at.y); }

/// Sorts cells by row, then column.
inline std::pair<int, int> reading_order(Cell at) { return {at.y, at.x}; }

/// The Chebyshev distance from a cell within which this many units count as gathered. It spans a square of four cells
/// per unit, plus two cells on each side.
inline int gathering_radius(std::size_t units) {
  int radius = 0;
  while (static_cast<std::size_t>(radius) * radius < units) ++radius;
  return radius + 2;
}

/// Row by row.
template <class Visit>
void for_each_cell(Area area, const Visit& visit) {
  for (int y = 0; y < area.size.height; ++y) {
    for (int x = 0; x < area.size.width; ++x) visit(area.corner + Cell{x, y});
  }
}

template <class T>
Grid<T> cropped(const Grid<T>& grid, Area area) {
  Grid<T> part(area.size);
  for_each_cell(area, [&](Cell at) { part[at - area.corner] = grid[at]; });
  return part;
}

}  // namespace wf::detail
