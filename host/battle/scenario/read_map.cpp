// A scenario's map: from a file, from rows of letters, or generated.
#include "host/battle/scenario/parts.hpp"
#include "host/maps/files/map_formats.hpp"
#include "warfield/maps.hpp"

namespace wf::detail {
namespace {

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

}  // namespace

std::uint64_t seed_in(const TomlValue& table, std::uint64_t otherwise) {
  const std::optional<TomlValue> seed = table.find("seed");
  return seed ? static_cast<std::uint64_t>(seed->integer(0, INT64_MAX)) : otherwise;
}

Grid<Cost> read_map(const TomlValue& map, const std::filesystem::path& folder, std::uint64_t seed) {
  std::vector<std::string_view> keys{"file", "rows", "size", "seed"};
  keys.insert(keys.end(), std::begin(kFileOptions), std::end(kFileOptions));
  map.allow(keys);
  const TomlValue source = map.one_entry_of({"file", "rows", "size"});
  for (const std::string_view key : kFileOptions) {
    const std::optional<TomlValue> stray = map.find(key);
    if (stray && source.key() != "file") stray->fail(stray->key() + " applies only to a map from a file");
  }
  if (source.key() == "size") {
    const std::vector<int> sides = source.integers(2, "[width, height]");
    const std::uint64_t own_seed = seed_in(map, seed);
    return source.with_location([&] { return generate_map(checked_size({sides[0], sides[1]}), own_seed); });
  }
  if (const auto stray = map.find("seed"))
    stray->fail("a map's seed goes with its size; the battle's comes before [map]");
  const std::string text = source.text();
  const MapOptions options = read_map_options(map);
  return source.with_location([&] {
    return source.key() == "file" ? load_map(folder / text, options) : files::read_text_map("rows", text + '\n');
  });
}

}  // namespace wf::detail
