// The direct actions: which a unit can take, and what each comes to.
#pragma once

#include "kernels/rules/battle/marching.hpp"
#include "kernels/rules/battle/target.hpp"

namespace wf::kernels {

/// A bit for each direction in which a unit can step to a free cell.
WARFIELD_RULE unsigned free_steps(const BattleView& battle, const UnitState& self) {
  if (battle.kinds[self.kind].move_ticks == 0) return 0;
  const View<const Cost> costs = battle.costs_of(self);
  const unsigned open = neighbours_where(costs, self.cell(), [&](int index) { return costs.data[index] != kWall; });
  return without_cut_corners(open) & free_neighbours(battle, self.cell());
}

/// The cheapest link that a unit can take from its cell, or null. Ties go to the oldest.
WARFIELD_RULE const Arc* cheapest_link(const BattleView& battle, const UnitState& self) {
  const KindStats& kind = battle.kinds[self.kind];
  const std::span<const Arc> arcs = kind.links.by_start;
  const Arc* best = nullptr;
  for (std::size_t i = kind.links.first_from(self.cell()); i < arcs.size() && arcs[i].from == self.cell(); ++i) {
    if (battle.costs_of(self)[arcs[i].to] != kWall && (best == nullptr || arcs[i].cost < best->cost)) best = &arcs[i];
  }
  return kind.move_ticks > 0 ? best : nullptr;
}

/// Calls `visit(cell, direction)` for each enemy in range of a unit that is armed, whether or not it can hit it.
template <class Visit>
WARFIELD_RULE void for_each_in_range(const BattleView& battle, const UnitState& self, Visit visit) {
  const KindStats& kind = battle.kinds[self.kind];
  if (kind.damage == 0) return;
  battle.occupancy.for_each_enemy(self.faction, Window::around(self.cell(), kind.range, battle.terrain.size),
                                  [&](Cell at) { visit(at, direction_towards(at - self.cell())); });
}

/// Whom an action of `kStrike` or above strikes. Between equally weak enemies the nearest wins, and then a random draw.
WARFIELD_RULE AttackTarget target_of_action(const BattleView& battle, const UnitState& self) {
  AttackTarget best;
  std::uint64_t best_rank = UINT64_MAX;
  for_each_in_range(battle, self, [&](Cell at, Direction direction) {
    if (self.action != kStrike && self.action != kStrikeTowards + direction) return;
    const std::uint32_t slot = battle.occupants[at];
    const UnitState& enemy = battle.units[slot];
    const std::uint64_t draw = hash_with(battle.rng.draw(self.id, Purpose::target), enemy.id);
    const std::uint64_t rank =
        static_cast<std::uint64_t>(enemy.health << 16 | walk_length(at - self.cell())) << 32 | draw >> 32;
    if (rank >= best_rank || !can_hit(battle, self, at)) return;
    best.slot = slot;
    best_rank = rank;
  });
  return best;
}

/// A bit for each action that the unit in a slot can take in the next tick.
WARFIELD_RULE std::uint32_t legal_actions(const BattleView& battle, std::uint32_t slot) {
  const UnitState self = battle.units[slot];
  std::uint32_t actions = 1U << kStay;
  if (!self.ready() || battle.conduct_of(slot) == Conduct::routing) return actions;
  actions |= free_steps(battle, self);
  if (cheapest_link(battle, self) != nullptr) actions |= 1U << kTakeLink;
  for_each_in_range(battle, self, [&](Cell at, Direction direction) {
    const std::uint32_t strike = 1U << (kStrikeTowards + direction);
    if ((actions & strike) == 0 && can_hit(battle, self, at)) actions |= strike | 1U << kStrike;
  });
  return actions;
}

}  // namespace wf::kernels
