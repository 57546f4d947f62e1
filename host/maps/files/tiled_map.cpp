// Turns a Tiled map's layers into costs. One pass checks their data and a second paints them, from the bottom up.
#include <fmt/ranges.h>

#include <algorithm>
#include <limits>
#include <map>
#include <utility>

#include "host/maps/cost_scale.hpp"
#include "host/maps/files/input.hpp"
#include "host/maps/files/map_formats.hpp"
#include "host/maps/files/text.hpp"
#include "host/maps/files/tiled_document.hpp"

namespace wf::files {
namespace {

constexpr std::size_t kMaxTiledBytes = std::size_t{1} << 26;  // Of a map's file, and of its tilesets' files together.
constexpr std::size_t kMaxTilesets = 1024;
constexpr std::size_t kMaxTiles = std::size_t{1} << 29;  // Over all layers.
// An infinite map may span this many cells, or this many for each tile of its chunks if that is more.
constexpr std::size_t kMaxSparseCells = std::size_t{1} << 24;
constexpr std::size_t kMaxCellsPerTile = 64;

TiledDocument read_tmx(const std::filesystem::path& file) {
  return parse_tmx(file, InputFile(file).read_all(kMaxTiledBytes));
}
TiledDocument read_tmj(const std::filesystem::path& file) {
  return parse_tmj(file, InputFile(file).read_all(kMaxTiledBytes));
}

std::vector<std::filesystem::path> tileset_files(const std::filesystem::path& file, const TiledDocument& document) {
  std::vector<std::filesystem::path> paths;
  for (const Tileset& tileset : document.tilesets) {
    if (!tileset.source.empty()) paths.push_back(linked_file(file, tileset.source));
  }
  return paths;
}

/// The tilesets of a map, with the costs from those of their files that exist.
class Tilesets {
 public:
  Tilesets(const std::filesystem::path& file, std::vector<Tileset> sets) : file_(file), sets_(std::move(sets)) {
    if (sets_.size() > kMaxTilesets) fail_in(file, fmt::format("the map has more than {} tilesets", kMaxTilesets));
    std::ranges::stable_sort(sets_, {}, &Tileset::first_id);
    std::size_t bytes = 0;
    for (Tileset& set : sets_) {
      if (set.source.empty()) continue;
      const std::filesystem::path source = linked_file(file, set.source);
      if (!is_ordinary_file(source)) continue;
      std::string text = InputFile(source).read_all(kMaxTiledBytes);
      bytes += text.size();
      if (bytes > kMaxTiledBytes) fail_in(file, fmt::format("its tilesets are longer than {} bytes", kMaxTiledBytes));
      const std::string extension = lowered(source.extension().string());
      set.costs =
          extension == ".tsj" || extension == ".json" ? parse_tsj(source, text) : parse_tsx(source, std::move(text));
      set.source.clear();
    }
  }

  /// The file that should describe the tile, if that is missing; otherwise empty.
  [[nodiscard]] std::string_view missing_file(TileId id) const {
    const Tileset* const set = set_of(id);
    return set == nullptr ? std::string_view() : set->source;
  }

  /// The tile's `cost` property, if it has one.
  [[nodiscard]] std::optional<Cost> cost(TileId id, std::optional<double> scale) const {
    const Tileset* const set = set_of(id);
    if (set == nullptr) return std::nullopt;
    const auto property = set->costs.find(id - set->first_id);
    if (property == set->costs.end()) return std::nullopt;

    const std::optional<double> value = parse_number(trimmed(property->second));
    if (const std::optional<Cost> cost = value ? scaled_cost(*value, scale) : std::nullopt) return cost;
    fail_in(file_, fmt::format("tile {}", id),
            value ? why_no_cost(*value, scale)
                  : fmt::format("the cost is {}, but must be a number", shown(property->second)));
  }

 private:
  [[nodiscard]] const Tileset* set_of(TileId id) const {
    const auto after = std::ranges::upper_bound(sets_, id, {}, &Tileset::first_id);
    return after == sets_.begin() ? nullptr : &*(after - 1);
  }

