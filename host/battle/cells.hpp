// Small tools for cells and areas on the host.
#pragma once

#include <fmt/core.h>

#include <string>
#include <utility>

#include "kernels/rules/view.hpp"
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

/// It has no margins, so it is only for rules that read no cell off the map.
inline kernels::View<const Cost> view_of(const Grid<Cost>& map) {
  return {map.values().data(), map.size(), map.width()};
}

inline Cell nearest_on(Size map, Cell at) {
  return {kernels::clamp(at.x, 0, map.width - 1), kernels::clamp(at.y, 0, map.height - 1)};
}

/// The mean of some cells, of which there is at least one, rounded to the nearest.
template <class Cells>
Cell mean_of(const Cells& cells) {
  std::int64_t x = 0;
  std::int64_t y = 0;
  std::int64_t count = 0;
  for (const Cell at : cells) {
    x += at.x;
    y += at.y;
    ++count;
  }
  return {static_cast<int>((x + count / 2) / count), static_cast<int>((y + count / 2) / count)};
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
