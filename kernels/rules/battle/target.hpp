// Whom a unit attacks, and how hard.
#pragma once

#include "kernels/rules/battle/board.hpp"
#include "kernels/rules/sight.hpp"

namespace wf::kernels {

struct Target {
  std::uint32_t slot = kNoSlot;
  bool ordered = false;  ///< It is the quarry.

  WARFIELD_RULE explicit operator bool() const { return slot != kNoSlot; }
};

/// What an attack is worth, in 65536ths.
WARFIELD_RULE std::int64_t worth_of(const Board& board, const Soldier& self, const Soldier& enemy) {
  const Tastes& tastes = board.guides[self.faction].tastes;
  const int percent = enemy.health * (100 << kWeightBits) / board.kinds[enemy.kind].health;
  return std::int64_t{tastes.attack + tastes.focus * enemy.attackers_besides(self)} * (1 << kWeightBits) -
         std::int64_t{tastes.weakest} * percent;
}

/// Of the enemies in range and in sight: the quarry, or else the one worth most, if any is worth more than nothing.
/// Chance settles ties.
WARFIELD_RULE Target choose_target(const Board& board, const Soldier& self, std::uint32_t quarry) {
  const Kind& kind = board.kinds[self.kind];
  if (kind.damage == 0) return {};
  std::uint32_t best = kNoSlot;
  std::int64_t best_worth = 1;
  std::uint64_t best_lot = UINT64_MAX;
  board.presence.for_each_enemy(
      self.faction, Window::around(self.cell(), kind.range, board.terrain.size), [&](Cell at) {
        const std::uint32_t slot = board.occupants[at];
        const Soldier& enemy = board.soldiers[slot];
        const std::int64_t worth = enemy.id == quarry ? INT64_MAX : worth_of(board, self, enemy);
        if (worth < best_worth) return;
        const std::uint64_t lot = hash_with(board.chance.draw(self.id, Purpose::target), enemy.id);
        if ((worth == best_worth && lot > best_lot) || !in_sight(board.terrain, self.cell(), at)) return;
        best = slot;
        best_worth = worth;
        best_lot = lot;
      });
  return {best, best_worth == INT64_MAX};
}

/// Whether a friend is attacking an enemy that this unit could strike.
WARFIELD_RULE bool can_join_attack(const Board& board, const Soldier& self) {
  const Kind& kind = board.kinds[self.kind];
  bool found = false;
  board.presence.for_each_enemy(self.faction, Window::around(self.cell(), kind.range, board.terrain.size),
                                [&](Cell at) {
                                  found = found || (board.soldiers[board.occupants[at]].attackers_besides(self) > 0 &&
                                                    in_sight(board.terrain, self.cell(), at));
                                });
  return found && kind.damage > 0;
}

/// Whether a friend stands beside the enemy, at a right angle to the blow or further round.
WARFIELD_RULE bool flanks(const Board& board, const Soldier& self, Cell enemy) {
  const Cell back = self.cell() - enemy;
  for (Direction direction = 0; direction < kDirections; ++direction) {
    const Cell side = step_of(direction);
    if (side.x * back.x + side.y * back.y <= 0 && board.presence.has(enemy + side, self.faction)) return true;
  }
  return false;
}

WARFIELD_RULE int damage_of(const Board& board, const Soldier& self, const Soldier& enemy) {
  const int percent = 100 + (flanks(board, self, enemy.cell()) ? board.flank_bonus : 0);
  return greatest(board.kinds[self.kind].damage * percent / 100 - board.kinds[enemy.kind].armour, 1);
}

}  // namespace wf::kernels
