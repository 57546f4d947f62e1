// A terrain's heights and opacity, and the single query of sight.
#include <fmt/core.h>

#include <algorithm>

#include "host/fields/terrain_state.hpp"
#include "kernels/rules/visibility.hpp"
#include "warfield/error.hpp"

namespace wf {
namespace {

/// What every cell of a `SightLayer` starts as. All of its bytes are the same.
template <class T>
constexpr T kStartsAs{};
template <>
constexpr Opacity kStartsAs<Opacity> = Opacity::if_wall;

template <class T>
Grid<T> read_sight_layer(const detail::TerrainState& terrain, const detail::SightLayer<T>& layer) {
  const detail::Turn turn = terrain.take_turn();
  return layer.plane ? layer.plane->read() : Grid<T>(terrain.costs.size(), kStartsAs<T>);
}

template <class T>
void edit_sight_layer(detail::TerrainState& terrain, detail::SightLayer<T>& layer, Cell corner, const Grid<T>& part) {
  using detail::TerrainWatcher;
  const detail::Turn turn = terrain.take_turn();
  if (terrain.owned_by_battle) {
    throw Error("the terrain is a battle's: give heights and opacity to a terrain of your own, of the same size");
  }
  const Size map = terrain.costs.size();
  const Area area = checked_area({corner, part.size()}, map);
  Grid<T> before(part.size(), kStartsAs<T>);
  if (layer.plane) layer.plane->read(before, corner);
  if (before == part && !terrain.editing) return;

  if (!layer.plane) layer.plane.emplace(terrain.backend(), map, static_cast<std::uint8_t>(kStartsAs<T>));
  if (std::exchange(terrain.editing, true) || terrain.editing_surface) terrain.note_new_walls({{}, map});
  if (std::is_same_v<T, Elevation>) terrain.note_new_walls(area);
  terrain.tell([area](TerrainWatcher& watcher) { watcher.before_new_obstacles(area, true); });
  layer.changes.mark_window(kernels::Window::of(area), ++terrain.version);
  layer.plane->assign(part, corner);
  terrain.tell([](TerrainWatcher& watcher) { watcher.after_new_obstacles(); });
  terrain.tell([](TerrainWatcher& watcher) { watcher.after_edit(); });
  terrain.editing = false;
}

template <class T>
const T* sight_layer_on_host(detail::TerrainState& terrain, detail::SightLayer<T>& layer) {
  if (!layer.plane) return nullptr;
  const auto view = layer.mirror.update(*layer.plane, terrain.device->host(),
                                        [&] { return terrain.changed_since(layer.mirrored, layer.changes); });
  layer.mirrored = layer.changes.latest();
  return view.data;
}

}  // namespace

kernels::SightHeights detail::checked_heights(const SightOptions& options) {
  const int target = options.target_height.value_or(options.eye_height);
  check_range("eye_height", options.eye_height, 0, kMaxElevation);
  check_range("target_height", target, 0, kMaxElevation);
  return {options.eye_height, target};
}

Terrain::Terrain(const Device& device, const Landscape& landscape) : Terrain(device, landscape.costs) {
  if (!landscape.elevation.values().empty()) {
    detail::check_same_size("the elevation", landscape.elevation.size(), size());
    edit_elevation({}, landscape.elevation);
  }
  if (!landscape.opacity.values().empty()) {
    detail::check_same_size("the opacity", landscape.opacity.size(), size());
    edit_opacity({}, landscape.opacity);
  }
}

Grid<Elevation> Terrain::read_elevation() const { return read_sight_layer(*state_, state_->elevation); }

void Terrain::edit_elevation(Cell corner, const Grid<Elevation>& elevation) {
  edit_sight_layer(*state_, state_->elevation, corner, elevation);
}

void Terrain::fill_elevation(Area area, Elevation elevation) {
  edit_elevation(area.corner, Grid<Elevation>(checked_area(area, size()).size, elevation));
}

Grid<Opacity> Terrain::read_opacity() const { return read_sight_layer(*state_, state_->opacity); }

void Terrain::edit_opacity(Cell corner, const Grid<Opacity>& opacity) {
  const std::span<const Opacity> values = opacity.values();
  const auto bad = std::ranges::find_if(values, [](Opacity value) { return value > Opacity::if_wall; });
  if (bad != values.end()) {
    const Cell at = kernels::cell_at(opacity.size(), static_cast<std::uint32_t>(bad - values.begin()));
    throw Error(
        fmt::format("cell ({}, {}): the opacity is {}, but must be 0 (clear), 1 (opaque) or 2 (opaque if a wall)", at.x,
                    at.y, static_cast<int>(*bad)));
  }
  edit_sight_layer(*state_, state_->opacity, corner, opacity);
}

void Terrain::fill_opacity(Area area, Opacity opacity) {
  edit_opacity(area.corner, Grid<Opacity>(checked_area(area, size()).size, opacity));
}

bool Terrain::sees(Cell from, Cell to, const SightOptions& options) const {
  const detail::Turn turn = state_->take_turn();
  checked_cell(from, size(), "the viewer");
  checked_cell(to, size(), "the target");
  const kernels::SightHeights heights = detail::checked_heights(options);
  const kernels::View<const Cost> costs = state_->on_host();
  const kernels::Occluders occluders{costs.data, sight_layer_on_host(*state_, state_->opacity),
                                     sight_layer_on_host(*state_, state_->elevation)};
  return kernels::Visibility<kernels::Occluders>{occluders, costs.pitch, heights}.sees(costs.index(from), to - from);
}

}  // namespace wf
