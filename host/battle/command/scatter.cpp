#include "host/battle/command/scatter.hpp"

#include "host/battle/cells.hpp"
#include "kernels/rules/battle/rng.hpp"
#include "kernels/rules/sight.hpp"

namespace wf::detail {

void scatter_armies(Scenario& scenario, int cells) {
  if (cells == 0) return;
  Grid<std::uint8_t> taken(scenario.map.size());
  for (const Faction& faction : scenario.factions) {
    for (const Placement& unit : faction.units) taken[unit.cell] = 1;
  }
  for (const Regiment& regiment : scenario.regiments) {
    for (const Cell at : regiment.cells) taken[at] = 1;
  }
  const kernels::Rng rng(scenario.seed, 0);
  const Size offsets{2 * cells + 1, 2 * cells + 1};
  std::uint32_t number = 0;
  for (Faction& faction : scenario.factions) {
    for (Placement& unit : faction.units) {
      const auto draw = static_cast<std::uint32_t>(rng.draw(number++, kernels::Purpose::placement) % offsets.cells());
      const Cell to = unit.cell + kernels::cell_at(offsets, draw) - Cell{cells, cells};
      const UnitKind& kind = scenario.kinds[unit.kind];
      if (kind.move_ticks == 0 || kind.mover || !taken.size().contains(to) || taken[to] != 0) continue;
      if (scenario.map[to] == kWall || !kernels::walks_straight(view_of(scenario.map), unit.cell, to)) continue;
      std::swap(taken[std::exchange(unit.cell, to)], taken[to]);
    }
  }
}

}  // namespace wf::detail
