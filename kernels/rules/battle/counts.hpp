// Counts over a battle's units and territory.
#pragma once

#include "kernels/rules/battle/unit_state.hpp"
#include "kernels/rules/sum.hpp"

namespace wf::kernels {

/// The health of the units in a range of slots.
struct SumHealth : SumReduction {
  const UnitState* units;

  WARFIELD_RULE Total operator()(std::uint32_t slot) const { return {static_cast<std::uint64_t>(units[slot].health)}; }
};

/// Counts the living units, in a range of slots, within a Chebyshev distance of `radius` from a cell.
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
