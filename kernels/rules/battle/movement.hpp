// Following a flow field through a crowd: downhill if a cell is free, else round the others, else through a friend.
#pragma once

#include "kernels/rules/battle/local_search.hpp"
#include "kernels/rules/sight.hpp"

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

/// A direction's place in a rotation, whose start and sense come from `tie_break`.
WARFIELD_RULE unsigned turn_of(Direction direction, unsigned tie_break) {
  return ((tie_break & kDirections) != 0 ? direction - tie_break : tie_break - direction) % kDirections;
}

/// Of a set of directions, the step with the least `height(index)` plus step cost. Ties go to the lowest turn.
template <class Height>
WARFIELD_RULE Direction best_step(View<const Cost> terrain, Cell at, unsigned directions, unsigned tie_break,
                                  Height height) {
  Direction best = kNoDirection;
  std::int64_t best_rank = INT64_MAX;
  directions &= without_cut_corners(neighbours_where(terrain, at, [&](int to) { return terrain.data[to] != kWall; }));
  for (; directions != 0; directions &= directions - 1) {
    const auto direction = static_cast<Direction>(countr_zero(directions));
    const int to = terrain.index(at + step_of(direction));
    const std::int64_t route =
        static_cast<std::int64_t>(height(to)) + open_step_cost(terrain[at], terrain.data[to], direction);
    const std::int64_t rank = route * kDirections + turn_of(direction, tie_break);
    best = rank < best_rank ? direction : best;
    best_rank = min(best_rank, rank);
  }
  return best;
}

/// The best step down a field that may be null, for those who look at it.
WARFIELD_RULE Direction direction_at(View<const Cost> terrain, const Distance* distances, Cell at) {
  if (distances == nullptr || distances[terrain.index(at)] == kNoDistance) return kNoDirection;
  const auto height = [distances](int cell) { return distances[cell]; };
  const Direction step = best_step(terrain, at, lower_neighbours(terrain, at, height), kDirections, height);
  return step == kNoDirection ? kArrived : step;
}

/// `best_step` for a unit, with a random draw as the tie-break, so that ties favour no direction.
template <class Height>
WARFIELD_RULE Direction best_step(const BattleView& battle, const UnitState& self, unsigned directions, Height height) {
  if (directions == 0) return kNoDirection;
  const auto tie_break = static_cast<unsigned>(battle.rng.draw(self.id, Purpose::step));
  return best_step(battle.costs_of(self), self.cell(), directions, tie_break, height);
}

WARFIELD_RULE unsigned free_neighbours(const BattleView& battle, Cell at) {
  return neighbours_where(battle.terrain, at, [&](int index) { return battle.occupants.data[index] == kNoSlot; });
}

template <class Height>
WARFIELD_RULE Direction free_step_down(const BattleView& battle, const UnitState& self, Height height) {
  const unsigned lower = lower_neighbours(battle.terrain, self.cell(), height);
  return best_step(battle, self, lower & free_neighbours(battle, self.cell()), height);
}

WARFIELD_RULE Direction best_step_along(const BattleView& battle, const UnitState& self, unsigned directions,
                                        const Distance* field) {
  return best_step(battle, self, directions, [field](int index) { return field[index]; });
}

/// The directions in which a field falls from a unit's cell, as bits.
struct Ways {
  std::uint8_t free;
  std::uint8_t taken;
};

WARFIELD_RULE Ways ways_along(const BattleView& battle, const UnitState& self, const Distance* field) {
  const unsigned lower = lower_neighbours(battle.terrain, self.cell(), [field](int index) { return field[index]; });
  const unsigned free = free_neighbours(battle, self.cell());
  return {static_cast<std::uint8_t>(lower & free), static_cast<std::uint8_t>(lower & ~free)};
}

WARFIELD_RULE Direction free_step_along(const BattleView& battle, const UnitState& self, const Distance* field) {
  return best_step_along(battle, self, ways_along(battle, self, field).free, field);
}

