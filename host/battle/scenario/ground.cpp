#include "host/battle/scenario/ground.hpp"

#include <algorithm>

namespace wf::detail {

bool uses_heights(const Scenario& scenario) {
  const Rules& rules = scenario.rules;
  return rules.terrain_sight || rules.fog || rules.height_bonus > 0 || rules.cover_bonus > 0 ||
         Movers(scenario.kinds).all.size() > 1;
}

Terrain terrain_of(const Device& device, const Scenario& scenario) {
  Terrain terrain(device, scenario.map);
  if (!scenario.surface.values().empty()) terrain.edit_surface({}, scenario.surface);
  if (!scenario.elevation.values().empty()) terrain.edit_elevation({}, scenario.elevation);
  if (!scenario.opacity.values().empty()) terrain.edit_opacity({}, scenario.opacity);
  for (const Link& link : scenario.links) terrain.link(link);
  return terrain;
}

Movers::Movers(const std::vector<UnitKind>& kinds) {
  for (const UnitKind& kind : kinds) {
    const Mover mover = kind.mover.value_or(Mover{});
    of_kind.push_back(static_cast<int>(std::ranges::find(all, mover) - all.begin()));
    if (of_kind.back() == std::ssize(all)) all.push_back(mover);
  }
}

const Grid<Cost>& KindMaps::operator[](int kind) {
  const int mover = mover_of(kind);
  if (mover == 0) return scenario_.map;
  if (!terrain_) terrain_ = terrain_of(Device::cpu(), scenario_);
  if (!by_mover_.contains(mover)) by_mover_.emplace(mover, CostMap(*terrain_, movers_.all[mover]).read());
  return by_mover_.at(mover);
}

}  // namespace wf::detail
