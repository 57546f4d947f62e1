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

/// Seeds a field with all ground that no enemy's influence reaches.
struct SeedSafeGround {
  /// Ground under threat is the last to be taken: it counts as this much further away.
  static constexpr Distance kThreatHandicap = 40 * kCellDistance;

  Board board;
  int faction;
  bool to_take;  ///< Leaves out the faction's own ground, and adds that under threat with the handicap.
  View<Distance> distances;

  WARFIELD_RULE void operator()(std::uint32_t run) const {
    const int first = board.terrain.index(Runs::first_cell(board.terrain.size, run));
    bool threatened[Runs::kLength] = {};
    for (int other = 0; other < board.presence.factions; ++other) {
      if (other == faction) continue;
      const Influence* influence = board.guides[other].influence + first;
      for (int i = 0; i < Runs::kLength; ++i) threatened[i] |= influence[i] != 0;
    }
    const Distance under_threat = to_take ? kThreatHandicap : kNoDistance;
    Distance seeds[Runs::kLength];
    for (int i = 0; i < Runs::kLength; ++i) {
      const bool own = board.territory.data[first + i] == faction;
      const bool left_out = (board.terrain.data[first + i] == kWall) | (to_take & own);
      seeds[i] = left_out ? kNoDistance : threatened[i] ? under_threat : 0;
    }
    for (int i = 0; i < Runs::kLength; ++i) distances.data[first + i] = seeds[i];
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

/// How well each unit is covered against one faction: its enemies' influence there, less its own.
struct WeighCover {
  Board board;
  int faction;
  Influence* cover;

  WARFIELD_RULE void operator()(std::uint32_t slot) const {
    const int index = board.terrain.index(board.soldiers[slot].cell());
    cover[slot] = to_influence(board.threat(faction, index) - board.guides[faction].influence[index]);
  }
};

}  // namespace wf::kernels
