// What repair keeps of a field whose costs have changed.
//
// A distance is supported if its cell is open and is a goal, or has a step or a link that makes it no more than it is.
// Unsupported distances are withdrawn until none is left. Every step costs something, so chains of support end on
// goals, and what stays is the same in any order: upper bounds, which the solver then lowers to the exact distances.
#pragma once

#include "kernels/rules/field.hpp"

namespace wf::kernels {

/// A field whose distances and directions were exact before the costs of some squares changed.
struct FieldRepair {
  Field field;
  std::span<const Cell> squares;  ///< In host memory. They include those in which a link or a goal has gone.
};

/// A bit for each direction whose step supports the distance `here` of an open cell.
WARFIELD_RULE unsigned supporting_steps(const Field& field, Cell at, Distance here) {
  unsigned steps = 0;
  WARFIELD_UNROLL
  for (Direction direction = 0; direction < kDirections; ++direction) {
    const Distance beyond = atomic_load(field.distances[at + step_of(direction)]);
    const Distance step = step_cost(field.costs, at, direction);
    const bool allowed = step != kNoDistance && (field.diagonals || !is_diagonal(direction));
    steps |= allowed && beyond != kNoDistance && beyond + step <= here ? 1U << direction : 0;
  }
  return steps;
}

/// Whether an open cell keeps its distance without a step. Its old direction tells if it was a goal or took a link.
WARFIELD_RULE bool anchored(const Field& field, Cell at, Distance here) {
  const Direction direction = field.directions[at];
  if (direction != kTakeLink) return direction == kArrived;
  return field.links.first_within(field.distances, at, here) != nullptr;
}

/// Whether an arc's start took a link, and has lost all support. A start that has become a wall is in a changed square.
WARFIELD_RULE bool lost_support(const Field& field, const Arc& arc) {
  const Distance here = field.distances[arc.from];
  return here != kNoDistance && field.directions[arc.from] == kTakeLink && !anchored(field, arc.from, here) &&
         supporting_steps(field, arc.from, here) == 0;
}

/// Lets cells that are goals no more lose their distances.
struct UnmarkGoals {
  View<Direction> directions;
  const Cell* cells;  ///< Each only once.

  WARFIELD_RULE void operator()(std::uint32_t index) const { directions[cells[index]] = kNoDirection; }
};

}  // namespace wf::kernels
