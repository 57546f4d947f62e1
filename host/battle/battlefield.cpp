#include "host/battle/battlefield.hpp"

#include "host/battle/cells.hpp"
#include "host/fields/cost_state.hpp"
#include "kernels/rules/battle/rng.hpp"

namespace wf::detail {

Battlefield::Battlefield(const Device& device, Scenario scenario, Data data)
    : scenario_(std::move(scenario)), data_(std::move(data)), terrain_(terrain_of(device, scenario_)) {
  Access::state(terrain_)->owned_by_battle = true;
  if (movers() == 1 && scenario_.links.empty()) return;
  for (const Mover& mover : movers_.all) {
    mover_costs_.emplace_back(terrain_, mover);
    mover_maps_.push_back(mover_maps_.empty() ? Grid<Cost>() : mover_costs_.back().read());
  }
}

kernels::View<const Cost> Battlefield::costs(int mover) const {
  return mover == 0 ? costs() : Access::state(mover_costs_[mover])->costs.view();
}

std::shared_ptr<const DeviceLinks> Battlefield::links(int mover) const {
  return mover_costs_.empty() ? nullptr : Access::state(mover_costs_[mover])->links();
}

kernels::Links Battlefield::links_on_device(int mover) const {
  const std::shared_ptr<const DeviceLinks> table = links(mover);
  return table ? table->view : kernels::Links{};
}

bool Battlefield::joined(int mover, Cell from, Cell to) const {
  if (!mover_costs_.empty()) return mover_costs_[mover].snapshot().reachable(from, to);
  // The host has the map, so labelling its regions needs no download.
  return Access::state(terrain_)
      ->label_regions({map().values().data(), map().size(), map().width()})
      ->reaches(from, to);
}

void Battlefield::set_walls(Area area, bool walls) {
  Grid<Cost>& map = scenario_.map;
  for_each_cell(area, [&](Cell at) {
    if ((map[at] == kWall) == walls) return;
    const auto index = static_cast<std::uint32_t>(at.y * map.width() + at.x);
    data_.edit_hash = kernels::hash_with(data_.edit_hash, index);
    if (walls) {
      data_.costs_under_walls[index] = std::exchange(map[at], kWall);
    } else {
      const auto ground = data_.costs_under_walls.extract(index);
      map[at] = ground ? ground.mapped() : kOpenGround;
    }
  });
  Access::state(terrain_)->edit(area.corner, cropped(map, area));
  for (int mover = 1; mover < movers(); ++mover) mover_costs_[mover].read(mover_maps_[mover]);
}

}  // namespace wf::detail
