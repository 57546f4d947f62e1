// What a team knows of the map, with fog.
#pragma once

#include "kernels/rules/battle/movement.hpp"

namespace wf::kernels {

/// A `sight` source for each unit of a team that looks out. One that has friends on all four sides does not.
struct ListLookouts {
  BattleView battle;
  int faction;
  Source* lookouts;

  WARFIELD_RULE void operator()(std::uint32_t slot) const {
    const UnitState& unit = battle.units[slot];
    bool looks = false;
    if (unit.alive() && battle.occupancy.friends(faction, unit.faction)) {
      for (Direction side = 0; side < kDirections; side += 2) {
        looks = looks || !battle.occupancy.has_friend(unit.cell() + step_of(side), faction);
      }
    }
    const int reach = looks ? battle.kinds[unit.kind].sight : 0;
    lookouts[slot] = {unit.cell(), looks ? 1 : 0, reach, reach, Spread::sight};
  }
};

/// An index is a cell.
struct UpdateKnowledge {
  BattleView battle;
  int faction;
  const Influence* seen;
  View<std::uint8_t> knowledge;

  WARFIELD_RULE void operator()(std::uint32_t index) const {
    const Cell at = cell_at(knowledge.size, index);
    std::uint8_t& known = knowledge[at];
    if (seen[knowledge.index(at)] > 0) {
      const std::uint32_t slot = battle.occupants[at];
      known = slot != kNoSlot && battle.is_sought_by(slot, faction) ? kEnemySeen : kSeenEmpty;
    } else if (known > kUnexplored) {
      known = kEnemyRemembered;
    } else if (known < kUnexplored) {
      ++known;
    }
  }
};

/// Seeds a field with the cells on which enemies were last seen, and after those with the unexplored ones.
struct SeedKnownEnemies {
  static constexpr Distance kExploringHandicap = 256 * kCellDistance;

  View<const Cost> costs;
  const std::uint8_t* knowledge;
  View<Distance> distances;

  WARFIELD_RULE void operator()(std::uint32_t index) const {
    const int at = costs.index(cell_at(costs.size, index));
    const bool sought = knowledge[at] >= kUnexplored && costs.data[at] != kWall;
    distances.data[at] = !sought ? kNoDistance : knowledge[at] == kUnexplored ? kExploringHandicap : 0;
  }
};

/// The units' sources, with no strength for any but the enemies that a faction has in view.
struct ListSeenEnemies {
  BattleView battle;
  int faction;
  Source* sources;

  WARFIELD_RULE void operator()(std::uint32_t slot) const {
    const UnitState& unit = battle.units[slot];
    Source source = battle.kinds[unit.kind].influence_at(unit.cell());
    const bool seen =
        unit.alive() && !battle.occupancy.friends(faction, unit.faction) && battle.in_view(faction, source.cell);
    if (!seen) source.strength = 0;
    sources[slot] = source;
  }
};

}  // namespace wf::kernels
