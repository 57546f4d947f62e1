#include "warfield/terrain.hpp"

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
  const bool new_walls =
      std::exchange(editing, true) || !std::ranges::equal(before.values(), part.values(), {}, is_wall, is_wall);
  const auto tell = [this](const auto& news) {
    for (const auto& watcher : watchers) {
      if (const auto alive = watcher.lock()) news(*alive);
    }
  };

  if (new_walls) {
    regions = std::make_shared<LazyRegions>();
    tell([&](TerrainWatcher& watcher) { watcher.before_new_walls({corner, part.size()}); });
  }
  changes.mark_window({corner, corner + Cell{part.width() - 1, part.height() - 1}}, ++version);
  costs.assign(part, corner);
  if (new_walls) tell([](TerrainWatcher& watcher) { watcher.after_new_walls(); });
  tell([](TerrainWatcher& watcher) { watcher.after_edit(); });
  editing = false;
}

const detail::Regions& detail::TerrainState::label_regions() const {
  return regions->get([this] {
    const Grid<Cost> map = costs.read();
    return Regions(map.values().data(), map.size(), map.width());
  });
}

void detail::TerrainState::watch(const std::shared_ptr<TerrainWatcher>& watcher) {
  std::erase_if(watchers, [](const auto& other) { return other.expired(); });
  watchers.push_back(watcher);
}

Terrain::Terrain(const Device& device, const Grid<Cost>& costs) {
  const auto& owner = Access::state(device);
  const detail::Turn turn = owner->take_turn();
  state_ = std::make_shared<detail::TerrainState>(
      detail::TerrainState{owner, {owner->backend(), checked_size(costs.size()), kWall}});
  state_->costs.assign(costs);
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
  if (state_->owned_by_battle)
    throw Error("the terrain is a battle's: give the battle an order to build or remove a wall");
  checked_area({corner, costs.size()}, size());
  state_->edit(corner, costs);
}

void Terrain::fill(Area area, Cost cost) { edit(area.corner, Grid<Cost>(checked_area(area, size()).size, cost)); }

}  // namespace wf
