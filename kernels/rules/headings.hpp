// The way down a field, at any angle.
#pragma once

#include "kernels/rules/field.hpp"
#include "kernels/rules/fixed_point.hpp"

namespace wf::kernels {

/// The unit vector from the centre of a cell on the map; (0, 0) if its direction names no step. From anywhere in the
/// cell, it leads only into open cells.
WARFIELD_RULE Fixed2 cell_heading(const Field& field, Cell at) {
  const Cell step = step_of(field.directions[at]);
  return unit_vector({step.x, step.y});
}

}  // namespace wf::kernels
