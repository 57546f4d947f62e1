#include "host/battle/battlefield.hpp"

#include "host/battle/cells.hpp"
#include "kernels/rules/battle/rng.hpp"

namespace wf::detail {

Battlefield::Battlefield(const Device& device, Scenario scenario, Data data)
    : scenario_(std::move(scenario)), data_(std::move(data)), terrain_(device, scenario_.map) {
  Access::state(terrain_)->owned_by_battle = true;
}

bool Battlefield::joined(Cell from, Cell to) const {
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
}

}  // namespace wf::detail
