// The goals and the costs of a battle's flow fields, and the routes that the host takes from them.
#pragma once

#include "kernels/rules/battle/movement.hpp"

namespace wf::kernels {

/// Writes a slot's goal for one faction's field. An index is a slot, counted from the first.
struct ListEnemies {
  BattleView battle;
  Goal* goals;
  int faction;
  std::uint32_t first_slot;

  WARFIELD_RULE void operator()(std::uint32_t index) const {
    const std::uint32_t slot = first_slot + index;
    goals[index] = {battle.units[slot].cell(), battle.is_sought_by(slot, faction) ? 0 : kNoDistance};
  }
};

/// Raises the cost of cells whose units will not make way, so that a flow field or a path leads round them.
struct PenalizeOccupiedCells {
  static constexpr int kPenalty = 60;

  BattleView battle;
  int faction;
  bool all_units;  ///< If set, all units except the faction's own with a unit order; else only its immobile units.
  int jam_cost;    ///< As in `Rules`, or 0 to charge nothing for friends who are stuck.
  View<Cost> costs;

  WARFIELD_RULE void operator()(std::uint32_t slot) const {
    const UnitState& unit = battle.units[slot];
    if (!unit.alive()) return;
    const int penalty = penalty_for(unit, slot);
    if (penalty == 0) return;
    Cost& cost = costs[unit.cell()];
    if (cost != kWall) cost = static_cast<Cost>(min<int>(cost + penalty, kMaxCost));
  }

 private:
  WARFIELD_RULE int penalty_for(const UnitState& unit, std::uint32_t slot) const {
    if (!battle.occupancy.friends(faction, unit.faction)) {
      return all_units && battle.in_view(faction, unit.cell()) ? kPenalty : 0;
    }
    const int move_ticks = battle.kinds[unit.kind].move_ticks;
    if (move_ticks == 0 || (all_units && unit.order_kind != kUnitOrder)) return kPenalty;
    return jam_cost > 0 ? battle.stations[slot].stuck * jam_cost / (100 * move_ticks) : 0;
  }
};

/// Cuts the windows of some guides, all of one size, out of their movers' costs. Only walls count in them. An index is
/// a run of cells of one window.
struct CropWalls {
  struct Job {
    View<const Cost> map;
    Cell corner;
    View<Cost> window;
  };
  const Job* jobs;
  std::uint32_t runs_per_job;

  WARFIELD_RULE void operator()(std::uint32_t index) const {
    const Job& job = jobs[index / runs_per_job];
    const Cell first = RowRuns::first_cell(job.window.size, index % runs_per_job);
    for (int i = 0; i < RowRuns::kLength; ++i) {
      const Cell at = job.corner + first + Cell{i, 0};
      job.window[first + Cell{i, 0}] = job.map.size.contains(at) && job.map[at] != kWall ? kOpenGround : kWall;
    }
  }
};

/// Follows a faction's flow field for some steps from each of some cells.
struct TraceRoutes {
  static constexpr int kSteps = 96;
  struct Start {
    Cell cell;
    int faction;
    int kind;
  };
  struct Route {
    std::uint32_t cells[kSteps];  ///< Packed. Where the field ends, the last cell is repeated.
  };
  BattleView battle;
  const Start* starts;
  Route* routes;

  WARFIELD_RULE void operator()(std::uint32_t index) const {
    const Start start = starts[index];
    const UnitState unit{.kind = static_cast<std::uint8_t>(start.kind),
                         .faction = static_cast<std::uint8_t>(start.faction)};
    const View<Distance> field = battle.layer(battle.faction_of(unit).march.distances);
    const auto height = [&](int cell) { return field.data[cell]; };
    Cell at = start.cell;
    for (std::uint32_t& cell : routes[index].cells) {
      if (field[at] != kNoDistance) {
        const Arc* arc = battle.kinds[start.kind].links.first_within(field, at, field[at]);
        const unsigned lower = lower_neighbours(battle.terrain, at, height);
        at = arc != nullptr ? arc->to : at + step_of(best_step(battle.costs_of(unit), at, lower, 0, height));
      }
      cell = pack_cell(at);
    }
  }
};

}  // namespace wf::kernels
