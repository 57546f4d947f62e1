// Whom a unit attacks.
#pragma once

#include "kernels/rules/battle/battle_view.hpp"
#include "kernels/rules/visibility.hpp"

namespace wf::kernels {

struct AttackTarget {
  std::uint32_t slot = kNoSlot;
  bool ordered = false;  ///< It is the target of the unit's `Attack` order.

  WARFIELD_RULE explicit operator bool() const { return slot != kNoSlot; }
};

/// Whether a blow or a shot gets from a unit to an enemy's cell.
WARFIELD_RULE bool can_hit(const BattleView& battle, const UnitState& self, Cell at) {
  const Cell offset = at - self.cell();
  if (battle.rules.fog && chebyshev(offset) > 1 && !battle.in_view(self.faction, at)) return false;
  if (!battle.rules.terrain_sight) return in_sight(battle.terrain, self.cell(), at);
  return walk_length(offset) == kStraight ||
         Visibility<Occluders>{battle.occluders, battle.terrain.pitch, {kEyeHeight, kEyeHeight}}.sees(
             battle.terrain.index(self.cell()), offset);
}

/// The damage of a blow that has some percentage more force.
WARFIELD_RULE int damage_with(const BattleView& battle, const UnitState& self, const UnitState& enemy, int percent) {
  const KindStats& kind = battle.kinds[self.kind];
  if (kind.bonus != nullptr) percent += kind.bonus[enemy.kind];
  return max(kind.damage * (100 + percent) / 100 - battle.kinds[enemy.kind].armour, 1);
}

/// The score of an attack by `Rules::spread_fire`. A unit notices each enemy by chance, so that of the
/// `shooters` round it just over half as many do as it takes to kill that one. All rank those that they notice alike,
/// the nearest to death first. So the fire falls on as few as it can kill.
WARFIELD_RULE std::int64_t spread_fire_score(const BattleView& battle, const UnitState& self, const UnitState& enemy,
                                             int shooters, std::uint64_t draw) {
  const int blows = divide_up(enemy.health, damage_with(battle, self, enemy, 0));
  const bool noticed = (draw & 0xFFFF) * static_cast<unsigned>(shooters) < static_cast<std::uint64_t>(blows) * 0x9400;
  return noticed ? std::int64_t{INT16_MAX - blows} << 32 |
                       static_cast<std::int64_t>(battle.rng.draw(enemy.id, Purpose::notice) >> 32)
                 : 1;
}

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
  int shooters = 0;
  const Window range = Window::around(self.cell(), kind.range, battle.terrain.size);
  battle.occupancy.for_each_enemy(self.faction, range, [&](Cell at) {
    const std::uint32_t slot = battle.occupants[at];
    const UnitState& enemy = battle.units[slot];
    const auto draw = [&] { return hash_with(battle.rng.draw(self.id, Purpose::target), enemy.id); };
    if (battle.rules.spread_fire && shooters == 0)
      shooters = kind.shoots() ? battle.occupancy.count(range, self.faction) : 1;
    const std::int64_t score = enemy.id == ordered_target ? INT64_MAX
                               : shooters > 0             ? spread_fire_score(battle, self, enemy, shooters, draw())
                                                          : attack_score(battle, self, enemy);
    if (score < best_score) return;
    const std::uint64_t tie_break = draw();
    if ((score == best_score && tie_break > best_tie_break) || !can_hit(battle, self, at)) return;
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
  battle.occupancy.for_each_enemy(
      self.faction, Window::around(self.cell(), kind.range, battle.terrain.size), [&](Cell at) {
        found = found || (battle.units[battle.occupants[at]].attackers_besides(self) > 0 && can_hit(battle, self, at));
      });
  return found && kind.damage > 0;
}

}  // namespace wf::kernels
