#include "details.hpp"

#include <cmath>

namespace wf::view {
namespace {

SampleGrid on_cell(Cell cell) { return {{cell, {1, 1}}}; }

}  // namespace

UnitDetails details_of(const Battle& battle, UnitId id) {
  UnitDetails details{*battle.unit(id), battle.intention(id), {}, {}};
  details.here = battle.potential(id, on_cell(details.unit.cell))[{}];
  if (details.intention.goal) details.at_goal = battle.potential(id, on_cell(*details.intention.goal))[{}];
  return details;
}

CellDetails details_of(const Battle& battle, Cell cell, std::optional<UnitId> focus) {
  const Size map = battle.scenario().map.size();
  CellDetails details{.cell = cell, .cost = battle.scenario().map[cell], .unit = focus};
  if (const int owner = battle.sample(Sample::territory, 0, on_cell(cell))[{}]; owner != kNobody) details.owner = owner;
  for (int faction = 0; faction < std::ssize(battle.scenario().factions); ++faction) {
    details.influence.push_back(battle.sample(Sample::influence, faction, on_cell(cell))[{}]);
  }

  // Potential is defined per unit. If no unit has the focus, use the nearest one.
  for (int extent = 8; !details.unit && extent < 4 * std::max({map.width, map.height, 8}); extent *= 4) {
    const Cell first{std::max(cell.x - extent, 0), std::max(cell.y - extent, 0)};
    const std::vector<AnimatedUnit> near = battle.animated_units(
        {first,
         {std::min(cell.x + extent + 1, map.width) - first.x, std::min(cell.y + extent + 1, map.height) - first.y}});
    const auto distance = [cell](const AnimatedUnit& animated) {
      return std::hypot(animated.unit.cell.x - cell.x, animated.unit.cell.y - cell.y);
    };
    if (!near.empty()) details.unit = std::ranges::min(near, {}, distance).unit.id;
  }
  if (details.unit) details.potential = battle.potential(*details.unit, on_cell(cell))[{}];
  return details;
}

}  // namespace wf::view