  std::filesystem::path file_;
  std::vector<Tileset> sets_;  ///< By `first_id`. Only those whose file is missing still have a `source`.
};

/// The cells that the map covers, in Tiled's coordinates. Throws if they or the tiles are past the limits.
Area tiled_bounds(const std::filesystem::path& file, const TiledDocument& document) {
  const auto check_sides = [&](std::string_view what, Size size) {
    if (std::min(size.width, size.height) >= 1 && std::max(size.width, size.height) <= kMaxSide) return;
    fail_in(file,
            fmt::format("{} is {} x {} cells, but a side must be 1 to {}", what, size.width, size.height, kMaxSide));
  };
  if (!document.infinite) check_sides("the map", document.size);

  Cell low{std::numeric_limits<int>::max(), std::numeric_limits<int>::max()};
  Cell high{std::numeric_limits<int>::min(), std::numeric_limits<int>::min()};
  std::size_t tiles = 0;
  for (const TiledLayer& layer : document.layers) {
    for (const TileChunk& chunk : layer.chunks) {
      const auto [corner, size] = chunk.area;
      if (!document.infinite && size != document.size) {
        fail_in(file, fmt::format("the layer {} is {} x {} cells, but the map is {} x {}", shown(layer.name),
                                  size.width, size.height, document.size.width, document.size.height));
      }
      check_sides("a chunk", size);
      tiles += size.cells();
      low = {std::min(low.x, corner.x), std::min(low.y, corner.y)};
      high = {std::max(high.x, corner.x + size.width), std::max(high.y, corner.y + size.height)};
    }
  }
  if (tiles == 0) fail_in(file, "the map has no layer that holds tiles");
  if (tiles > kMaxTiles) fail_in(file, fmt::format("the layers have {} tiles, but may have {}", tiles, kMaxTiles));

  const Size size{high.x - low.x, high.y - low.y};
  check_sides("the map", size);
  if (size.cells() > std::max(kMaxSparseCells, tiles * kMaxCellsPerTile)) {
    fail_in(file, fmt::format("the chunks span {} x {} cells, but hold only {} tiles; remove those that lie far out",
                              size.width, size.height, tiles));
  }
  return {low, size};
}

/// The names that `wall_layers` can take, for a message.
std::string layer_list(const TiledDocument& document) {
  constexpr std::size_t kMaxListed = 40;
  std::vector<std::string> names;
  for (const TiledLayer& layer : document.layers) {
    if (layer.kind == TiledLayer::Kind::other || names.size() > kMaxListed) continue;
    names.push_back(names.size() == kMaxListed ? "..." : shown(layer.name));
  }
  return fmt::format("the layers are {}", fmt::join(names, ", "));
}

/// For each layer, whether it or a group round it has one of the names.
std::vector<bool> find_wall_layers(const std::filesystem::path& file, const TiledDocument& document,
                                   std::span<const std::string> names) {
  std::vector<bool> walls(document.layers.size());
  for (const std::string& name : names) {
    std::vector<bool> named;
    bool has_tiles = false;
    for (const TiledLayer& layer : document.layers) {
      named.push_back(lowered(layer.name) == lowered(name) || (layer.group && named[*layer.group]));
      if (!named.back() || layer.kind != TiledLayer::Kind::tiles) continue;
      walls[named.size() - 1] = true;
      has_tiles = true;
    }
    if (has_tiles) continue;
    const bool exists = std::find(named.begin(), named.end(), true) != named.end();
    fail_in(file, fmt::format("{} {}; {}",
                              exists ? "only tiles can be walls, and there are none in" : "there is no layer named",
                              shown(name), layer_list(document)));
  }
  return walls;
}

/// Calls `visit(layer's index, cell in Tiled's coordinates, id)` for each tile, from the bottom layer up.
template <class Visit>
void for_each_tile(const std::filesystem::path& file, const TiledDocument& document, const Visit& visit) {
  for (std::size_t index = 0; index < document.layers.size(); ++index) {
    for (const TileChunk& chunk : document.layers[index].chunks) {
      const Area area = chunk.area;
      Cell at = area.corner;
      decode_tiles(file, document.layers[index], chunk, [&](std::span<const TileId> ids) {
        for (const TileId id : ids) {
          if (unflipped(id) != 0) visit(index, at, unflipped(id));
          if (++at.x == area.corner.x + area.size.width) at = {area.corner.x, at.y + 1};
        }
      });
    }
  }
}

/// For a message.
std::string commonest_tiles(const std::filesystem::path& file, const TiledDocument& document) {
  constexpr std::size_t kMostCounted = 4096;
  constexpr std::size_t kMostShown = 5;
  std::map<TileId, std::size_t> counts;
  for_each_tile(file, document, [&](std::size_t /*layer*/, Cell /*at*/, TileId id) {
    if (counts.size() < kMostCounted || counts.contains(id)) ++counts[id];
  });
  std::string listed;
  for (std::size_t place = 0; place < kMostShown && !counts.empty(); ++place) {
    const auto commonest = std::ranges::max_element(counts, {}, [](const auto& tile) { return tile.second; });
    listed += fmt::format("{}{} ({} of them)", place == 0 ? "" : ", ", commonest->first, commonest->second);
    counts.erase(commonest);
  }
  return listed.empty() ? "it has no tiles" : "the commonest tiles are " + listed;
}

/// Checks every layer's data, and that something tells the walls from the ground.
void check_tiles(const std::filesystem::path& file, const TiledDocument& document, const Tilesets& tilesets,
                 const MapOptions& options) {
  bool has_costs = false;
  std::string_view missing;
  TileId previous = 0;
  for_each_tile(file, document, [&](std::size_t /*layer*/, Cell /*at*/, TileId id) {
    if (std::exchange(previous, id) == id) return;
    if (tilesets.cost(id, options.scale)) has_costs = true;
    if (missing.empty()) missing = tilesets.missing_file(id);
  });
  if (!options.wall_layers.empty() || !options.wall_tiles.empty() || (has_costs && missing.empty())) return;

  const std::string cause = missing.empty()
                                ? "no tile on the map has a cost property"
                                : fmt::format("the tileset {} is missing, so its costs are unknown", missing);
  fail_in(file, fmt::format("{}; name the walls with {} or {}; {}; {}", cause, option_and_flag("wall_layers"),
                            option_and_flag("wall_tiles"), layer_list(document), commonest_tiles(file, document)));
}

Grid<Cost> tiled_costs(const std::filesystem::path& file, TiledDocument document, const MapOptions& options) {
  const WallTiles wall_tiles(options.wall_tiles);
  if (!document.orientation.empty() && lowered(document.orientation) != "orthogonal") {
    fail_in(file, fmt::format("the map is {}, but only orthogonal maps can be read", shown(document.orientation)));
  }
  const Area bounds = tiled_bounds(file, document);
  const std::vector<bool> wall_layers = find_wall_layers(file, document, options.wall_layers);
  const Tilesets tilesets(file, std::move(document.tilesets));
  check_tiles(file, document, tilesets, options);

  enum class Cover : std::uint8_t { empty, tile, wall };
  Grid<Cover> covers(bounds.size);
  Grid<Cost> map(bounds.size, cost_in(file, kOpenGround, {0, 0}, options.scale));
  TileId previous = 0;
  bool is_wall_tile = false;
  std::optional<Cost> cost;
  for_each_tile(file, document, [&](std::size_t layer, Cell in_tiled, TileId id) {
    if (std::exchange(previous, id) != id) {
      is_wall_tile = wall_tiles.contains(id);
      cost = tilesets.cost(id, options.scale);
    }
    const Cell at{in_tiled.x - bounds.corner.x, in_tiled.y - bounds.corner.y};
    covers[at] = std::max(covers[at], is_wall_tile || wall_layers[layer] ? Cover::wall : Cover::tile);
    map[at] = cost.value_or(map[at]);
  });

  const bool empty_is_wall = wall_tiles.contains(0);
  std::ranges::transform(map.values(), covers.values(), map.values().begin(), [&](Cost painted, Cover cover) {
    return cover == Cover::wall || (cover == Cover::empty && empty_is_wall) ? kWall : painted;
  });
  return map;
}

}  // namespace

Grid<Cost> read_tmx_map(const std::filesystem::path& file, const MapOptions& options) {
  return tiled_costs(file, read_tmx(file), options);
}

Grid<Cost> read_tmj_map(const std::filesystem::path& file, const MapOptions& options) {
  return tiled_costs(file, read_tmj(file), options);
}

std::vector<std::filesystem::path> tmx_map_links(const std::filesystem::path& file) {
  return tileset_files(file, read_tmx(file));
}

std::vector<std::filesystem::path> tmj_map_links(const std::filesystem::path& file) {
  return tileset_files(file, read_tmj(file));
}

}  // namespace wf::files
