// Layers, and the costs that are blended from them.
#include <memory_resource>

#include "host/c/boundary.hpp"

using namespace wf;
using namespace wf::c;

namespace {

static_assert(offsetof(wf_source, hold) == offsetof(Source, hold) &&
              offsetof(wf_source, falloff) == offsetof(Source, falloff));
static_assert(Spread{WF_WALK} == Spread::walk && Spread{WF_DISC} == Spread::disc &&
              Spread{WF_SQUARE} == Spread::square && Spread{WF_SIGHT} == Spread::sight);
static_assert(WF_NEVER_SEEN == kNeverSeen);

template <class Kind, class Handle>
auto& as(Handle* layer, const char* maker) {
  auto* found = std::get_if<Kind>(&WF_GIVEN(layer).it);
  if (found == nullptr) throw Error(std::string("the layer was not made by ") + maker);
  return *found;
}

auto& live(auto* layer) { return as<LiveInfluence>(layer, "wf_live_create"); }
PotentialField& potential(wf_layer* layer) { return as<PotentialField>(layer, "wf_potential_create"); }
Forecast& forecast(wf_layer* layer) { return as<Forecast>(layer, "wf_forecast_create"); }
FogOfWar& fog_of_war(wf_layer* layer) { return as<FogOfWar>(layer, "wf_fog_create"); }

/// The terms are kept on the stack, so that a blend allocates nothing.
void blend_terms(auto& result, const wf_term* terms, size_t count) {
  alignas(Term) std::byte room[kMaxTerms * sizeof(Term)];
  std::pmr::monotonic_buffer_resource stack(room, sizeof room);
  std::pmr::vector<Term> converted(&stack);
  converted.reserve(kMaxTerms);
  for (const wf_term& term : array<const wf_term>(terms, count, "terms", kMaxTerms)) {
    converted.push_back({layer_of(WF_GIVEN(term.layer)), term.weight});
    if (term.cap != 0) converted.back().cap = term.cap;
  }
  result.blend(converted);
}

wf_source source_to_c(const Source& source) {
  return {to_c(source.cell),
          source.strength,
          source.reach,
          source.hold,
          static_cast<uint8_t>(source.spread),
          static_cast<uint8_t>(source.falloff)};
}

AreaSource area_source_of(const wf_area_source& area) {
  const wf_area_source asked = checked_options(&area, "wf_area_source");
  return {array<const Source>(&asked.source, 1, "source")[0], from_c(asked.footprint)};
}

std::vector<AreaSource> area_sources_of(const wf_area_source* areas, size_t count) {
  std::vector<AreaSource> converted;
  std::ranges::transform(array<const wf_area_source>(areas, count, "areas"), std::back_inserter(converted),
                         area_source_of);
  return converted;
}

InfluenceOptions influence_options_of(const wf_influence_options* options) {
  const wf_influence_options asked = checked_options(options, "wf_influence_options");
  return {asked.over_walls, sight_options_of(asked.eye_height, asked.target_height)};
}

Mover mover_of(const wf_mover* mover) {
  const wf_mover asked = checked_options(mover, "wf_mover");
  Mover converted{.wall_cost = asked.wall_cost, .slope_cost = asked.slope_cost};
  if (asked.has_max_slope) converted.max_slope = asked.max_slope;
  if (!asked.has_max_slope && asked.max_slope != 0)
    throw Error("max_slope is " + std::to_string(asked.max_slope) + ", but has_max_slope is not set");
  if (asked.unit_size != 0) converted.unit_size = asked.unit_size;
  if (asked.wall_range != 0) converted.wall_range = asked.wall_range;
  if (asked.neighbours != 0) converted.neighbours = asked.neighbours;
  if (asked.has_default_cost) converted.default_cost = asked.default_cost;
  const auto surfaces = array<const Surface>(asked.surfaces, asked.surface_count, "surfaces", UINT8_MAX + 1);
  const auto costs = array<const Cost>(asked.surface_costs, asked.surface_count, "surface_costs");
  for (size_t i = 0; i < surfaces.size(); ++i) {
    if (!converted.surface_costs.emplace(surfaces[i], costs[i]).second)
      throw Error("the surface " + std::to_string(surfaces[i]) + " is listed twice");
  }
  return converted;
}

}  // namespace

