// Units that take links. They do so after all steps, in two passes, and only onto a cell that is still free.
#pragma once

#include "kernels/rules/battle/tick.hpp"

namespace wf::kernels {

/// The highest claim to each cell on which a unit means to land in this tick. It is a hash table without probing: of
/// two cells that share an entry, one waits for the next tick, which hashes them anew.
struct LandingClaims {
  std::span<std::uint64_t> claims;

  WARFIELD_RULE std::uint64_t& claim_to(Cell at, const Rng& rng) const {
    return claims[rng.draw(pack_cell(at), Purpose::cell) % claims.size()];
  }
};

/// The cost of the cheapest link that the unit in a slot means to take and can, or `kNoDistance`.
WARFIELD_RULE Distance crossing_cost(const BattleView& battle, std::uint32_t slot) {
  const Intent intent = battle.intents[slot];
  const UnitState& self = battle.units[slot];
  Distance cost = kNoDistance;
  if (!intent.has(Intent::crosses) || !self.alive() || battle.granted_steps[slot].step != kNoDirection) return cost;
  const Links& links = battle.kinds[self.kind].links;
  const Cell end = unpack_cell(intent.target);
  for (std::size_t i = links.first_from(self.cell()); i < links.by_start.size(); ++i) {
    const Arc& arc = links.by_start[i];
    if (arc.from != self.cell()) break;
    if (arc.to == end && battle.costs_of(self)[end] != kWall) cost = min(cost, arc.cost);
  }
  return cost;
}

/// No two units have the same claim, and none is 0.
WARFIELD_RULE std::uint64_t claim_of(const BattleView& battle, const UnitState& self) {
  return (battle.rng.draw(self.id, Purpose::claim) >> 32 | 1) << 32 | self.id;
}

/// The offset from a link's end of the nearest free cell that a unit can get to from there past no other enemy. It is
/// (0, 0) if there is none within `kHorizon` steps.
WARFIELD_RULE Cell free_cell_beside(const BattleView& battle, const UnitState& self, Cell end) {
  const CellMask open = battle.open_cells_of(battle.kinds[self.kind]).around(end, OccupancyBits::kOpen);
  const CellMask passable = open & ~battle.occupancy.enemies_around(end, self.faction);
  const CellMask free = open & ~battle.occupancy.units_around(end);
  CellMask reached = CellMask::only({});
  for (int steps = 0; steps < kHorizon; ++steps) {
    reached = reached | (reached.neighbours(open) & passable);
    if ((reached & free).any()) return nearest_of(reached & free, battle.rng.draw(self.id, Purpose::cell));
  }
  return {};
}

/// A unit waits for one that is still arriving on the link's end, and lands beside one that stands there. The offset
/// goes into the aim of its intent.
struct ClaimLandings {
  BattleView battle;
  LandingClaims landings;

  WARFIELD_RULE void operator()(std::uint32_t slot) const {
    if (crossing_cost(battle, slot) == kNoDistance) return;
    const UnitState& self = battle.units[slot];
    Intent& intent = battle.intents[slot];
    const Cell end = unpack_cell(intent.target);
    const std::uint32_t other = battle.occupants[end];
    const Cell aside = other != kNoSlot && battle.units[other].arrived() ? free_cell_beside(battle, self, end) : Cell{};
    if (battle.occupants[end + aside] != kNoSlot) return;
    intent.aim_x = static_cast<std::int8_t>(aside.x);
    intent.aim_y = static_cast<std::int8_t>(aside.y);
    atomic_max(landings.claim_to(end + aside, battle.rng), claim_of(battle, self));
  }
};

struct CrossLinks {
  BattleView battle;
  LandingClaims landings;

  WARFIELD_RULE void operator()(std::uint32_t slot) const {
    const Distance cost = crossing_cost(battle, slot);
    if (cost == kNoDistance) return;
    UnitState& self = battle.units[slot];
    const Intent intent = battle.intents[slot];
    const Cell end = unpack_cell(intent.target) + Cell{intent.aim_x, intent.aim_y};
    if (landings.claim_to(end, battle.rng) != claim_of(battle, self)) return;

    battle.occupants[self.cell()] = kNoSlot;
    toggle_occupancy(battle, self);
    self.x = static_cast<std::int16_t>(end.x);
    self.y = static_cast<std::int16_t>(end.y);
    self.last_step = kNoDirection;
    const std::uint32_t time = battle.kinds[self.kind].step_time(cost);
    self.step_time_left = static_cast<std::uint16_t>(max<std::uint32_t>(time, kTimeUnitsPerTick) - kTimeUnitsPerTick);
    battle.occupants[end] = slot;
    toggle_occupancy(battle, self);
    battle.territory[end] = self.faction;
    battle.sources[slot].cell = end;
    report_events(battle, self);
    if (self.in_group()) atomic_set_flag(battle.events->group_moved[self.group()]);
    if (battle.stations == nullptr) return;
    battle.stations[slot].stuck /= 2;
    follow_with_post(battle, battle.conduct_of(slot), self, intent.has(Intent::by_action), battle.stations[slot]);
  }
};

}  // namespace wf::kernels
