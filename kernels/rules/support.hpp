// What repair keeps of a field whose costs have changed.
//
// A distance is supported if its cell is open and is a goal, or has a step, a wedge or a link that makes it no more
// than it is. Unsupported distances are withdrawn until none is left. Every step costs something, so chains of support
// end on goals, and what stays is the same in any order: upper bounds, which the solver then lowers to the exact
// distances.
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

/// The same for each wedge of an any-angle field. A wedge supports a cell only while both its sides keep their
/// distances.
WARFIELD_RULE unsigned supporting_wedges(const Field& field, Cell at, Distance here) {
  unsigned wedges = 0;
  for (int wedge = 0; wedge < kWedges; ++wedge) {
    const Cell ahead = step_of(straight_side(wedge));
    const Distance straight = atomic_load(field.distances[at + ahead]);
    const Distance diagonal = atomic_load(field.distances[at + step_of(diagonal_side(wedge))]);
    if (straight >= here || diagonal >= straight || step_cost(field.costs, at, diagonal_side(wedge)) == kNoDistance)
      continue;
    const Distance rise =
        wedge_rise(field.costs[at] + field.costs[at + ahead], straight, diagonal, dither_of(at, ahead));
    wedges |= straight + rise <= here ? 1U << wedge : 0;
  }
  return wedges;
}

WARFIELD_RULE bool supported_by_neighbours(const Field& field, Cell at, Distance here) {
  return supporting_steps(field, at, here) != 0 || (field.any_angle && supporting_wedges(field, at, here) != 0);
}

/// Marks the start of each arc that is a better way on than any step or wedge. It runs before `MarkGoals`.
struct MarkLinks {
  Field field;

  WARFIELD_RULE void operator()(std::uint32_t index) const {
    const Arc arc = field.links.by_start[index];
    const Distance here = field.distances[arc.from];
    if (here == kNoDistance || distance_across(arc, field.distances[arc.to]) != here) return;
    if (supported_by_neighbours(field, arc.from, here)) return;
    atomic_store(field.directions[arc.from], kTakeLink);  // Two arcs may share a cell.
  }
};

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
         !supported_by_neighbours(field, arc.from, here);
}

/// Lets cells that are goals no more lose their distances.
struct UnmarkGoals {
  View<Direction> directions;
  const Cell* cells;  ///< Each only once.

  WARFIELD_RULE void operator()(std::uint32_t index) const { directions[cells[index]] = kNoDirection; }
};

}  // namespace wf::kernels
