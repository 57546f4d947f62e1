// What a Tiled map's file says, in the same form for XML and JSON.
#pragma once

#include <cstdint>
#include <filesystem>
#include <functional>
#include <map>
#include <optional>
#include <span>
#include <string>
#include <vector>

#include "warfield/types.hpp"

namespace wf::files {

using TileId = std::uint32_t;

/// Without the four high bits, which flip and rotate the tile.
constexpr TileId unflipped(TileId id) { return id & 0x0FFFFFFFU; }

/// The option `wall_tiles`, checked and quick to search.
class WallTiles {
 public:
  explicit WallTiles(std::vector<TileId> ids);
  [[nodiscard]] bool contains(TileId id) const;

 private:
  std::vector<TileId> ids_;
};

/// A rectangle of a layer's tiles, still encoded. A layer of a finite map is one chunk.
struct TileChunk {
  Area area;
  std::string text;         ///< If the layer has an encoding.
  std::vector<TileId> ids;  ///< If it has none.
};

struct TiledLayer {
  enum class Kind : std::uint8_t { tiles, group, other };

  std::string name;
  Kind kind = Kind::other;
  std::optional<std::size_t> group;  ///< An earlier layer.
  std::vector<TileChunk> chunks{};
  std::string encoding{};
  std::string compression{};
};

/// The text of each `cost` property, by the tile's id within its tileset.
using TileCosts = std::map<TileId, std::string>;

struct Tileset {
  TileId first_id = 1;
  std::string source;  ///< Its file; empty if it is embedded.
  TileCosts costs;
};

struct TiledDocument {
  std::string orientation;
  bool infinite = false;
  Size size;  ///< Unchecked. An infinite map's has no meaning.
  std::vector<Tileset> tilesets;
  std::vector<TiledLayer> layers;  ///< From the bottom up, each group before its layers.

  /// Appends a layer that lies within `depth` groups, and returns its index. Throws past the limits.
  std::size_t add_layer(const std::filesystem::path& file, TiledLayer layer, int depth);
};

/// The value of an id with its flip bits, or of a coordinate or a length in cells; otherwise fails, calling it `name`.
TileId tiled_id(const std::filesystem::path& file, std::string_view name, std::string_view text);
int tiled_cells(const std::filesystem::path& file, std::string_view name, std::string_view text);

/// `file` names the text in errors.
TiledDocument parse_tmx(const std::filesystem::path& file, std::string text);
TiledDocument parse_tmj(const std::filesystem::path& file, const std::string& text);
TileCosts parse_tsx(const std::filesystem::path& file, std::string text);
TileCosts parse_tsj(const std::filesystem::path& file, const std::string& text);

/// Decodes the chunk in little memory, and passes its ids to `take` in runs, row by row, with their flip bits. Throws,
/// naming the layer, unless they fill its area exactly; `take` never gets more than that.
void decode_tiles(const std::filesystem::path& file, const TiledLayer& layer, const TileChunk& chunk,
                  const std::function<void(std::span<const TileId>)>& take);

}  // namespace wf::files
