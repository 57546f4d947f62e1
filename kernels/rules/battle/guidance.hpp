// The goals and the costs of a faction's flow fields.
#pragma once

#include "kernels/rules/battle/board.hpp"

namespace wf::kernels {

/// Writes a slot's goal for one faction's field: every living enemy is one.
struct ListEnemies {
  const Soldier* soldiers;
  Goal* goals;
  int faction;

  WARFIELD_RULE void operator()(std::uint32_t slot) const {
    const Soldier& soldier = soldiers[slot];
    goals[slot] = {soldier.cell(), soldier.alive() && soldier.faction != faction ? 0 : kNoDistance};
  }
};

/// Makes the cells of units that will not make way dear, so that a field or a path leads round them.
struct Obstruct {
  static constexpr int kPenalty = 60;

  Board board;
  int faction;
  bool all_units;  ///< All but the faction's own errands; otherwise only its units that never move.
  View<Cost> costs;

  WARFIELD_RULE void operator()(std::uint32_t slot) const {
    const Soldier& soldier = board.soldiers[slot];
    const bool own = soldier.faction == faction;
    const bool rooted = own && board.kinds[soldier.kind].move_ticks == 0;
    if (!soldier.alive() || !(rooted || (all_units && !(own && soldier.duty == kErrand)))) return;
    costs[soldier.cell()] = static_cast<Cost>(least<int>(costs[soldier.cell()] + kPenalty, kMaxCost));
  }
};

}  // namespace wf::kernels
