// How hard a blow or a shot lands, and what it adds to the regiments' tallies.
#pragma once

#include "kernels/rules/battle/target.hpp"

namespace wf::kernels {

/// The side that a blow comes from. The number is what it counts for in `RegimentTally::flank_blows`.
enum class Side : std::uint8_t { front = 0, flank = 1, rear = 2 };

/// Whether a friend stands beside the enemy, at a right angle to the attack or further round.
WARFIELD_RULE bool flanks(const BattleView& battle, const UnitState& self, Cell enemy) {
  const Cell back = self.cell() - enemy;
  for (Direction direction = 0; direction < kDirections; ++direction) {
    const Cell side = step_of(direction);
    if (side.x * back.x + side.y * back.y <= 0 && battle.occupancy.has_friend(enemy + side, self.faction)) return true;
  }
  return false;
}

WARFIELD_RULE bool is_in_order(const BattleView& battle, std::uint32_t slot) {
  return battle.stations != nullptr && battle.regiments[battle.stations[slot].regiment].in_order;
}

WARFIELD_RULE Side side_of_blow(const BattleView& battle, std::uint32_t slot, std::uint32_t victim) {
  const UnitState& self = battle.units[slot];
  const Cell at = battle.units[victim].cell();
  const Conduct conduct = battle.conduct_of(victim);
  if (conduct == Conduct::routing) return Side::rear;
  if (!is_in_order(battle, victim)) {
    if (!flanks(battle, self, at)) return Side::front;
    const Cell beyond = at + at - self.cell();
    return chebyshev(at - self.cell()) == 1 && battle.occupancy.has_friend(beyond, self.faction) ? Side::rear
                                                                                                 : Side::flank;
  }

  const RegimentView& theirs = battle.regiments[battle.stations[victim].regiment];
  if (theirs.all_round) return Side::front;
  const Fixed2 facing = theirs.frame.facing;
  const int ahead = along(self.cell() - at, facing);
  const int aside = abs(along(self.cell() - at, {-facing.y, facing.x}));
  if (-ahead > 2 * aside) return Side::rear;
  // Two lines that meet head on grow ragged, which puts nobody in a flank.
  const RegimentView& own = battle.regiments[battle.stations[slot].regiment];
  const bool head_on =
      own.conduct != Conduct::formed || 2 * dot(own.frame.facing, facing) < -std::int64_t{kUnitLength} * kUnitLength;
  return (head_on ? -2 * ahead : aside - 2 * ahead) > (head_on ? aside : 0) ? Side::flank : Side::front;
}

/// Whether a cell blocks sight, or lies beside one that does on the side of the shooter.
WARFIELD_RULE bool in_cover(const BattleView& battle, Cell at, Cell shooter) {
  const Cell towards{clamp(shooter.x - at.x, -1, 1), clamp(shooter.y - at.y, -1, 1)};
  const auto opaque = [&](Cell cell) { return battle.occluders.opaque(battle.terrain.index(cell)); };
  return opaque(at) || opaque({at.x + towards.x, at.y}) || opaque({at.x, at.y + towards.y});
}

/// The percentage of a blow's damage that the ground lets through.
WARFIELD_RULE int ground_percent(const BattleView& battle, Cell from, Cell to) {
  int percent = 100;
  if (const Elevation* heights = battle.occluders.elevation) {
    const int above = heights[battle.terrain.index(from)] - heights[battle.terrain.index(to)];
    percent += clamp(above, -1, 1) * battle.rules.height_bonus;
  }
  const bool covered = battle.rules.cover_bonus > 0 && chebyshev(to - from) > 1 && in_cover(battle, to, from);
  return covered ? percent * (100 - battle.rules.cover_bonus) / 100 : percent;
}

WARFIELD_RULE void tally_blow(const BattleView& battle, std::uint32_t slot, std::uint32_t victim, Side side,
                              int damage) {
  const UnitState& self = battle.units[slot];
  const UnitState& enemy = battle.units[victim];
  const int regiment = battle.stations[slot].regiment;
  RegimentTally& theirs = battle.tallies[battle.stations[victim].regiment];
  const int distance = chebyshev(enemy.cell() - self.cell());
  if (battle.rules.accounts) atomic_max(battle.hardest_blow_on(victim), min(damage, int{INT16_MAX}) << 16 | regiment);
  // To cut down those who run is no contact.
  if (battle.conduct_of(victim) == Conduct::routing) return;
  if (distance == 1) {
    atomic_add(battle.tallies[regiment].blows, 1);
    atomic_add(theirs.blows, 1);
    // A crowd has no flank to lose, and is shaken only by having enemies on both sides.
    const int shock = is_in_order(battle, victim) ? static_cast<int>(side) : side == Side::rear ? 1 : 0;
    if (shock > 0) atomic_add(theirs.flank_blows, shock);
  } else if (distance > battle.kinds[enemy.kind].range) {
    atomic_max(theirs.shooter,
               RegimentTally::shot_from(self.cell(), distance, battle.rng.draw(self.id, Purpose::notice)));
  }
}

/// Adds a unit's attack to its victim's accumulators.
WARFIELD_RULE void strike(const BattleView& battle, std::uint32_t slot, std::uint32_t victim) {
  const UnitState& self = battle.units[slot];
  const UnitState& enemy = battle.units[victim];
  const Rules& rules = battle.rules;
  const Side side = side_of_blow(battle, slot, victim);
  int bonus = side == Side::front ? 0 : max(rules.flank_bonus, side == Side::rear ? rules.rear_bonus : 0);
  if (battle.stations != nullptr && battle.stations[slot].run == Station::kChargeRun) {
    bonus += battle.kinds[self.kind].charge;
  }
  int percent = ground_percent(battle, self.cell(), enemy.cell());
  if (side == Side::front && chebyshev(enemy.cell() - self.cell()) == 1 && is_in_order(battle, victim)) {
    percent = percent * (100 - rules.formation_bonus) / 100;
  }
  const int damage = max((damage_with(battle, self, enemy, bonus) * percent + 50) / 100, 1);
  atomic_add(battle.hits_on(victim)[0], damage);
  atomic_add(battle.hits_on(victim)[1 + self.faction], 1);
  battle.blows[atomicAdd(&battle.events->blows, 1)] = {self.id, enemy.id, damage};
  if (battle.stations != nullptr) tally_blow(battle, slot, victim, side, damage);
}

}  // namespace wf::kernels
