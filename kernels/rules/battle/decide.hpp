// What a unit chooses to do: strike the weakest enemy in range, or else march on the nearest.
#pragma once

#include "kernels/rules/battle/board.hpp"
#include "kernels/rules/battle/sight.hpp"

namespace wf::kernels {

/// The slot of the enemy in range and in sight with the least health, or `kNoSlot`. Chance settles ties.
WARFIELD_RULE std::uint32_t choose_target(const Board& board, const Soldier& self, int range) {
  std::uint32_t best = kNoSlot;
  int best_health = INT32_MAX;
  std::uint64_t best_lot = 0;
  board.presence.for_each_enemy(self.faction, Window::around(self.cell(), range, board.terrain.size), [&](Cell at) {
    const std::uint32_t slot = board.occupants[at];
    const Soldier enemy = board.soldiers[slot];
    if (enemy.health > best_health) return;
    const std::uint64_t lot = hash_with(board.chance.draw(self.id, Purpose::target), enemy.id);
    if ((enemy.health == best_health && lot > best_lot) || !in_sight(board.terrain, self.cell(), at)) return;
    best = slot;
    best_health = enemy.health;
    best_lot = lot;
  });
  return best;
}

WARFIELD_RULE bool feels_enemy(const Board& board, const Soldier& self) {
  for (int faction = 0; faction < board.presence.factions; ++faction) {
    if (faction != self.faction && board.guides[faction].influence[self.cell()] != 0) return true;
  }
  return false;
}

/// A free step that leads downhill, or `kNoDirection`. On the march it is the cheapest; in contact with the enemy,
/// the one to the highest potential. Chance picks where the search starts, so that ties favour no direction.
WARFIELD_RULE Direction choose_step(const Board& board, const Soldier& self) {
  const Guide& guide = board.guides[self.faction];
  const Cell at = self.cell();
  const Distance here = guide.distances[at];
  const bool in_contact = feels_enemy(board, self);
  const std::uint64_t lot = board.chance.draw(self.id, Purpose::step);
  const auto turn = static_cast<unsigned>((lot & kDirections) != 0 ? 1 : kDirections - 1);

  Direction best = kNoDirection;
  Influence best_potential = INT32_MIN;
  Distance best_route = kNoDistance;
  for (unsigned i = 0; i < kDirections; ++i) {
    const auto direction = static_cast<Direction>((static_cast<unsigned>(lot) + i * turn) % kDirections);
    const Cell to = at + step_of(direction);
    if (guide.distances[to] >= here || board.occupants[to] != kNoSlot) continue;
    const Distance route = distance_via(guide.costs, guide.distances, at, direction);
    if (route == kNoDistance) continue;
    const Influence potential = in_contact ? blended_potential(guide.potential, board.terrain.index(to)) : 0;
    if (potential > best_potential || (potential == best_potential && route < best_route)) {
      best = direction;
      best_potential = potential;
      best_route = route;
    }
  }
  return best;
}

}  // namespace wf::kernels