InfluenceMap& wf::c::influence_map(wf_layer* layer) { return as<InfluenceMap>(layer, "wf_influence_create"); }

const Layer& wf::c::layer_of(const wf_layer& layer) {
  return std::visit(
      []<class Kind>(const Kind& kind) -> const Layer& {
        if constexpr (std::is_base_of_v<Layer, Kind>) {
          return kind;
        } else {
          return *kind;
        }
      },
      layer.it);
}

void wf_layer_destroy(wf_layer* layer) { delete layer; }

wf_status wf_layer_read(const wf_layer* layer, int32_t* values, size_t room) {
  return guard([&] {
    const Layer& it = layer_of(WF_GIVEN(layer));
    it.read(buffer(values, room, it.size().cells()));
  });
}

wf_status wf_layer_on_device(const wf_layer* layer, wf_device_grid* grid) {
  return guard([&] { WF_GIVEN(grid) = grid_to_c(layer_of(WF_GIVEN(layer)).on_device()); });
}

wf_status wf_layer_at(const wf_layer* layer, const wf_cell* cells, size_t count, int32_t* values) {
  return guard([&] {
    layer_of(WF_GIVEN(layer)).at(array<const Cell>(cells, count, "cells"), array<Influence>(values, count, "values"));
  });
}

wf_status wf_layer_add_falloff(wf_layer* layer, const int16_t* weights, size_t count, uint8_t* falloff) {
  return guard([&] {
    uint8_t& id = WF_GIVEN(falloff);
    SourceLayer* sources = std::get_if<LiveInfluence>(&WF_GIVEN(layer).it);
    if (sources == nullptr) sources = &as<InfluenceMap>(layer, "wf_influence_create or wf_live_create");
    id = static_cast<uint8_t>(sources->add_falloff(array<const int16_t>(weights, count, "weights")));
  });
}

wf_status wf_influence_create_with(const wf_terrain* terrain, const wf_influence_options* options, wf_layer** layer) {
  return create(layer, [&] { return InfluenceMap(WF_GIVEN(terrain).it, influence_options_of(options)); });
}

wf_status wf_influence_create(const wf_terrain* terrain, wf_layer** layer) {
  return wf_influence_create_with(terrain, nullptr, layer);
}

wf_status wf_influence_spread_areas(wf_layer* layer, const wf_source* sources, size_t count,
                                    const wf_area_source* areas, size_t area_count) {
  return guard([&] {
    const auto points = array<const Source>(sources, count, "sources");
    influence_map(layer).spread(points, area_sources_of(areas, area_count));
  });
}

wf_status wf_influence_spread(wf_layer* layer, const wf_source* sources, size_t count) {
  return wf_influence_spread_areas(layer, sources, count, nullptr, 0);
}

wf_status wf_influence_spread_areas_on_device(wf_layer* layer, const wf_source* sources, size_t count,
                                              const wf_area_source* areas, size_t area_count) {
  return guard([&] {
    const auto points = device_array<const Source>(sources, count, "sources");
    influence_map(layer).spread(points, area_sources_of(areas, area_count));
  });
}

wf_status wf_influence_spread_on_device(wf_layer* layer, const wf_source* sources, size_t count) {
  return wf_influence_spread_areas_on_device(layer, sources, count, nullptr, 0);
}

wf_status wf_sources_load(const wf_terrain* terrain, const char* file, const char* faction, wf_source* sources,
                          size_t room, size_t* count) {
  return guard([&] {
    write_list(load_sources(file_named(file), WF_GIVEN(terrain).it.size(), faction != nullptr ? faction : ""), sources,
               room, count, source_to_c);
  });
}

