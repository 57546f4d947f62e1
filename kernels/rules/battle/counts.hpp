// Counts and digests of a battle. Digests are added up, so that neither the order of the slots nor that of the threads
// shows in them.
#pragma once

#include "kernels/rules/battle/battle_view.hpp"
#include "kernels/rules/tactics.hpp"

namespace wf::kernels {

struct HashUnits : SumReduction {
  const UnitState* units;

  WARFIELD_RULE Total operator()(std::uint32_t slot) const {
    const UnitState s = units[slot];
    if (!s.alive()) return {};
    const auto pair = [](std::uint64_t high, int low) { return high << 16 | static_cast<std::uint16_t>(low); };
    std::uint64_t digest = scramble(pair(pair(s.id, s.x), s.y));
    digest = hash_with(digest, pair(pair(pair(s.health, s.kind << 8 | s.faction), s.step_time_left), s.reload));
    digest = hash_with(digest, std::uint64_t{s.attackers} << 32 | s.target);
    const int aim = s.aim_x * 256 + s.aim_y;
    return {
        hash_with(digest, pair(pair(pair(s.ticks_fleeing, aim), s.order_kind << 8 | s.last_step), s.detours ? 1 : 0))};
  }
};

/// An index is a run of cells.
struct HashTerritory : SumReduction {
  View<const std::uint8_t> territory;

  WARFIELD_RULE Total operator()(std::uint32_t run) const {
    const std::uint8_t* owners = &territory[RowRuns::first_cell(territory.size, run)];
    std::uint64_t digest = run;
    for (int half = 0; half < RowRuns::kLength; half += 8) {
      std::uint64_t bytes = 0;
      for (int i = 0; i < 8; ++i) bytes |= std::uint64_t{owners[half + i]} << 8 * i;
      digest = hash_with(digest, bytes);
    }
    return {digest};
  }
};

/// The health of the units in a range of slots.
struct SumHealth : SumReduction {
  const UnitState* units;

  WARFIELD_RULE Total operator()(std::uint32_t slot) const { return {static_cast<std::uint64_t>(units[slot].health)}; }
};

/// The living units, in a range of slots, that stand within `radius` king's moves of a cell.
struct CountNear : SumReduction {
  const UnitState* units;
  Cell centre;
  int radius;

  WARFIELD_RULE Total operator()(std::uint32_t slot) const {
    return {units[slot].alive() && chebyshev(units[slot].cell() - centre) <= radius ? 1U : 0U};
  }
};

/// The cells that a faction holds. An index is a run of cells.
struct CountHeld : SumReduction {
  View<const std::uint8_t> territory;
  int faction;

  WARFIELD_RULE Total operator()(std::uint32_t run) const {
    const std::uint8_t* owners = &territory[RowRuns::first_cell(territory.size, run)];
    std::uint32_t held = 0;
    for (int i = 0; i < RowRuns::kLength; ++i) held += owners[i] == faction ? 1 : 0;
    return {held};
  }
};

}  // namespace wf::kernels
