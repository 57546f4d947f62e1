#pragma once

#include <vector>

#include "kernels/rules/step.hpp"

namespace wf::detail {

/// Leaves only the corners of a path that leads down `distances`, as `PathOptions::smooth` promises.
void smooth(kernels::View<const Cost> costs, kernels::View<const Distance> distances, std::vector<Cell>& cells);

}  // namespace wf::detail
