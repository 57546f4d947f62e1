// The rules that maintain the unit table: placing units on the map, sorting them, finding them and setting their
// orders.
#pragma once

#include "kernels/rules/battle/tick.hpp"
#include "kernels/rules/copy_in_order.hpp"

namespace wf::kernels {

/// Puts a unit that is new to the battle on its cell. `FillSortedSlots` then gives it a slot.
struct PlaceNewUnits {
  BattleView battle;
  const UnitState* new_units;

  WARFIELD_RULE void operator()(std::uint32_t index) const {
    const UnitState unit = new_units[index];
    toggle_occupancy(battle, unit);
    battle.territory[unit.cell()] = unit.faction;
  }
};

/// Reports the events of a position that no tick led to, such as the opening one.
struct ReportEvents {
  BattleView battle;

  WARFIELD_RULE void operator()(std::uint32_t slot) const {
    if (battle.units[slot].alive()) report_events(battle, battle.units[slot]);
  }
};

/// Copies a mover's walls in `blocks` blocks, from the one at `corner`, into occupancy bits.
struct MarkOpenCells {
  View<const Cost> costs;
  OccupancyBits occupancy;
  Cell corner;
  Size blocks;

  WARFIELD_RULE void operator()(std::uint32_t index) const {
    const Cell block = cell_at(blocks, index);
    const Cell first = corner + Cell{block.x * OccupancyBits::kBlock, block.y * OccupancyBits::kBlock};
    std::uint64_t bits = 0;
    for (int bit = 0; bit < 64; ++bit) {
      bits |= std::uint64_t{costs[first + Cell{bit & 7, bit >> 3}] != kWall} << bit;
    }
    occupancy.block_at(first)[OccupancyBits::kOpen] = bits;
  }
};

/// The sort key of the unit table: by faction, so that a faction's sources lie together; then by block of the map, so
/// that neighbours in memory are neighbours on the ground; then by regiment. Dead units come last, and are dropped.
struct RankByPlace {
  const UnitState* units;
  const Station* stations;  ///< May be null.
  std::uint32_t* keys;
  std::uint32_t* slots;

  WARFIELD_RULE void operator()(std::uint32_t slot) const {
    const UnitState& unit = units[slot];
    const int key = unit.faction << 22 | unit.y / OccupancyBits::kBlock << 11 | unit.x / OccupancyBits::kBlock;
    const std::uint32_t regiment = stations != nullptr ? stations[slot].regiment % 64 : 0;
    keys[slot] = unit.alive() ? static_cast<std::uint32_t>(key) << 6 | regiment : UINT32_MAX;
    slots[slot] = slot;
  }
};

/// Fills a slot of the sorted unit table from the old one.
struct FillSortedSlots {
  BattleView battle;
  const UnitState* old_units;
  const Station* old_stations;
  const std::uint32_t* old_slots;

  WARFIELD_RULE void operator()(std::uint32_t slot) const {
    const UnitState unit = old_units[old_slots[slot]];
    battle.units[slot] = unit;
    if (battle.stations != nullptr) battle.stations[slot] = old_stations[old_slots[slot]];
    battle.occupants[unit.cell()] = slot;
    const KindStats& kind = battle.kinds[unit.kind];
    battle.sources[slot] = kind.is_emplacement() ? Source{unit.cell()} : kind.influence_at(unit.cell());
  }
};

/// The sort key for ordering by id, with dead units last.
struct RankById {
  const UnitState* units;
  std::uint32_t* keys;
  std::uint32_t* slots;

  WARFIELD_RULE void operator()(std::uint32_t slot) const {
    keys[slot] = units[slot].alive() ? units[slot].id : kNoUnit;
    slots[slot] = slot;
  }
};

struct IndexIds {
  const UnitState* units;
  IdIndex index;

  WARFIELD_RULE void operator()(std::uint32_t slot) const { index.insert(units[slot].id, slot); }
};

/// Copies the unit of each id, or a record that is not alive.
struct FindUnits {
  const UnitState* units;
  IdIndex index;
  const std::uint32_t* ids;
  UnitState* found;

  WARFIELD_RULE void operator()(std::uint32_t place) const {
    const std::uint32_t slot = index.slot_of(ids[place], units);
    found[place] = slot != kNoSlot ? units[slot] : UnitState{};
  }
};

/// Copies the station of each of some living units.
struct FindStations {
  const UnitState* units;
  const Station* stations;
  IdIndex index;
  const std::uint32_t* ids;
  Station* found;

  WARFIELD_RULE void operator()(std::uint32_t place) const {
    found[place] = stations[index.slot_of(ids[place], units)];
  }
};

/// Gives the units of some distinct ids a kind of order. An order stops a unit's flight, until it next wants to flee.
struct SetOrderKind {
  BattleView battle;
  IdIndex index;
  const std::uint32_t* ids;
  OrderKind order_kind;
  bool takes_post;  ///< The cell on which a unit stands becomes its post.

  WARFIELD_RULE void operator()(std::uint32_t place) const {
    const std::uint32_t slot = index.slot_of(ids[place], battle.units);
    if (slot == kNoSlot) return;
    UnitState& unit = battle.units[slot];
    unit.order_kind = order_kind;
    unit.detours = false;
    if (takes_post) battle.stations[slot].set_place(unit.cell());
    if (battle.fleeing(unit)) unit.ticks_fleeing = 0;
  }
};

/// Clears the order of every unit that has this kind of order.
struct ClearOrderKind {
  UnitState* units;
  OrderKind order_kind;

  WARFIELD_RULE void operator()(std::uint32_t slot) const {
    if (units[slot].order_kind == order_kind) units[slot].order_kind = kNoOrder;
  }
};

}  // namespace wf::kernels