wf_status wf_live_create_with(const wf_terrain* terrain, const wf_influence_options* options, wf_layer** layer) {
  return create(layer, [&] { return LiveInfluence(WF_GIVEN(terrain).it, influence_options_of(options)); });
}

wf_status wf_live_create(const wf_terrain* terrain, wf_layer** layer) {
  return wf_live_create_with(terrain, nullptr, layer);
}

wf_status wf_live_set(wf_layer* layer, uint64_t id, const wf_source* source) {
  return guard([&] { live(layer).set(id, array<const Source>(source, 1, "source")[0]); });
}

wf_status wf_live_set_area(wf_layer* layer, uint64_t id, const wf_area_source* area) {
  return guard([&] {
    const AreaSource converted = area_source_of(WF_GIVEN(area));
    live(layer).set(id, converted.source, converted.footprint);
  });
}

wf_status wf_live_move(wf_layer* layer, uint64_t id, wf_cell to) {
  return guard([&] { live(layer).move(id, from_c(to)); });
}

wf_status wf_live_remove(wf_layer* layer, uint64_t id) {
  return guard([&] { live(layer).remove(id); });
}

wf_status wf_live_pending(const wf_layer* layer, size_t* count) {
  return guard([&] { WF_GIVEN(count) = live(layer).pending(); });
}

wf_status wf_live_apply(wf_layer* layer, size_t most) {
  return guard([&] { live(layer).apply(most); });
}

wf_status wf_potential_create(const wf_terrain* terrain, wf_layer** layer) {
  return create(layer, [&] { return PotentialField(WF_GIVEN(terrain).it); });
}

wf_status wf_potential_blend(wf_layer* layer, const wf_term* terms, size_t count) {
  return guard([&] { blend_terms(potential(layer), terms, count); });
}

wf_status wf_potential_front(wf_layer* layer, const wf_layer* own, const wf_layer* enemy) {
  return guard([&] { potential(layer).front(layer_of(WF_GIVEN(own)), layer_of(WF_GIVEN(enemy))); });
}

wf_status wf_potential_write(wf_layer* layer, wf_cell corner, wf_size size, const int32_t* values) {
  return guard([&] {
    const Area area = checked_area({from_c(corner), from_c(size)}, potential(layer).size());
    potential(layer).write(grid_of(area.size, values, "values"), area.corner);
  });
}

wf_status wf_potential_write_on_device(wf_layer* layer, wf_cell corner, wf_size size, const int32_t* values,
                                       ptrdiff_t pitch) {
  return guard([&] {
    const Influence* const aligned = device_array<const Influence>(values, 1, "values").data();
    potential(layer).write(DeviceGrid<Influence>{aligned, from_c(size), pitch}, from_c(corner));
  });
}

wf_status wf_memory_create(const wf_terrain* terrain, wf_layer** layer) {
  return create(layer, [&] { return InfluenceMemory(WF_GIVEN(terrain).it); });
}

wf_status wf_memory_remember(wf_layer* layer, const wf_layer* now, double keep) {
  return guard([&] { as<InfluenceMemory>(layer, "wf_memory_create").remember(layer_of(WF_GIVEN(now)), keep); });
}

wf_status wf_fog_create(const wf_terrain* terrain, wf_layer** layer) {
  return create(layer, [&] { return FogOfWar(WF_GIVEN(terrain).it); });
}

wf_status wf_fog_update(wf_layer* layer, const wf_layer* seen, int32_t ticks) {
  return guard([&] { fog_of_war(layer).update(layer_of(WF_GIVEN(seen)), ticks); });
}

