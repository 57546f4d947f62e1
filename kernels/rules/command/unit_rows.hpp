// Arrays with a row for each of some units: finding the units, giving them actions, and describing them.
#pragma once

#include <cstring>

#include "kernels/rules/battle/action.hpp"

namespace wf::kernels {

/// What a pass over the rows tells the host. It starts as zeros.
struct RowSummary {
  std::int32_t fault = 0;      ///< INT32_MAX less the first row that is wrong, so that it wins in any order.
  std::uint32_t factions = 0;  ///< A bit for each that has a living unit in a row.

  WARFIELD_RULE void note_fault(std::uint32_t row) { atomic_max(fault, INT32_MAX - static_cast<std::int32_t>(row)); }
  [[nodiscard]] std::size_t faulty_row() const { return static_cast<std::size_t>(INT32_MAX - fault); }
};

/// Writes the slot of each row's unit, or `kNoSlot` if it is not alive. An id that no unit has had is a fault.
struct LocateUnits {
  const UnitState* units;
  IdIndex index;
  UnitId next_id;
  const UnitId* ids;
  std::uint32_t* slots;
  RowSummary* summary;

  WARFIELD_RULE void operator()(std::uint32_t row) const {
    if (ids[row] >= next_id) summary->note_fault(row);
    const std::uint32_t slot = index.slot_of(ids[row], units);
    const bool alive = slot != kNoSlot && units[slot].alive();
    slots[row] = alive ? slot : kNoSlot;
    const std::uint32_t faction = alive ? 1U << units[slot].faction : 0;
    if ((faction & ~atomic_load(summary->factions)) != 0) atomic_or(summary->factions, faction);
  }
};

struct CheckActions {
  const UnitAction* actions;
  RowSummary* summary;

  WARFIELD_RULE void operator()(std::uint32_t row) const {
    if (!is_action(actions[row])) summary->note_fault(row);
  }
};

/// Finds the last row that names each unit. The claims start as zeros.
struct ClaimUnits {
  const std::uint32_t* slots;
  std::int32_t* last_rows;  ///< By slot.

  WARFIELD_RULE void operator()(std::uint32_t row) const {
    if (slots[row] != kNoSlot) atomic_max(last_rows[slots[row]], static_cast<std::int32_t>(row));
  }
};

struct StoreActions {
  UnitState* units;
  const std::uint32_t* slots;
  const std::int32_t* last_rows;  ///< Null if no two rows name one unit.
  const UnitAction* actions;

  WARFIELD_RULE void operator()(std::uint32_t row) const {
    const std::uint32_t slot = slots[row];
    if (slot == kNoSlot || (last_rows != nullptr && last_rows[slot] != static_cast<std::int32_t>(row))) return;
    units[slot].action = actions[row];
  }
};

struct WriteActionMasks {
  BattleView battle;
  const std::uint32_t* slots;
  std::uint8_t* masks;

  WARFIELD_RULE void operator()(std::uint32_t row) const {
    const std::uint32_t legal = slots[row] != kNoSlot ? legal_actions(battle, slots[row]) : 1U << kStay;
    WARFIELD_UNROLL for (int first = 0; first < kUnitActions; first += 4) {
      // The product spreads four bits over the four bytes of a word.
      const std::uint32_t bytes = (legal >> first & 15) * 0x00204081 & 0x01010101;
      std::memcpy(masks + std::size_t{row} * kUnitActions + first, &bytes, min(kUnitActions - first, 4));
    }
  }
};

struct DescribeUnits {
  BattleView battle;
  const UnitId* ids;
  const std::uint32_t* slots;
  UnitDetails* details;

  WARFIELD_RULE void operator()(std::uint32_t row) const {
    details[row] = slots[row] != kNoSlot ? details_of(slots[row]) : UnitDetails{.id = ids[row]};
  }

 private:
  WARFIELD_RULE UnitDetails details_of(std::uint32_t slot) const {
    const UnitState unit = battle.units[slot];
    const bool routs = battle.conduct_of(slot) == Conduct::routing;
    UnitDetails it{.id = unit.id,
                   .faction = unit.faction,
                   .kind = unit.kind,
                   .cell = unit.cell(),
                   .health = unit.health,
                   .regiment = battle.stations != nullptr ? battle.stations[slot].regiment : -1,
                   .activity = static_cast<int>(unit.activity(battle.rules.rally_ticks, routs)),
                   .busy_ticks = max(unit.step_time_left / kTimeUnitsPerTick, unit.reload - 1),
                   .last_step = unit.last_step,
                   .target = unit.target,
                   .ticks_fleeing = unit.ticks_fleeing,
                   .action = unit.action};
    for (int faction = 0; faction < battle.occupancy.faction_count; ++faction) {
      it.attackers += static_cast<int>(unit.attackers >> 4 * faction & 15);
      if (battle.occupancy.friends(faction, unit.faction) || battle.in_view(faction, unit.cell()))
        it.seen_by |= 1 << faction;
    }
    return it;
  }
};

}  // namespace wf::kernels
