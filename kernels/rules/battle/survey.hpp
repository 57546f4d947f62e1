// What the host needs to know of each regiment, summed over its units.
#pragma once

#include "kernels/rules/battle/marching.hpp"

namespace wf::kernels {

/// All start as 0.
struct RegimentSurvey {
  /// A unit that is further than this from its station is late.
  static constexpr int kSlack = 3;

  std::int64_t x = 0;  ///< The sums of the cells.
  std::int64_t y = 0;
  std::int64_t own_influence = 0;  ///< The sums over the units that are being attacked.
  std::int64_t threat = 0;
  /// The unit that is nearest to the middle of the frame: its packed cell, under a rank.
  std::uint64_t central = 0;
  std::int32_t west = 0;  ///< The greatest of `kMaxSide` - x.
  std::int32_t north = 0;
  std::int32_t east = 0;  ///< The greatest x.
  std::int32_t south = 0;
  std::int32_t threatened = 0;
  std::int32_t attacked = 0;
  std::int32_t fighting = 0;
  std::int32_t fighters_lag = 0;  ///< How far those are behind their stations, in cells.
  std::int32_t late = 0;
  std::int32_t unplaced = 0;  ///< Those whose stations lie in or behind walls.
  std::int32_t cramped = 0;   ///< Those who have kept up, but whom walls and the formation leave no room.
  std::int32_t lost = 0;      ///< Those who have no way to the regiment within its guide.
  std::uint32_t seen_by = 0;  ///< A bit for each faction.
};

/// An index is a run of slots. Neighbouring slots are mostly of one regiment, so few sums go to memory.
struct SurveyRegiments {
  static constexpr std::uint32_t kSlotsPerRun = 16;

  BattleView battle;
  std::uint32_t slots;
  RegimentSurvey* surveys;

  WARFIELD_RULE void operator()(std::uint32_t run) const {
    RegimentSurvey sums;
    int regiment = -1;
    for (std::uint32_t slot = run * kSlotsPerRun; slot < min(slots, (run + 1) * kSlotsPerRun); ++slot) {
      const UnitState& unit = battle.units[slot];
      if (!unit.alive()) continue;
      const Station station = battle.stations[slot];
      if (station.regiment != regiment) {
        if (regiment >= 0) flush(sums, surveys[regiment]);
        sums = {};
        regiment = station.regiment;
      }
      add(unit, station, sums);
    }
    if (regiment >= 0) flush(sums, surveys[regiment]);
  }

 private:
  WARFIELD_RULE void add(const UnitState& unit, Station station, RegimentSurvey& sums) const {
    const RegimentView& regiment = battle.regiments[station.regiment];
    sums.x += unit.x;
    sums.y += unit.y;
    sums.west = max(sums.west, kMaxSide - unit.x);
    sums.north = max(sums.north, kMaxSide - unit.y);
    sums.east = max<int>(sums.east, unit.x);
    sums.south = max<int>(sums.south, unit.y);
    const auto nearness = static_cast<std::uint64_t>(INT32_MAX - squared_length(unit.cell() - regiment.frame.middle));
    sums.central = max(sums.central, nearness << 32 | pack_cell(unit.cell()));

    const int index = battle.terrain.index(unit.cell());
    if (unit.attackers != 0) {
      ++sums.attacked;
      sums.own_influence += battle.support(unit.faction, index);
      sums.threat += battle.threat(unit.faction, index);
    }
    if (regiment.conduct == Conduct::routing && battle.threat(unit.faction, index) > 0) ++sums.threatened;
    for (int faction = 0; battle.rules.fog && faction < battle.occupancy.faction_count; ++faction) {
      if (battle.in_view(faction, unit.cell())) sums.seen_by |= 1U << faction;
    }
    if (regiment.conduct == Conduct::formed && unit.order_kind == kNoOrder) add_in_formation(unit, station, sums);
  }

  WARFIELD_RULE void add_in_formation(const UnitState& unit, Station station, RegimentSurvey& sums) const {
    const RegimentView& regiment = battle.regiments[station.regiment];
    const Cell place = regiment.frame.cell_of(station.place());
    if (unit.target != kNoUnit) {
      ++sums.fighting;
      sums.fighters_lag += clamp(along(place - unit.cell(), regiment.frame.facing) / kUnitLength, -8, 8);
      return;
    }
    if (place == unit.cell()) return;
    const Guide& guide = regiment.guide;
    const Distance here = guide ? guide.at(unit.cell()) : 0;
    if (here == kNoDistance) {
      ++sums.lost;
      return;
    }
    const bool is_up = here <= guide.rear;
    const View<const Cost> costs = battle.costs_of(unit);
    if (!can_reach_station(regiment, costs, place)) {
      ++sums.unplaced;
      if (!is_up) ++sums.late;
      if (is_up && (here <= guide.front || station.stuck > 1)) ++sums.cramped;
    } else if (chebyshev(place - unit.cell()) > RegimentSurvey::kSlack) {
      ++sums.late;
      if (guide && is_up && station.stuck > 1 && !walks_straight(costs, unit.cell(), place)) ++sums.cramped;
    }
  }

  WARFIELD_RULE static void flush(const RegimentSurvey& sums, RegimentSurvey& total) {
    const auto add = [](auto& sum, auto value) {
      if (value != 0) atomic_add(sum, value);
    };
    add(total.x, sums.x);
    add(total.y, sums.y);
    add(total.own_influence, sums.own_influence);
    add(total.threat, sums.threat);
    add(total.threatened, sums.threatened);
    add(total.attacked, sums.attacked);
    add(total.fighting, sums.fighting);
    add(total.fighters_lag, sums.fighters_lag);
    add(total.late, sums.late);
    add(total.unplaced, sums.unplaced);
    add(total.cramped, sums.cramped);
    add(total.lost, sums.lost);
    atomic_max(total.central, sums.central);
    atomic_max(total.west, sums.west);
    atomic_max(total.north, sums.north);
    atomic_max(total.east, sums.east);
    atomic_max(total.south, sums.south);
    if (sums.seen_by != 0) atomic_or(total.seen_by, sums.seen_by);
  }
};

/// Whether an enemy of a faction stands in view in each of some areas.
struct WatchAreas {
  struct Watch {
    Window area;
    int faction;
  };
  BattleView battle;
  const Watch* watches;
  std::uint8_t* entered;

  WARFIELD_RULE void operator()(std::uint32_t index) const {
    const Watch watch = watches[index];
    bool found = false;
    battle.occupancy.for_each_enemy(watch.faction, watch.area,
                                    [&](Cell at) { found = found || battle.in_view(watch.faction, at); });
    entered[index] = found ? 1 : 0;
  }
};

}  // namespace wf::kernels
