// Tiled's JSON: maps (.tmj) and tilesets (.tsj).
#include <fmt/core.h>

#include <nlohmann/json.hpp>

#include "host/maps/files/input.hpp"
#include "host/maps/files/text.hpp"
#include "host/maps/files/tiled_document.hpp"

namespace wf::files {
namespace {

using Json = nlohmann::json;

/// Checks the syntax and the depth, before any memory goes to a tree.
class JsonCheck final : public Json::json_sax_t {
 public:
  explicit JsonCheck(std::filesystem::path file) : file_(std::move(file)) {}

  bool null() override { return true; }
  bool boolean(bool /*value*/) override { return true; }
  bool number_integer(number_integer_t /*value*/) override { return true; }
  bool number_unsigned(number_unsigned_t /*value*/) override { return true; }
  bool number_float(number_float_t /*value*/, const string_t& /*text*/) override { return true; }
  bool string(string_t& /*value*/) override { return true; }
  bool binary(binary_t& /*value*/) override { return true; }
  bool key(string_t& /*value*/) override { return true; }
  bool start_object(std::size_t /*count*/) override { return descend(1); }
  bool start_array(std::size_t /*count*/) override { return descend(1); }
  bool end_object() override { return descend(-1); }
  bool end_array() override { return descend(-1); }

  bool parse_error(std::size_t /*position*/, const std::string& /*token*/, const Json::exception& error) override {
    // The message starts with the exception's id, in brackets.
    const std::string_view message = error.what();
    fail_in(file_, "cannot be read as JSON: " + printable(message.substr(message.find("] ") + 2)));
  }

 private:
  bool descend(int levels) {
    constexpr int kMaxDepth = 128;
    depth_ += levels;
    if (depth_ > kMaxDepth) fail_in(file_, fmt::format("the JSON is nested more than {} deep", kMaxDepth));
    return true;
  }

  std::filesystem::path file_;
  int depth_ = 0;
};

/// Null if `object` is no object or lacks the key.
const Json& member(const Json& object, const char* key) {
  static const Json absent;
  const auto found = object.find(key);
  return found == object.end() ? absent : *found;
}

/// A value as an XML attribute would have it.
std::string text_of(const Json& value) {
  if (value.is_null()) return "";
  if (value.is_number_unsigned()) return std::to_string(value.get<std::uint64_t>());
  return value.is_string() ? value.get<std::string>() : value.dump();
}

class TiledJson {
 public:
  TiledJson(std::filesystem::path file, const std::string& text) : file_(std::move(file)) {
    JsonCheck check(file_);
    Json::sax_parse(text, &check);
    root_ = Json::parse(text);
  }

  [[nodiscard]] TileCosts tileset() const {
    if (!root_.is_object()) fail_in(file_, "this is not a Tiled tileset, since it is no JSON object");
    return costs_in(root_);
  }

  [[nodiscard]] TiledDocument map() const {
    if (!member(root_, "layers").is_array()) fail_in(file_, "this is not a Tiled map, since it has no list of layers");
    TiledDocument document;
    document.orientation = text_of(member(root_, "orientation"));
    document.infinite = member(root_, "infinite") == true;
    if (!document.infinite) document.size = size_of(root_, "map");
    for (const Json& tileset : member(root_, "tilesets")) {
      document.tilesets.push_back({tiled_id(file_, "a tileset's firstgid", text_of(member(tileset, "firstgid"))),
                                   text_of(member(tileset, "source")), costs_in(tileset)});
    }
    add_layers(document, root_, std::nullopt, 0);
    return document;
  }

 private:
  [[nodiscard]] int cells(const Json& object, const char* what, const char* key) const {
    return tiled_cells(file_, fmt::format("a {}'s {}", what, key), text_of(member(object, key)));
  }
  [[nodiscard]] Size size_of(const Json& object, const char* what) const {
    return {cells(object, what, "width"), cells(object, what, "height")};
  }

  [[nodiscard]] TileCosts costs_in(const Json& tileset) const {
    TileCosts costs;
    const auto add = [&](const std::string& id, const std::string& name, const Json& value) {
      if (lowered(name) == "cost") costs[tiled_id(file_, "a tile's id", id)] = text_of(value);
    };
    for (const Json& tile : member(tileset, "tiles")) {
      const std::string id = text_of(member(tile, "id"));
      for (const Json& property : member(tile, "properties")) {
        add(id, text_of(member(property, "name")), member(property, "value"));
      }
    }
    // The form before Tiled 1.2.
    for (const auto& tile : member(tileset, "tileproperties").items()) {
      for (const auto& property : tile.value().items()) add(tile.key(), property.key(), property.value());
    }
    return costs;
  }

  /// `holder` is the layer itself, or a chunk in it.
  [[nodiscard]] TileChunk chunk_of(const Json& holder, Area area) const {
    const Json& data = member(holder, "data");
    if (data.is_string()) return {area, text_of(data), {}};
    TileChunk chunk{area, "", {}};
    for (const Json& id : data) chunk.ids.push_back(tiled_id(file_, "a tile's id", text_of(id)));
    return chunk;
  }

  [[nodiscard]] std::vector<TileChunk> chunks_of(const Json& layer, const TiledDocument& document) const {
    std::vector<TileChunk> chunks;
    if (document.infinite) {
      for (const Json& chunk : member(layer, "chunks")) {
        const Cell corner{cells(chunk, "chunk", "x"), cells(chunk, "chunk", "y")};
        chunks.push_back(chunk_of(chunk, {corner, size_of(chunk, "chunk")}));
      }
    } else {
      chunks.push_back(chunk_of(layer, {{0, 0}, layer.contains("width") ? size_of(layer, "layer") : document.size}));
    }
    return chunks;
  }

  void add_layers(TiledDocument& document, const Json& parent, std::optional<std::size_t> group, int depth) const {
    using Kind = TiledLayer::Kind;
    for (const Json& layer : member(parent, "layers")) {
      const std::string type = text_of(member(layer, "type"));
      const std::string name = text_of(member(layer, "name"));
      if (type == "tilelayer") {
        // What JSON calls CSV is a list of numbers.
        const std::string encoding = text_of(member(layer, "encoding"));
        document.add_layer(file_,
                           {name, Kind::tiles, group, chunks_of(layer, document), encoding == "csv" ? "" : encoding,
                            text_of(member(layer, "compression"))},
                           depth);
      } else if (type == "group") {
        add_layers(document, layer, document.add_layer(file_, {name, Kind::group, group}, depth), depth + 1);
      } else {
        document.add_layer(file_, {name, Kind::other, group}, depth);
      }
    }
  }

  std::filesystem::path file_;
  Json root_;
};

}  // namespace

TiledDocument parse_tmj(const std::filesystem::path& file, const std::string& text) {
  return TiledJson(file, text).map();
}

TileCosts parse_tsj(const std::filesystem::path& file, const std::string& text) {
  return TiledJson(file, text).tileset();
}

}  // namespace wf::files