/// Heads for the reachable cell with the lowest `height(cell)`, if any is lower than the unit's own cell.
template <class Height>
WARFIELD_RULE Intent detour(const BattleView& battle, const UnitState& self, const LocalSearch& local_search,
                            const Height& height) {
  const std::uint64_t tie_break = battle.rng.draw(self.id, Purpose::cell);
  Cell best;
  Distance best_distance = height(self.cell());
  std::uint64_t best_rank = 0;
  for (CellMask cells = local_search.reachable(); cells.any();) {
    const Cell offset = cells.take();
    const Distance distance = height(self.cell() + offset);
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

/// Whether `other` is a friend that is able to change places with a neighbour.
WARFIELD_RULE bool can_swap(const BattleView& battle, const UnitState& other, const UnitState& self) {
  const KindStats& kind = battle.kinds[other.kind];
  if (!battle.occupancy.friends(self.faction, other.faction) || kind.move_ticks == 0 || !other.arrived() ||
      other.action != kNoAction) {
    return false;
  }
  return kind.mover == battle.kinds[self.kind].mover ||
         (battle.costs_of(other)[self.cell()] != kWall &&
          walks_straight(battle.costs_of(other), other.cell(), self.cell()));
}

/// Whether one unit shoots, and so belongs behind another that fights hand to hand.
WARFIELD_RULE bool belongs_behind(const BattleView& battle, const UnitState& one, const UnitState& other) {
  const KindStats& kind = battle.kinds[other.kind];
  return battle.rules.melee_first && battle.kinds[one.kind].shoots() && !kind.shoots() && kind.damage > 0;
}

/// Whether the unit in a slot has cause to swap cells with a friend that it blocks. Units with the same goal have none.
WARFIELD_RULE bool ought_to_yield(const BattleView& battle, std::uint32_t slot, const UnitState& self,
                                  bool self_flees) {
  const UnitState& other = battle.units[slot];
  if (other.order_kind == kUnitOrder || self.order_kind == kUnitOrder) return self.order_kind == kUnitOrder;
  const Conduct conduct = battle.conduct_of(slot);
  const bool other_flees = battle.fleeing(other) || conduct == Conduct::routing;
  if (other_flees || self_flees) return other_flees != self_flees;
  if (belongs_behind(battle, other, self)) return true;
  if (conduct == Conduct::formed && other.order_kind == kNoOrder) return battle.stations[slot].stuck == 0;
  if (!self.in_group() || !other.in_group()) return self.in_group();
  const Distance* field = battle.groups[other.group()].distances;
  return other.order_kind != self.order_kind &&
         field[battle.terrain.index(self.cell())] < field[battle.terrain.index(other.cell())];
}

WARFIELD_RULE bool yields(const BattleView& battle, std::uint32_t slot, const UnitState& self, bool self_flees) {
  return ought_to_yield(battle, slot, self, self_flees) && can_swap(battle, battle.units[slot], self);
}

/// A unit with nothing urgent to do searches the cells round it on one tick in four.
WARFIELD_RULE bool searches_now(const BattleView& battle, const UnitState& self) {
  return battle.rng.draw(self.id, Purpose::idle_search) % 4 == 0;
}

/// A unit that is pushing cannot be pushed, so only half of those who could push do. That breaks up any queue.
WARFIELD_RULE bool may_push_now(const BattleView& battle, const UnitState& self) {
  return (battle.rng.draw(self.id, Purpose::push) & 1) != 0;
}

/// Without regiments or `melee_first`, a unit with no order pushes only fleeing units, and there are none while its
/// faction has no retreat field.
WARFIELD_RULE bool any_may_yield(const BattleView& battle, const UnitState& self) {
  return self.order_kind != kNoOrder || battle.faction_of(self).retreat != nullptr || battle.stations != nullptr ||
         battle.rules.melee_first;
}

/// For a unit that `may_push_now`.
WARFIELD_RULE Intent push_along(const BattleView& battle, const UnitState& self, const Distance* field, Ways ways,
                                bool flees) {
  unsigned yielding = 0;
  for (unsigned ahead = ways.taken; ahead != 0; ahead &= ahead - 1) {
    const int direction = countr_zero(ahead);
    const std::uint32_t slot = battle.occupants[self.cell() + step_of(static_cast<Direction>(direction))];
    yielding |= static_cast<unsigned>(yields(battle, slot, self, flees)) << direction;
  }
  return Intent::to_step(best_step_along(battle, self, yielding, field), Intent::pushes);
}

WARFIELD_RULE Intent push_along(const BattleView& battle, const UnitState& self, const Distance* field, bool flees) {
  return may_push_now(battle, self) ? push_along(battle, self, field, ways_along(battle, self, field), flees)
                                    : Intent{};
}

/// Units in a jam try to follow each other all together, on half of the ticks: one that is following cannot be pushed.
WARFIELD_RULE bool is_time_to_follow(const BattleView& battle) {
  return (battle.rng.draw(0, Purpose::follow) & 1) != 0;
}

/// Whether a unit may count on the friend in a slot to step away in this tick.
WARFIELD_RULE bool may_follow(const BattleView& battle, std::uint32_t slot, const UnitState& self) {
  const UnitState& leader = battle.units[slot];
  return battle.occupancy.friends(self.faction, leader.faction) && leader.ready() && leader.target == kNoUnit &&
         (battle.stations[slot].stuck == 0 || is_time_to_follow(battle));
}

/// A step to a cell that is free, or that a friend is about to leave the same way; or else an empty intent.
WARFIELD_RULE Intent step_or_follow(const BattleView& battle, const UnitState& self, Direction step) {
  const std::uint32_t slot = battle.occupants[self.cell() + step_of(step)];
  if (slot == kNoSlot) return Intent::to_step(step);
  const Direction last_step = battle.units[slot].last_step;
  const bool same_way = last_step == step || (last_step == kNoDirection && battle.stations[slot].stuck == 0);
  return same_way && may_follow(battle, slot, self) ? Intent::to_step(step, Intent::follows) : Intent{};
}

/// Goes straight on for as long as that gains three quarters of what it costs, so that a block keeps its shape.
/// Otherwise it takes the best step downhill, or the best free one.
WARFIELD_RULE Intent step_in_company(const BattleView& battle, const UnitState& self, bool stuck, const Distance* field,
                                     Ways ways) {
  if (self.last_step != kNoDirection) {
    const std::int64_t gain = std::int64_t{field[battle.terrain.index(self.cell())]} -
                              field[battle.terrain.index(self.cell() + step_of(self.last_step))];
    if (4 * gain >= 3 * std::int64_t{step_cost(battle.costs_of(self), self.cell(), self.last_step)}) {
      if (const Intent on = step_or_follow(battle, self, self.last_step); on.steps()) return on;
    }
  }
  const Direction best = stuck ? kNoDirection : best_step_along(battle, self, ways.free | ways.taken, field);
  if (const Intent on = best != kNoDirection ? step_or_follow(battle, self, best) : Intent{}; on.steps()) return on;
  return Intent::to_step(best_step_along(battle, self, ways.free, field));
}

/// The link that a field leads a unit over, if there is one. `corner` is the field's cell (0, 0) on the map.
WARFIELD_RULE Intent cross_along(const UnitState& self, const Links& links, View<Distance> field, Cell corner = {}) {
  if (links.by_start.empty()) return {};
  const Arc* arc = links.first_within(field, self.cell() - corner, field[self.cell() - corner]);
  return arc != nullptr ? Intent::to_cross(arc->to + corner) : Intent{};
}

}  // namespace wf::kernels
