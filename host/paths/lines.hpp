#pragma once

#include <algorithm>
#include <span>

#include "kernels/rules/field.hpp"
#include "warfield/paths.hpp"

namespace wf::detail {

/// Moves the corners of a walk down a field to its front, and returns how many they are.
std::size_t smooth(const kernels::Field& field, std::span<Cell> cells);

/// Every cell that a path passes, smoothed or not. Each is a step or a link from the one before it.
struct Walk {
  /// Throws for a cell off the map.
  Walk(const Path& path, Size map);

  [[nodiscard]] bool ends_link(std::size_t place) const { return std::ranges::binary_search(link_ends, place); }

  std::vector<Cell> cells;
  std::vector<std::size_t> link_ends;  ///< Places in `cells`.
};

}  // namespace wf::detail
