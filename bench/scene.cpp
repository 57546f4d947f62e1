#include "scene.hpp"

#include <algorithm>
#include <cstdlib>
#include <random>

#include "warfield/maps.hpp"

namespace wf::bench {
namespace {

constexpr const char* kSpeedSet[] = {"Cauldron",   "AcrosstheCape",  "Paris_0_1024",
                                     "32room_000", "random512-10-0", "maze512-8-0"};
constexpr std::size_t kQueries = 64;
constexpr std::size_t kCellsPerThreat = 3000;
constexpr std::size_t kCrowd = 100'000;

Cell open_cell(const Grid<Cost>& map, std::mt19937& bits) {
  while (true) {
    const Cell at{static_cast<int>(bits() % map.width()), static_cast<int>(bits() % map.height())};
    if (map[at] != kWall) return at;
  }
}

/// Rows evenly spaced through the file, which lists them by length.
std::vector<PathQuery> published_queries(const MapQueries& rows) {
  std::vector<PathQuery> queries;
  for (std::size_t i = 0; i < kQueries; ++i) {
    const MapQuery& row = rows.queries[(2 * i + 1) * rows.queries.size() / (2 * kQueries)];
    queries.push_back({row.from, row.to});
  }
  return queries;
}

std::vector<PathQuery> random_queries(const Grid<Cost>& map) {
  const PathFinder finder(CostMap(Terrain(Device::cpu(), map)).snapshot());
  std::mt19937 bits(1);
  std::vector<PathQuery> queries;
  while (queries.size() < kQueries) {
    const PathQuery query{open_cell(map, bits), open_cell(map, bits)};
    if (finder.find(query.from, query.to).status == PathStatus::found) queries.push_back(query);
  }
  return queries;
}

std::shared_ptr<const Scene> make_scene(const std::string& name, const Grid<Cost>& map,
                                        std::vector<PathQuery> queries) {
  std::mt19937 bits(2);
  std::vector<Source> threats(map.size().cells() / kCellsPerThreat);
  for (Source& source : threats) source = {open_cell(map, bits), 24, 24, 0, Spread::disc};
  std::vector<Source> crowd(kCrowd);
  for (Source& source : crowd) source = {open_cell(map, bits), 1 + static_cast<int>(bits() % 100), 7};

  const Terrain terrain(Device::cpu(), map);
  InfluenceMap threat(terrain);
  threat.spread(threats);
  CostMap costs(terrain);
  costs.blend({{threat, 1}});
  return std::make_shared<const Scene>(Scene{name, map, std::move(queries), costs.read(), std::move(crowd)});
}

}  // namespace

std::vector<std::shared_ptr<const Scene>> load_scenes() {
  std::vector<std::shared_ptr<const Scene>> scenes;
  if (const char* folder = std::getenv("WARFIELD_MAPS")) {
    for (const std::string name : kSpeedSet) {
      const MapQueries rows = load_queries(std::filesystem::path(folder) / (name + ".map.scen"));
      scenes.push_back(make_scene(name, load_map(rows.map), published_queries(rows)));
    }
  } else {
    for (const int side : {512, 1024}) {
      const Grid<Cost> map = generate_map({side, side}, 1);
      scenes.push_back(make_scene("generated" + std::to_string(side), map, random_queries(map)));
    }
  }
  return scenes;
}

std::shared_ptr<const Scene> bot_scene() {
  const Grid<Cost> map = generate_map({200, 200}, 1);
  Scene scene{"generated200", map, random_queries(map), {}, std::vector<Source>(200)};
  scene.queries.resize(10);
  std::mt19937 bits(2);
  for (Source& source : scene.crowd) source = {open_cell(map, bits), 1 + static_cast<int>(bits() % 20), 10};
  return std::make_shared<const Scene>(std::move(scene));
}

}  // namespace wf::bench
