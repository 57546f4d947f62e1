// A scenario's map: from a file, from rows of letters, generated or plain; and what is laid over it.
#include <fmt/core.h>

#include "host/battle/regiments/deployment.hpp"
#include "host/battle/scenario/ground.hpp"
#include "host/battle/scenario/parts.hpp"
#include "host/fields/terrain_links.hpp"
#include "host/maps/files/file_name.hpp"
#include "host/maps/files/map_formats.hpp"
#include "kernels/rules/fixed_point.hpp"
#include "warfield/maps.hpp"

namespace wf::detail {
namespace {

constexpr std::size_t kMostPatches = 1024;
constexpr std::string_view kFileOptions[] = {"scale",        "header_row",   "index_column", "wall_threshold", "invert",
                                             "grey_as_cost", "unknown_cost", "wall_layers",  "wall_tiles"};

/// A list's entries. A single value counts as a list of one.
std::vector<TomlValue> one_or_more(const std::optional<TomlValue>& value) {
  if (!value) return {};
  return value->is_list() ? value->list() : std::vector{*value};
}

MapOptions read_map_options(const TomlValue& map) {
  MapOptions options;
  map.read("scale", options.scale);
  map.read("header_row", options.header_row);
  map.read("index_column", options.index_column);
  map.read("wall_threshold", options.wall_threshold);
  map.read("invert", options.invert);
  map.read("grey_as_cost", options.grey_as_cost);
  if (const auto cost = map.find("unknown_cost")) options.unknown_cost = static_cast<Cost>(cost->integer(0, kMaxCost));
  for (const TomlValue& name : one_or_more(map.find("wall_layers"))) options.wall_layers.push_back(name.text());
  for (const TomlValue& tile : one_or_more(map.find("wall_tiles"))) {
    options.wall_tiles.push_back(static_cast<std::uint32_t>(tile.integer(0, UINT32_MAX)));
  }
  return options;
}

void read_costs(const TomlValue& map, const std::filesystem::path& folder, Scenario& scenario) {
  const TomlValue source = map.one_entry_of({"file", "rows", "size", "plain"});
  for (const std::string_view key : kFileOptions) {
    const std::optional<TomlValue> stray = map.find(key);
    if (stray && source.key() != "file") stray->fail(stray->key() + " applies only to a map from a file");
  }
  if (const auto stray = map.find("seed"); stray && source.key() != "size") {
    stray->fail("a map's seed goes with its size; the battle's comes before [map]");
  }
  if (source.key() == "file" || source.key() == "rows") {
    const std::string text = source.text();
    const MapOptions options = read_map_options(map);
    scenario.map = source.with_location([&] {
      return source.key() == "file" ? load_map(folder / files::file_named(text), options)
                                    : files::read_text_map("rows", text + '\n');
    });
    return;
  }
  const std::vector<int> sides = source.integers(2, "[width, height]");
  const std::uint64_t seed = seed_in(map, scenario.seed);
  const Size size = source.with_location([&] { return checked_size({sides[0], sides[1]}); });
  if (source.key() == "plain") {
    scenario.map = Grid<Cost>(size, kOpenGround);
  } else if (uses_heights(scenario)) {
    Landscape landscape = generate_landscape(size, seed);
    scenario.map = std::move(landscape.costs);
    scenario.elevation = std::move(landscape.elevation);
    scenario.opacity = std::move(landscape.opacity);
  } else {
    scenario.map = generate_map(size, seed);
  }
}

std::vector<TomlValue> limited_list(const TomlValue& map, std::string_view key, std::size_t most) {
  std::vector<TomlValue> entries = map.list_at(key);
  if (entries.size() > most) map.at(key).fail(fmt::format("there are more than {} {}", most, key));
  return entries;
}

/// Gives a grid that is still empty the size of the map, with the value that its cells then had.
template <class T>
Grid<T>& filled(Grid<T>& grid, Size map, T value) {
  if (grid.values().empty()) grid = Grid<T>(map, value);
  return grid;
}

void lay_patch(const TomlValue& patch, Scenario& scenario) {
  patch.allow({"area", "arc", "polygon", "cost", "elevation", "surface", "opacity"});
  const Size map = scenario.map.size();
  const std::vector<Cell> cells = read_shape(patch.one_entry_of({"area", "arc", "polygon"}), map);
  if (patch.entries().size() == 1) patch.fail("a patch needs a cost, an elevation, a surface or an opacity");
  const auto lay = [&]<class T>(std::string_view key, Grid<T>& grid) {
    std::optional<T> value;
    patch.read(key, value);
    for (std::size_t i = 0; value && i < cells.size(); ++i) filled(grid, map, T{})[cells[i]] = *value;
  };
  lay("cost", scenario.map);
  lay("elevation", scenario.elevation);
  lay("surface", scenario.surface);
  if (const auto opacity = patch.find("opacity")) {
    const auto value = static_cast<Opacity>(opacity->one_of({"clear", "opaque", "if_wall"}));
    for (const Cell at : cells) filled(scenario.opacity, map, Opacity::if_wall)[at] = value;
  }
}

/// A cone, on top of the ground that is there.
void raise_hill(const TomlValue& hill, Scenario& scenario) {
  hill.allow({"centre", "radius", "height"});
  const Size map = scenario.map.size();
  const DeploymentArc disc{hill.at("centre").cell(), static_cast<int>(hill.at("radius").integer(1, kMaxSide))};
  const std::int64_t height = hill.at("height").integer(1, kMaxElevation);
  constexpr std::int64_t kFine = 16;
  for (const Cell at : hill.with_location([&] { return cells_of({disc.centre, disc.radius, disc.radius}, map); })) {
    const Cell offset = at - disc.centre;
    const std::int64_t away = kernels::floor_sqrt(kFine * kFine * (offset.x * offset.x + offset.y * offset.y));
    Elevation& ground = filled(scenario.elevation, map, Elevation{})[at];
    ground = static_cast<Elevation>(
        std::min<std::int64_t>(ground + height - height * away / (kFine * disc.radius), kMaxElevation));
  }
}

Link read_link(const TomlValue& entry, Size map) {
  entry.allow({"from", "to", "cost", "one_way", "surface"});
  Link link{entry.at("from").cell(), entry.at("to").cell()};
  if (const auto cost = entry.find("cost")) link.cost = static_cast<Distance>(cost->integer(1, kMaxDistance));
  entry.read("one_way", link.one_way);
  entry.read("surface", link.surface);
  entry.with_location([&] { check_link(link, map); });
  return link;
}

}  // namespace

std::uint64_t seed_in(const TomlValue& table, std::uint64_t otherwise) {
  const std::optional<TomlValue> seed = table.find("seed");
  return seed ? static_cast<std::uint64_t>(seed->integer(0, INT64_MAX)) : otherwise;
}

void read_map(const TomlValue& map, const std::filesystem::path& folder, Scenario& scenario) {
  std::vector<std::string_view> keys{"file",    "rows",  "size", "plain", "seed", "elevation", "elevation_scale",
                                     "patches", "hills", "links"};
  keys.insert(keys.end(), std::begin(kFileOptions), std::end(kFileOptions));
  map.allow(keys);
  read_costs(map, folder, scenario);
  if (const auto file = map.find("elevation")) {
    std::optional<double> scale;
    map.read("elevation_scale", scale);
    const std::filesystem::path path = folder / files::file_named(file->text());
    scenario.elevation = file->with_location([&] { return load_elevation(path, scale, scenario.map.size()); });
  } else if (const auto stray = map.find("elevation_scale")) {
    stray->fail("elevation_scale applies only to an elevation from a file");
  }
  for (const TomlValue& hill : limited_list(map, "hills", kMostPatches)) raise_hill(hill, scenario);
  for (const TomlValue& patch : limited_list(map, "patches", kMostPatches)) lay_patch(patch, scenario);
  for (const TomlValue& link : limited_list(map, "links", kMaxBattleLinks)) {
    scenario.links.push_back(read_link(link, scenario.map.size()));
  }
}

std::vector<Cell> read_shape(const TomlValue& shape, Size map) {
  if (shape.key() == "area") {
    const Area area = shape.area();
    return shape.with_location([&] { return cells_in(checked_area(area, map)); });
  }
  if (shape.key() == "polygon") {
    std::vector<Cell> corners;
    for (const TomlValue& corner : shape.list()) corners.push_back(corner.cell());
    return shape.with_location([&] { return cells_of(corners, map); });
  }
  shape.allow({"centre", "radius", "depth", "from", "to"});
  DeploymentArc arc{shape.at("centre").cell(), static_cast<int>(shape.at("radius").integer(1, kMaxSide))};
  arc.depth = arc.radius;
  shape.read("depth", arc.depth);
  shape.read("from", arc.from);
  shape.read("to", arc.to);
  return shape.with_location([&] { return cells_of(arc, map); });
}

}  // namespace wf::detail
