// What is left of `Decider`'s list of behaviours for a unit in the rear of the AI's assault: one that has no order,
// no enemy near and no fear. It follows its faction's field, or pushes, or waits.
//
// The CPU takes this shortcut and the GPU asks the whole list, so every test that compares them checks it. A new
// behaviour that can apply to such a unit must be ruled out in `applies`.
#pragma once

#include "kernels/rules/battle/movement.hpp"

namespace wf::kernels {

class RearMarch {
 public:
  WARFIELD_RULE static bool applies(const BattleView& battle, const UnitState& self, std::uint32_t slot) {
    const KindStats& kind = battle.kinds[self.kind];
    const FactionView& faction = battle.faction_of(self);
    return faction.ai && faction.seeks_enemy && faction.march.distances != nullptr && kind.move_ticks > 0 &&
           kind.range <= CellMask::kCentre && kind.links.by_start.empty() && self.order_kind == kNoOrder &&
           self.action == kNoAction && !self.detours && !battle.fleeing(self) && !battle.badly_hurt(self) &&
           battle.conduct_of(slot) == Conduct::scattered &&
           faction.march.distances[battle.terrain.index(self.cell())] != kNoDistance &&
           !battle.occupancy.may_have_enemies_around(self.cell(), self.faction);
  }

  WARFIELD_RULE RearMarch(const BattleView& battle, const UnitState& self, std::uint32_t slot)
      : battle_(battle), self_(self), slot_(slot), field_(battle.faction_of(self).march.distances) {}

  WARFIELD_RULE Ways ways() const { return ways_along(battle_, self_, field_); }

  /// If not, `step` would find none.
  WARFIELD_RULE bool may_step(Ways ways) const {
    if (!battle_.rules.march_in_step) return ways.free != 0;
    return !all_of(ways.free == 0, self_.last_step == kNoDirection, is_stuck());
  }
  WARFIELD_RULE Intent step(Ways ways) const {
    if (battle_.rules.march_in_step) return step_in_company(battle_, self_, is_stuck(), field_, ways);
    return Intent::to_step(best_step_along(battle_, self_, ways.free, field_));
  }

  /// For one that has no step.
  WARFIELD_RULE bool may_push() const { return any_may_yield(battle_, self_) && may_push_now(battle_, self_); }
  WARFIELD_RULE Intent push(Ways ways) const {
    const Intent intent = push_along(battle_, self_, field_, ways, false);
    return intent.steps() ? intent : waiting();
  }

  WARFIELD_RULE static Intent waiting() { return Intent::to_step(kNoDirection, Intent::waits); }

 private:
  WARFIELD_RULE bool is_stuck() const { return battle_.stations[slot_].stuck > 0; }

  const BattleView& battle_;
  const UnitState& self_;
  std::uint32_t slot_;
  const Distance* field_;
};

}  // namespace wf::kernels
