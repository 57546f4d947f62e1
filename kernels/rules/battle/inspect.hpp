// Looking into a battle. Nothing here writes to its state.
#pragma once

#include "kernels/rules/battle/decide.hpp"
#include "warfield/sampling.hpp"

namespace wf::kernels {

/// One unit's potential for each block of a sample grid, row by row.
struct ComputePotential {
  struct Entry {
    PotentialTerms terms;
    bool reachable;
  };
  BattleView battle;
  UnitState self;
  SampleGrid grid;
  std::uint32_t first;  ///< The block that index 0 stands for.
  Entry* entries;

  WARFIELD_RULE void operator()(std::uint32_t index) const {
    const Cell at = grid.cell_of(cell_at(grid.blocks(), first + index));
    if (battle.terrain[at] == kWall) {
      entries[index] = {};
      return;
    }
    const OccupancyBits& occupancy = battle.occupancy;
    CellMask enemies = occupancy.enemies_around(at, self.faction);
    if (enemies.any()) enemies = enemies & CellMask::only({}).neighbours(occupancy.around(at, OccupancyBits::kOpen));
    const bool supports = enemies.any() && supporting_cells(battle, self, at, enemies, ~CellMask{}).any();
    const Cell offset = at - self.cell();
    const bool reachable =
        chebyshev(offset) <= kHorizon && (offset == Cell{} || LocalSearch(battle, self).reachable().has(offset));
    entries[index] = {potential_at(battle, self, at, supports), reachable};
  }
};

/// What one unit would decide if it were ready now.
struct PreviewDecision {
  BattleView battle;
  UnitState self;
  OrderStep order_step;
  Decision* decision;

  WARFIELD_RULE void operator()(std::uint32_t /*index*/) const {
    *decision = Decider(battle, self, battle.occupants[self.cell()], order_step).decide();
  }
};

struct TakeSamples {
  BattleView battle;
  Sample what;
  int faction;
  std::int32_t threat_weight;  ///< In 256ths.
  const Distance* distances;   ///< Null if the faction has no field.
  SampleGrid grid;
  std::int32_t* values;

  WARFIELD_RULE void operator()(std::uint32_t index) const {
    values[index] = value_at(grid.cell_of(cell_at(grid.blocks(), index)));
  }

 private:
  WARFIELD_RULE std::int32_t value_at(Cell at) const {
    const int index = battle.terrain.index(at);
    if (what == Sample::territory) return battle.territory[at];
    if (what == Sample::influence) return battle.faction_views[faction].influence[index];
    if (what == Sample::cost)
      return cost_with(battle.terrain[at], threat_weight * battle.threat(faction, index) >> kWeightBits);
    if (what == Sample::visibility) {
      const std::uint8_t* knowledge = battle.faction_views[faction].knowledge;
      if (knowledge == nullptr || is_in_view(knowledge[index])) return kCellInView;
      return knowledge[index] == kUnexplored ? kUnexploredCell : kExploredCell;
    }
    if (what == Sample::direction) return direction_at(battle.terrain, distances, at);
    return static_cast<std::int32_t>(distances != nullptr ? distances[index] : kNoDistance);
  }
};

struct CountOccupancy {
  BattleView battle;
  SampleGrid grid;
  BlockOccupancy* blocks;

  WARFIELD_RULE void operator()(std::uint32_t index) const {
    const Cell block = cell_at(grid.blocks(), index);
    const Cell first{block.x * grid.stride, block.y * grid.stride};
    const Cell end{min(first.x + grid.stride, grid.area.size.width), min(first.y + grid.stride, grid.area.size.height)};
    const Window window{grid.area.corner + first, grid.area.corner + end - Cell{1, 1}};
    const OccupancyBits& occupancy = battle.occupancy;
    BlockOccupancy counted;
    int most = 0;
    for (int faction = 0; faction < occupancy.faction_count; ++faction) {
      const int count = occupancy.count(window, faction);
      counted.count += count;
      if (count > most) counted.faction = static_cast<std::uint8_t>(faction);
      most = max(most, count);
    }
    counted.attacked = most > 0 && occupancy.count(window, OccupancyBits::kUnderAttack) > 0;
    if (most > 0) {
      Cell last;
      occupancy.for_each_unit(counted.faction, window, [&](Cell at) { last = at; });
      const UnitState& unit = battle.units[battle.occupants[last]];
      counted.kind = unit.kind;
      counted.fleeing = battle.fleeing(unit) || battle.conduct_of(battle.occupants[last]) == Conduct::routing;
    }
    blocks[index] = counted;
  }
};

/// A `sight` source of strength 1 for each living unit.
struct ListViewers {
  const UnitState* units;
  int reach;
  Source* viewers;

  WARFIELD_RULE void operator()(std::uint32_t slot) const {
    viewers[slot] = {units[slot].cell(), units[slot].alive() ? 1 : 0, reach, reach, Spread::sight};
  }
};

/// The unit on each cell of an area, or a record that is not alive.
struct CopyOccupants {
  BattleView battle;
  Area area;
  UnitState* copies;

  WARFIELD_RULE void operator()(std::uint32_t index) const {
    const std::uint32_t slot = battle.occupants[area.corner + cell_at(area.size, index)];
    copies[index] = slot != kNoSlot ? battle.units[slot] : UnitState{};
  }
};

}  // namespace wf::kernels
