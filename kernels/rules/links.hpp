// Links, as the solvers see them: each way along a link is an arc of its own.
#pragma once

#include <span>

#include "kernels/rules/step.hpp"

namespace wf::kernels {

struct Arc {
  Cell from;
  Cell to;
  Distance cost = 0;  ///< At least 1, so that no cycle of cells can hold up its own distances.
  LinkId link = kNoLink;
};

WARFIELD_RULE bool reads_before(Cell a, Cell b) { return a.y != b.y ? a.y < b.y : a.x < b.x; }

/// The distance of an arc's start by way of its end, which has the distance `beyond`; or `kNoDistance`.
WARFIELD_RULE Distance distance_across(const Arc& arc, Distance beyond) {
  return beyond <= kMaxDistance - arc.cost ? beyond + arc.cost : kNoDistance;
}

/// The arcs that one mover may take, whether or not their ends are open.
struct Links {
  std::span<const Arc> by_start{};  ///< Sorted row by row, and then by link.
  std::span<const Arc> by_end{};    ///< Empty on a GPU; see kernels/cpu/arc_order.hpp.

  /// The place in `by_start` of the first arc from a cell, if there is any.
  WARFIELD_RULE std::size_t first_from(Cell from) const {
    std::size_t index = 0;
    for (std::size_t end = by_start.size(); index < end;) {
      const std::size_t middle = (index + end) / 2;
      reads_before(by_start[middle].from, from) ? index = middle + 1 : end = middle;
    }
    return index;
  }

  /// The oldest arc from a cell that gives it a distance of at most `bound`, or null.
  WARFIELD_RULE const Arc* first_within(View<Distance> distances, Cell from, Distance bound) const {
    std::size_t index = first_from(from);
    for (; index < by_start.size() && by_start[index].from == from; ++index) {
      if (distance_across(by_start[index], atomic_load(distances[by_start[index].to])) <= bound)
        return &by_start[index];
    }
    return nullptr;
  }
};

}  // namespace wf::kernels
