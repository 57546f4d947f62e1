// Where a regiment's units stand at the start.
#pragma once

#include <functional>

#include "warfield/regiments.hpp"

namespace wf::detail {

// All cells of a shape that are on a map of that size, row by row. They throw if the shape is not allowed.
std::vector<Cell> cells_of(const DeploymentArc& arc, Size map);
std::vector<Cell> cells_of(std::span<const Cell> polygon, Size map);

/// `count` of the cells, evenly spread, or all of them. Throws if there are too few.
std::vector<Cell> spread_over(std::vector<Cell> cells, std::optional<int> count);

/// The wanted cells that are open and free, and in place of the others the free cells that are nearest to their middle.
/// It is empty if there is no room. `taken(area)` tells which cells of an area are not free.
std::vector<Cell> fit_in(const Grid<Cost>& map, std::span<const Cell> wanted,
                         const std::function<Grid<std::uint8_t>(Area)>& taken);

}  // namespace wf::detail
