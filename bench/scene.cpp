#include "scene.hpp"

#include <fmt/core.h>

#include <algorithm>
#include <nlohmann/json.hpp>
#include <random>

#include "edits.hpp"
#include "warfield/flow.hpp"
#include "warfield/maps.hpp"
#include "warfield/scenario.hpp"

namespace wf::bench {
namespace {

constexpr std::size_t kCellsPerThreat = 3000;
constexpr std::size_t kMinCellsPerUnit = 6;

Cell open_cell(const Grid<Cost>& map, std::mt19937& rng) {
  while (true) {
    const Cell at = random_cell(map.size(), rng);
    if (map[at] != kWall) return at;
  }
}

/// Picks reachable rows evenly spaced through the `.scen` file, which is sorted by path length.
std::vector<PathQuery> published_queries(std::vector<MapQuery> rows, const CostSnapshot& costs) {
  std::erase_if(rows, [&](const MapQuery& row) { return !costs.reachable(row.from, row.to); });
  std::vector<PathQuery> queries;
  for (std::size_t i = 0; i < kQueries && !rows.empty(); ++i) {
    const MapQuery& row = rows[(2 * i + 1) * rows.size() / (2 * kQueries)];
    queries.push_back({row.from, row.to});
  }
  return queries;
}

Scene make_scene(std::string name, Grid<Cost> map, const std::vector<MapQuery>& rows, int source_count) {
  const Cell main_region_cell = skirmish(map, 2).factions[0].units[0].cell;
  const Terrain terrain(Device::cpu(), map);
  CostMap costs(terrain);
  const CostSnapshot bare = costs.snapshot();
  Scene scene{std::move(name), std::move(map), published_queries(rows, bare)};
  for (std::mt19937 rng(1); scene.queries.size() < kQueries;) {
    const PathQuery query{open_cell(scene.map, rng), open_cell(scene.map, rng)};
    if (bare.reachable(query.from, main_region_cell) && bare.reachable(query.to, main_region_cell))
      scene.queries.push_back(query);
  }

  std::mt19937 rng(2);
  std::vector<Source> threats(scene.map.size().cells() / kCellsPerThreat);
  for (Source& source : threats) source = {open_cell(scene.map, rng), 24, 24, 0, Spread::disc};
  scene.sources.resize(source_count);
  for (Source& source : scene.sources) source = {open_cell(scene.map, rng), 1 + static_cast<int>(rng() % 100), 7};

  FlowField flow(terrain);
  flow.integrate(costs, main_region_cell);
  scene.units = std::clamp(static_cast<int>(flow.summary().reached / kMinCellsPerUnit), 2, source_count);

  InfluenceMap threat(terrain);
  threat.spread(threats);
  costs.blend({{threat, 1}});
  scene.threatened = costs.read();
  return scene;
}

}  // namespace

Scene load_scene(const std::filesystem::path& map, int source_count) {
  const std::filesystem::path rows = map.string() + ".scen";
  return make_scene(map.stem().string(), load_map(map),
                    std::filesystem::exists(rows) ? load_queries(rows).queries : std::vector<MapQuery>(), source_count);
}

Scene generate_scene(int side, int source_count) {
  return make_scene(fmt::format("generated{}", side), generate_map({side, side}, 1), {}, source_count);
}

std::vector<Source> viewers_of(const Scene& scene) {
  std::vector<Source> viewers(std::min<std::size_t>(scene.sources.size(), 1000));
  for (std::size_t i = 0; i < viewers.size(); ++i) viewers[i] = {scene.sources[i].cell, 1, 20, 20, Spread::sight};
  return viewers;
}

Scene bot_scene() {
  Scene scene = generate_scene(200, 200);
  scene.queries.resize(10);
  std::mt19937 rng(2);
  for (Source& source : scene.sources) source = {open_cell(scene.map, rng), 1 + static_cast<int>(rng() % 20), 10};
  return scene;
}

void export_scene(const Scene& scene, const std::filesystem::path& folder) {
  std::filesystem::create_directories(folder);
  nlohmann::json metadata{{"name", scene.name}, {"units", scene.units}};
  for (const auto& [job, map] : {std::pair{"paths", &scene.map}, std::pair{"paths_threat", &scene.threatened}}) {
    save_npy(folder / fmt::format("{}.npy", job), *map);
    for (const Path& path : PathFinder(CostMap(Terrain(Device::cpu(), *map)).snapshot()).find(scene.queries)) {
      nlohmann::json& cells = metadata[job].emplace_back();
      for (const Cell cell : path.cells) cells.push_back({cell.y, cell.x});
    }
  }
  const Terrain terrain(Device::cpu(), scene.map);
  for (const bool any_angle : {false, true}) {
    FlowField flow(terrain, {any_angle});
    flow.integrate(CostMap(terrain), scene.queries.back().to);
    save_npy(folder / (any_angle ? "any_angle.npy" : "field.npy"), flow.distances());
  }
  const std::vector<Source> viewers = viewers_of(scene);
  for (const Source& viewer : viewers) metadata["viewers"].push_back({viewer.cell.y, viewer.cell.x, viewer.reach});
  InfluenceMap seen(terrain);
  seen.spread(viewers);
  save_npy(folder / "sight.npy", seen.read());
  save_file(folder / "scene.json", {metadata.dump()});
}

void export_bot_scene(const std::filesystem::path& folder) {
  const Scene scene = bot_scene();
  std::filesystem::create_directories(folder);
  nlohmann::json metadata{{"name", scene.name}, {"column", Device::simd_targets().front()}};
  for (const Source& source : scene.sources)
    metadata["sources"].push_back({source.cell.x, source.cell.y, source.strength, source.reach});
  for (const auto& [from, to] : scene.queries) metadata["queries"].push_back({from.x, from.y, to.x, to.y});
  save_npy(folder / "paths.npy", scene.map);
  save_file(folder / "scene.json", {metadata.dump()});
}

}  // namespace wf::bench
