// The rules of a flow field that work on one goal, cell or position at a time.
#pragma once

#include <span>

#include "kernels/rules/links.hpp"
#include "kernels/rules/sum.hpp"
#include "kernels/rules/wedge.hpp"

namespace wf::kernels {

/// A field's input and output, all in device memory.
struct Field {
  View<const Cost> costs;
  std::span<const Goal> goals;  ///< On the map. One that starts at `kNoDistance` is left out.
  View<Distance> distances;
  View<Direction> directions;
  bool seeded = false;  ///< The distances already hold starts, as if each such cell were a goal.
  bool diagonals = true;
  Links links{};
  std::span<const Cell> until{};  ///< With any, distances above `limit_after` the furthest of them are left out.
  Distance margin = 0;
  bool any_angle = false;  ///< Wedges give distances too. It needs `diagonals`.
};

/// The step to take from a cell of a solved field, before its links and goals are marked.
WARFIELD_RULE Direction direction_of(const Field& field, Cell at) {
  return field.any_angle ? cheapest_descent(field.costs, field.distances, at)
                         : downhill(field.costs, field.distances, at, field.diagonals);
}

WARFIELD_RULE bool seeds(const Field& field, const Goal& goal) {
  return goal.start != kNoDistance && field.costs[goal.cell] != kWall;
}

WARFIELD_RULE Distance limit_after(const Field& field, Distance furthest) {
  return min(min(furthest, kMaxDistance) + field.margin, kMaxDistance);
}

/// The distance that an arc offers to its start, whose end has the distance `beyond`; or `kNoDistance`.
WARFIELD_RULE Distance offer_of(const Field& field, const Arc& arc, Distance beyond) {
  return field.costs[arc.from] == kWall ? kNoDistance : distance_across(arc, beyond);
}

/// Marks each goal whose distance is still its own start. `downhill` alone would lead on from a goal that another
/// merely ties with.
struct MarkGoals {
  Field field;

  WARFIELD_RULE void operator()(std::uint32_t index) const {
    const Goal goal = field.goals[index];
    if (!seeds(field, goal) || field.distances[goal.cell] != goal.start) return;
    atomic_store(field.directions[goal.cell], kArrived);  // Two goals may share a cell.
  }
};

inline constexpr std::uint32_t kNoFault = 0xFFFFFFFF;

// A reduction maps each index to a result, and `merge` joins two results in any order.

/// Finds the first goal that is off the map or starts too far away.
struct CheckGoals {
  struct Result {
    std::uint32_t first_fault = kNoFault;
  };
  const Goal* goals;
  Size size;

  WARFIELD_RULE Result operator()(std::uint32_t index) const {
    const Goal goal = goals[index];
    return {size.contains(goal.cell) && goal.start <= kMaxDistance ? kNoFault : index};
  }
  WARFIELD_RULE static Result merge(Result a, Result b) { return {min(a.first_fault, b.first_fault)}; }
};

/// Counts the cells that were reached, and the open cells beside them that were not, which can only be too far. A
/// diagonal step needs both cells beside it open, so checking the four orthogonal neighbours is enough.
struct SummarizeField {
  struct Result {
    std::uint32_t reached = 0;
    std::uint32_t cut_off = 0;
  };
  View<const Cost> costs;
  View<const Distance> distances;

  WARFIELD_RULE Result operator()(std::uint32_t index) const {
    const int at = costs.index(cell_at(costs.size, index));
    const Distance* here = distances.data + at;
    if (*here != kNoDistance) return {1, 0};
    if (costs.data[at] == kWall) return {};
    return {0, (here[1] & here[-1] & here[costs.pitch] & here[-costs.pitch]) != kNoDistance ? 1U : 0U};
  }
  WARFIELD_RULE static Result merge(Result a, Result b) { return {a.reached + b.reached, a.cut_off + b.cut_off}; }
};

/// Counts the arcs whose ends were reached but whose open starts were not.
struct CountCutOffArcs : SumReduction {
  Field field;

  WARFIELD_RULE Total operator()(std::uint32_t index) const {
    const Arc arc = field.links.by_start[index];
    const bool missed = field.costs[arc.from] != kWall && field.distances[arc.from] == kNoDistance;
    return {missed && field.distances[arc.to] != kNoDistance ? 1U : 0U};
  }
};

struct CountOpenGoals : SumReduction {
  Field field;

  WARFIELD_RULE Total operator()(std::uint32_t index) const { return {seeds(field, field.goals[index]) ? 1U : 0U}; }
};

}  // namespace wf::kernels
