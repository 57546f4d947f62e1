#pragma once

#include <vector>

#include "kernels/rules/step.hpp"

namespace wf::detail {

/// Reduces a path that descends `distances` to its corners, as `PathOptions::smooth` describes.
void smooth(kernels::View<const Cost> costs, kernels::View<const Distance> distances, std::vector<Cell>& cells);

}  // namespace wf::detail
