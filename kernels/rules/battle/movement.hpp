// Following a flow field through a crowd: downhill if a cell is free, else round the others, else through a friend.
#pragma once

#include "kernels/rules/battle/local_search.hpp"

namespace wf::kernels {

/// A bit for each direction whose neighbour passes `test(index)`. It has no branch, which a crowd would mispredict.
template <class Test>
WARFIELD_RULE unsigned neighbours_where(View<const Cost> terrain, Cell at, Test test) {
  unsigned directions = 0;
  WARFIELD_UNROLL for (Direction direction = 0; direction < kDirections; ++direction) {
    directions |= static_cast<unsigned>(test(terrain.index(at + step_of(direction)))) << direction;
  }
  return directions;
}

template <class Height>
WARFIELD_RULE unsigned lower_neighbours(View<const Cost> terrain, Cell at, Height height) {
  const auto here = height(terrain.index(at));
  return neighbours_where(terrain, at, [&](int index) { return height(index) < here; });
}

/// Of a set of directions, the step with the least `height(index)` plus step cost. Ties go to the first direction in a
/// rotation, whose start and sense come from `tie_break`.
template <class Height>
WARFIELD_RULE Direction best_step(View<const Cost> terrain, Cell at, unsigned directions, unsigned tie_break,
                                  Height height) {
  Direction best = kNoDirection;
  std::int64_t best_rank = INT64_MAX;
  for (; directions != 0; directions &= directions - 1) {
    const auto direction = static_cast<Direction>(countr_zero(directions));
    const Distance step = step_cost(terrain, at, direction);
    const unsigned turn =
        ((tie_break & kDirections) != 0 ? direction - tie_break : tie_break - direction) % kDirections;
    const std::int64_t route = static_cast<std::int64_t>(height(terrain.index(at + step_of(direction)))) + step;
    const std::int64_t rank = step == kNoDistance ? INT64_MAX : route * kDirections + turn;
    best = rank < best_rank ? direction : best;
    best_rank = min(best_rank, rank);
  }
  return best;
}

/// The same for a unit, with a random draw as the tie-break, so that ties favour no direction.
template <class Height>
WARFIELD_RULE Direction best_step(const BattleView& battle, const UnitState& self, unsigned directions, Height height) {
  if (directions == 0) return kNoDirection;
  const auto tie_break = static_cast<unsigned>(battle.rng.draw(self.id, Purpose::step));
  return best_step(battle.terrain, self.cell(), directions, tie_break, height);
}

WARFIELD_RULE unsigned free_neighbours(const BattleView& battle, Cell at) {
  return neighbours_where(battle.terrain, at, [&](int index) { return battle.occupants.data[index] == kNoSlot; });
}

template <class Height>
WARFIELD_RULE Direction free_step_down(const BattleView& battle, const UnitState& self, Height height) {
  const unsigned lower = lower_neighbours(battle.terrain, self.cell(), height);
  return best_step(battle, self, lower & free_neighbours(battle, self.cell()), height);
}

WARFIELD_RULE Direction free_step_along(const BattleView& battle, const UnitState& self, const Distance* field) {
  return free_step_down(battle, self, [field](int index) { return field[index]; });
}

/// Heads for the reachable cell with the lowest flow field distance, if any is lower than that of the unit's own cell.
WARFIELD_RULE Intent detour(const BattleView& battle, const UnitState& self, const LocalSearch& local_search,
                            const Distance* field) {
  const std::uint64_t tie_break = battle.rng.draw(self.id, Purpose::cell);
  Cell best;
  Distance best_distance = field[battle.terrain.index(self.cell())];
  std::uint64_t best_rank = 0;
  for (CellMask cells = local_search.reachable(); cells.any();) {
    const Cell offset = cells.take();
    const Distance distance = field[battle.terrain.index(self.cell() + offset)];
    if (distance > best_distance) continue;
    const std::uint64_t rank = rank_of(offset, walk_length(offset), tie_break);
    if (distance == best_distance && rank > best_rank) continue;
    best = offset;
    best_distance = distance;
    best_rank = rank;
  }
  if (best == Cell{}) return {};
  const Direction step = local_search.step_towards(best, tie_break);
  return Intent::to_step(step, step_of(step) == best ? 0 : Intent::detours);
}

/// Whether `other` swaps cells with a friend that it blocks. Units with the same goal never swap, as it gains nothing.
WARFIELD_RULE bool yields(const BattleView& battle, const UnitState& other, const UnitState& self, bool self_flees) {
  if (other.faction != self.faction || battle.kinds[other.kind].move_ticks == 0 || !other.arrived()) return false;
  if (other.order_kind == kUnitOrder || self.order_kind == kUnitOrder) return self.order_kind == kUnitOrder;
  if (battle.fleeing(other) || self_flees) return battle.fleeing(other) != self_flees;
  if (!self.in_group() || !other.in_group()) return self.in_group();
  const Distance* field = battle.groups[other.group()].distances;
  return other.order_kind != self.order_kind &&
         field[battle.terrain.index(self.cell())] < field[battle.terrain.index(other.cell())];
}

/// A unit that is pushing cannot be pushed, so only half of those who could push do. That breaks up any queue.
WARFIELD_RULE bool may_push_now(const BattleView& battle, const UnitState& self) {
  return (battle.rng.draw(self.id, Purpose::push) & 1) != 0;
}

WARFIELD_RULE Intent push_along(const BattleView& battle, const UnitState& self, const Distance* field, bool flees) {
  if (!may_push_now(battle, self)) return {};
  const auto height = [field](int index) { return field[index]; };
  unsigned yielding = 0;
  unsigned ahead = lower_neighbours(battle.terrain, self.cell(), height) & ~free_neighbours(battle, self.cell());
  for (; ahead != 0; ahead &= ahead - 1) {
    const int direction = countr_zero(ahead);
    const std::uint32_t slot = battle.occupants[self.cell() + step_of(static_cast<Direction>(direction))];
    yielding |= static_cast<unsigned>(yields(battle, battle.units[slot], self, flees)) << direction;
  }
  return Intent::to_step(best_step(battle, self, yielding, height), Intent::pushes);
}

}  // namespace wf::kernels