wf_status wf_fog_restore(wf_layer* layer, const int32_t* ages, size_t count) {
  return guard([&] {
    FogOfWar& fog = fog_of_war(layer);
    if (count != fog.size().cells()) {
      throw Error("there are " + std::to_string(count) + " ages, but the map has " +
                  std::to_string(fog.size().cells()) + " cells");
    }
    fog.restore(grid_of(fog.size(), ages, "ages"));
  });
}

wf_status wf_forecast_create(const wf_terrain* terrain, int32_t memory_ticks, wf_layer** layer) {
  return create(layer, [&] { return Forecast(WF_GIVEN(terrain).it, memory_ticks); });
}

wf_status wf_forecast_observe(wf_layer* layer, const wf_layer* observed, int64_t tick) {
  return guard([&] { forecast(layer).observe(layer_of(WF_GIVEN(observed)), tick); });
}

wf_status wf_forecast_predict(wf_layer* layer, int32_t ticks) {
  return guard([&] { forecast(layer).predict(ticks); });
}

wf_status wf_costs_create_with(const wf_terrain* terrain, const wf_mover* mover, wf_costs** costs) {
  return create(costs, [&] { return CostMap(WF_GIVEN(terrain).it, mover_of(mover)); });
}

wf_status wf_costs_create(const wf_terrain* terrain, wf_costs** costs) {
  return wf_costs_create_with(terrain, nullptr, costs);
}

void wf_costs_destroy(wf_costs* costs) { delete costs; }

wf_status wf_costs_blend(wf_costs* costs, const wf_term* terms, size_t count) {
  return guard([&] { blend_terms(WF_GIVEN(costs).it, terms, count); });
}

wf_status wf_costs_read(const wf_costs* costs, uint16_t* values, size_t room) {
  return guard([&] {
    const CostMap& it = WF_GIVEN(costs).it;
    it.read(buffer(values, room, it.size().cells()));
  });
}

wf_status wf_costs_on_device(const wf_costs* costs, wf_device_grid* grid) {
  return guard([&] { WF_GIVEN(grid) = grid_to_c(WF_GIVEN(costs).it.on_device()); });
}

wf_status wf_snapshot_create(const wf_costs* costs, wf_snapshot** snapshot) {
  return create(snapshot, [&] { return WF_GIVEN(costs).it.snapshot(); });
}

void wf_snapshot_destroy(wf_snapshot* snapshot) { delete snapshot; }

wf_status wf_snapshot_version(const wf_snapshot* snapshot, uint64_t* version) {
  return guard([&] { WF_GIVEN(version) = WF_GIVEN(snapshot).it.version(); });
}

wf_status wf_snapshot_reachable(const wf_snapshot* snapshot, wf_cell from, wf_cell to, int32_t unit_size,
                                bool* reachable) {
  return guard([&] { WF_GIVEN(reachable) = WF_GIVEN(snapshot).it.reachable(from_c(from), from_c(to), unit_size); });
}

wf_status wf_snapshot_in_sight(const wf_snapshot* snapshot, wf_cell from, wf_cell to, bool* in_sight) {
  return guard([&] { WF_GIVEN(in_sight) = WF_GIVEN(snapshot).it.in_sight(from_c(from), from_c(to)); });
}

wf_status wf_snapshot_area_in_sight(const wf_snapshot* snapshot, wf_cell from, wf_area area, bool* in_sight) {
  return guard([&] {
    WF_GIVEN(in_sight) = WF_GIVEN(snapshot).it.in_sight(from_c(from), from_c(area.corner), from_c(area.size));
  });
}

wf_status wf_snapshot_nearest_open(const wf_snapshot* snapshot, wf_cell cell, int32_t unit_size,
                                   const wf_cell* reachable_from, wf_cell* nearest) {
  return guard([&] {
    const auto found = WF_GIVEN(snapshot).it.nearest_open(from_c(cell), unit_size, cell_if_given(reachable_from));
    WF_GIVEN(nearest) = to_c(found.value_or(Cell{-1, -1}));
  });
}
