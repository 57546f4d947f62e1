#pragma once

#include <algorithm>
#include <span>

#include "kernels/rules/field.hpp"
#include "warfield/paths.hpp"

namespace wf::detail {

/// Each cell is a step from the one before it.
Distance cost_of_steps(kernels::View<const Cost> costs, std::span<const Cell> cells);

/// Moves the corners of such a walk to its front, and returns how many they are.
std::size_t smooth(const kernels::Field& ground, std::span<Cell> cells);

/// Every cell that a path passes, smoothed or not. Each is a step or a link from the one before it.
struct Walk {
  /// Throws for a cell off the map.
  Walk(const Path& path, Size map);

  [[nodiscard]] bool ends_link(std::size_t place) const { return std::ranges::binary_search(link_ends, place); }

  std::vector<Cell> cells;
  std::vector<std::size_t> link_ends;  ///< Places in `cells`.
};

}  // namespace wf::detail
