#include "warfield/terrain.hpp"

#include <fmt/core.h>

#include <algorithm>

#include "host/fields/terrain_state.hpp"
#include "warfield/error.hpp"

namespace wf {

using detail::Access;

void detail::TerrainState::edit(Cell corner, const Grid<Cost>& part) {
  Grid<Cost> before(part.size());
  costs.read(before, corner);
  if (before == part && !editing) return;
  const auto is_wall = [](Cost cost) { return cost == kWall; };
  // After a failed edit, regions may have been labelled on costs that had missed it.
  if (editing || editing_surface) note_new_walls({{}, costs.size()});
  const bool new_walls =
      std::exchange(editing, true) || !std::ranges::equal(before.values(), part.values(), {}, is_wall, is_wall);
  if (new_walls) {
    note_new_walls({corner, part.size()});
    tell([&](TerrainWatcher& watcher) { watcher.before_new_obstacles({corner, part.size()}, false); });
  }
  changes.mark_window(kernels::Window::of({corner, part.size()}), ++version);
  costs.assign(part, corner);
  if (new_walls) tell([](TerrainWatcher& watcher) { watcher.after_new_obstacles(); });
  tell([](TerrainWatcher& watcher) { watcher.after_edit(); });
  editing = false;
}

void detail::TerrainState::edit_surface(Cell corner, const Grid<Surface>& part) {
  Grid<Surface> before(part.size());
  if (surfaces) surfaces->read(before, corner);
  if (before == part && !editing_surface) return;
  if (!surfaces) surfaces.emplace(backend(), costs.size(), 0);
  note_new_walls(editing || editing_surface ? Area{{}, costs.size()} : Area{corner, part.size()});
  editing_surface = true;
  surface_changes.mark_window(kernels::Window::of({corner, part.size()}), ++version);
  surfaces->assign(part, corner);
  tell([](TerrainWatcher& watcher) { watcher.after_edit(); });
  editing_surface = false;
}

void detail::TerrainState::note_new_walls(Area area) {
  const int beside = elevation.plane ? 1 : 0;  // A cell counts for the slopes of its neighbours.
  const int first_row = std::max(area.corner.y - beside - (kMaxUnitSize - 1), 0);
  const int last_row = std::min(area.corner.y + area.size.height + beside, costs.size().height) - 1;
  std::fill(&wall_versions[first_row / Regions::kBandRows], &wall_versions[last_row / Regions::kBandRows] + 1,
            ++version);
}

void detail::TerrainState::check_editable() const {
  if (owned_by_battle) throw Error("the terrain is a battle's: give the battle an order to build or remove a wall");
}

kernels::View<const Cost> detail::TerrainState::on_host() {
  const auto view = mirror.update(costs, device->host(), [&] { return changed_since(mirrored, changes); });
  mirrored = changes.latest();
  return view;
}

std::shared_ptr<const detail::Regions> detail::TerrainState::label_regions(kernels::View<const Cost> map) {
  return connections.regions->get({map, wall_versions, table_of(connections.links(backend(), links, {}))});
}

void detail::TerrainState::watch(const std::shared_ptr<TerrainWatcher>& watcher) {
  std::erase_if(watchers, [](const auto& other) { return other.expired(); });
  watchers.push_back(watcher);
}

Terrain::Terrain(const Device& device, const Grid<Cost>& costs) {
  const auto& owner = Access::state(device);
  const detail::Turn turn = owner->take_turn();
  state_ = std::make_shared<detail::TerrainState>(owner, checked_size(costs.size()));
  state_->costs.assign(costs);
}

Terrain::Terrain(const Device& device, const Grid<Cost>& costs, const Grid<Surface>& surface) : Terrain(device, costs) {
  if (surface.size() != costs.size()) {
    throw Error(fmt::format("the surface is {} x {} cells, but the costs are {} x {}", surface.width(),
                            surface.height(), costs.width(), costs.height()));
  }
  edit_surface({}, surface);
}

Device Terrain::device() const { return Access::make<Device>(state_->device); }
Size Terrain::size() const { return state_->costs.size(); }

Grid<Cost> Terrain::read() const {
  const detail::Turn turn = state_->take_turn();
  return state_->costs.read();
}

void Terrain::read(std::span<Cost> out) const {
  const detail::Turn turn = state_->take_turn();
  detail::read_into(state_->costs, out);
}

void Terrain::edit(Cell corner, const Grid<Cost>& costs) {
  const detail::Turn turn = state_->take_turn();
  state_->check_editable();
  checked_area({corner, costs.size()}, size());
  state_->edit(corner, costs);
}

void Terrain::fill(Area area, Cost cost) { edit(area.corner, Grid<Cost>(checked_area(area, size()).size, cost)); }

Grid<Surface> Terrain::read_surface() const {
  const detail::Turn turn = state_->take_turn();
  return state_->surfaces ? state_->surfaces->read() : Grid<Surface>(size());
}

void Terrain::edit_surface(Cell corner, const Grid<Surface>& surface) {
  const detail::Turn turn = state_->take_turn();
  state_->check_editable();
  checked_area({corner, surface.size()}, size());
  state_->edit_surface(corner, surface);
}

void Terrain::fill_surface(Area area, Surface surface) {
  edit_surface(area.corner, Grid<Surface>(checked_area(area, size()).size, surface));
}

}  // namespace wf
