// The goals and the costs of a faction's flow fields.
#pragma once

#include "kernels/rules/battle/battle_view.hpp"

namespace wf::kernels {

/// Writes a slot's goal for one faction's field: every living enemy is one.
struct ListEnemies {
  const UnitState* units;
  Goal* goals;
  int faction;

  WARFIELD_RULE void operator()(std::uint32_t slot) const {
    const UnitState& unit = units[slot];
    goals[slot] = {unit.cell(), unit.alive() && unit.faction != faction ? 0 : kNoDistance};
  }
};

/// Raises the cost of cells whose units will not make way, so that a flow field or a path leads round them.
struct PenalizeOccupiedCells {
  static constexpr int kPenalty = 60;

  BattleView battle;
  int faction;
  bool all_units;  ///< If set, all units except the faction's own with a unit order; else only its immobile units.
  View<Cost> costs;

  WARFIELD_RULE void operator()(std::uint32_t slot) const {
    const UnitState& unit = battle.units[slot];
    const bool own = unit.faction == faction;
    const bool rooted = own && battle.kinds[unit.kind].move_ticks == 0;
    if (!unit.alive() || !(rooted || (all_units && !(own && unit.order_kind == kUnitOrder)))) return;
    costs[unit.cell()] = static_cast<Cost>(min<int>(costs[unit.cell()] + kPenalty, kMaxCost));
  }
};

}  // namespace wf::kernels
