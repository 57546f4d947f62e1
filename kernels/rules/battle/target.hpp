// Whom a unit attacks, and how hard.
#pragma once

#include "kernels/rules/battle/battle_view.hpp"
#include "kernels/rules/sight.hpp"

namespace wf::kernels {

struct AttackTarget {
  std::uint32_t slot = kNoSlot;
  bool ordered = false;  ///< It is the target of the unit's `Attack` order.

  WARFIELD_RULE explicit operator bool() const { return slot != kNoSlot; }
};

/// The score of an attack, in 65536ths.
WARFIELD_RULE std::int64_t attack_score(const BattleView& battle, const UnitState& self, const UnitState& enemy) {
  const FixedWeights& weights = battle.faction_views[self.faction].weights;
  const int percent = enemy.health * (100 << kWeightBits) / battle.kinds[enemy.kind].health;
  return std::int64_t{weights.attack + weights.focus * enemy.attackers_besides(self)} * (1 << kWeightBits) -
         std::int64_t{weights.weakest} * percent;
}

/// Picks among the enemies in range and in sight: the ordered target, or else the one with the highest score above 0. A
/// random draw breaks ties.
WARFIELD_RULE AttackTarget choose_target(const BattleView& battle, const UnitState& self,
                                         std::uint32_t ordered_target) {
  const KindStats& kind = battle.kinds[self.kind];
  if (kind.damage == 0) return {};
  std::uint32_t best = kNoSlot;
  std::int64_t best_score = 1;
  std::uint64_t best_tie_break = UINT64_MAX;
  battle.occupancy.for_each_enemy(
      self.faction, Window::around(self.cell(), kind.range, battle.terrain.size), [&](Cell at) {
        const std::uint32_t slot = battle.occupants[at];
        const UnitState& enemy = battle.units[slot];
        const std::int64_t score = enemy.id == ordered_target ? INT64_MAX : attack_score(battle, self, enemy);
        if (score < best_score) return;
        const std::uint64_t tie_break = hash_with(battle.rng.draw(self.id, Purpose::target), enemy.id);
        if ((score == best_score && tie_break > best_tie_break) || !in_sight(battle.terrain, self.cell(), at)) return;
        best = slot;
        best_score = score;
        best_tie_break = tie_break;
      });
  return {best, best_score == INT64_MAX};
}

/// Whether a friend is attacking an enemy that this unit could strike.
WARFIELD_RULE bool can_join_attack(const BattleView& battle, const UnitState& self) {
  const KindStats& kind = battle.kinds[self.kind];
  bool found = false;
  battle.occupancy.for_each_enemy(self.faction, Window::around(self.cell(), kind.range, battle.terrain.size),
                                  [&](Cell at) {
                                    found = found || (battle.units[battle.occupants[at]].attackers_besides(self) > 0 &&
                                                      in_sight(battle.terrain, self.cell(), at));
                                  });
  return found && kind.damage > 0;
}

/// Whether a friend stands beside the enemy, at a right angle to the attack or further round.
WARFIELD_RULE bool flanks(const BattleView& battle, const UnitState& self, Cell enemy) {
  const Cell back = self.cell() - enemy;
  for (Direction direction = 0; direction < kDirections; ++direction) {
    const Cell side = step_of(direction);
    if (side.x * back.x + side.y * back.y <= 0 && battle.occupancy.has(enemy + side, self.faction)) return true;
  }
  return false;
}

WARFIELD_RULE int damage_of(const BattleView& battle, const UnitState& self, const UnitState& enemy) {
  const int percent = 100 + (flanks(battle, self, enemy.cell()) ? battle.rules.flank_bonus : 0);
  return max(battle.kinds[self.kind].damage * percent / 100 - battle.kinds[enemy.kind].armour, 1);
}

}  // namespace wf::kernels
