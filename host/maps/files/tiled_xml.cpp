// Tiled's XML: maps (.tmx) and tilesets (.tsx).
#include <fmt/core.h>

#include <pugixml.hpp>

#include <new>

#include "host/maps/files/input.hpp"
#include "host/maps/files/text.hpp"
#include "host/maps/files/tiled_document.hpp"

namespace wf::files {
namespace {

class TiledXml {
 public:
  TiledXml(std::filesystem::path file, std::string text, const char* root_name)
      : file_(std::move(file)), text_(std::move(text)) {
    const pugi::xml_parse_result result =
        xml_.load_buffer_inplace(text_.data(), text_.size(), pugi::parse_default | pugi::parse_doctype);
    if (result.status == pugi::status_out_of_memory) throw std::bad_alloc();
    if (!result) {
      fail_in(file_, fmt::format("byte {}", result.offset),
              fmt::format("cannot be read as XML: {}", result.description()));
    }
    // pugixml expands no declared entity, so a file that has one would be misread.
    for (const pugi::xml_node node : xml_.children()) {
      if (node.type() == pugi::node_doctype && std::string_view(node.value()).find("<!ENTITY") != std::string::npos) {
        fail_in(file_, "the XML declares entities, which cannot be read");
      }
    }
    root_ = xml_.child(root_name);
    if (!root_) fail_in(file_, fmt::format("this is not a Tiled {0}, since it has no <{0}> element", root_name));
  }

  [[nodiscard]] TileCosts tileset() const { return costs_in(root_); }

  [[nodiscard]] TiledDocument map() const {
    TiledDocument document;
    document.orientation = root_.attribute("orientation").value();
    document.infinite = root_.attribute("infinite").as_bool();
    if (!document.infinite) document.size = size_of(root_);
    for (const pugi::xml_node node : root_.children("tileset")) {
      document.tilesets.push_back({tiled_id(file_, "a tileset's firstgid", node.attribute("firstgid").value()),
                                   node.attribute("source").value(), costs_in(node)});
    }
    add_layers(document, root_, std::nullopt, 0);
    return document;
  }

 private:
  [[nodiscard]] int cells(pugi::xml_node node, const char* name) const {
    return tiled_cells(file_, fmt::format("a {}'s {}", node.name(), name), node.attribute(name).value());
  }
  [[nodiscard]] Size size_of(pugi::xml_node node) const { return {cells(node, "width"), cells(node, "height")}; }

  [[nodiscard]] TileCosts costs_in(pugi::xml_node tileset) const {
    TileCosts costs;
    for (const pugi::xml_node tile : tileset.children("tile")) {
      for (const pugi::xml_node property : tile.child("properties").children("property")) {
        if (lowered(property.attribute("name").value()) != "cost") continue;
        costs[tiled_id(file_, "a tile's id", tile.attribute("id").value())] = property.attribute("value").value();
      }
    }
    return costs;
  }

  /// `holder` is the layer's data, or a chunk in it.
  [[nodiscard]] TileChunk chunk_of(pugi::xml_node holder, Area area) const {
    TileChunk chunk{area, holder.child_value(), {}};
    for (const pugi::xml_node tile : holder.children("tile")) {
      chunk.ids.push_back(tiled_id(file_, "a tile's gid", tile.attribute("gid").as_string("0")));
    }
    return chunk;
  }

  [[nodiscard]] std::vector<TileChunk> chunks_of(pugi::xml_node layer, const TiledDocument& document) const {
    const pugi::xml_node data = layer.child("data");
    std::vector<TileChunk> chunks;
    if (document.infinite) {
      for (const pugi::xml_node chunk : data.children("chunk")) {
        chunks.push_back(chunk_of(chunk, {{cells(chunk, "x"), cells(chunk, "y")}, size_of(chunk)}));
      }
    } else {
      chunks.push_back(chunk_of(data, {{0, 0}, layer.attribute("width").empty() ? document.size : size_of(layer)}));
    }
    return chunks;
  }

  void add_layers(TiledDocument& document, pugi::xml_node parent, std::optional<std::size_t> group, int depth) const {
    using Kind = TiledLayer::Kind;
    for (const pugi::xml_node node : parent.children()) {
      const std::string_view element = node.name();
      const char* const name = node.attribute("name").value();
      if (element == "layer") {
        const pugi::xml_node data = node.child("data");
        document.add_layer(file_,
                           {name, Kind::tiles, group, chunks_of(node, document), data.attribute("encoding").value(),
                            data.attribute("compression").value()},
                           depth);
      } else if (element == "group") {
        add_layers(document, node, document.add_layer(file_, {name, Kind::group, group}, depth), depth + 1);
      } else if (element == "objectgroup" || element == "imagelayer") {
        document.add_layer(file_, {name, Kind::other, group}, depth);
      }
    }
  }

  std::filesystem::path file_;
  std::string text_;
  pugi::xml_document xml_;
  pugi::xml_node root_;
};

}  // namespace

TiledDocument parse_tmx(const std::filesystem::path& file, std::string text) {
  return TiledXml(file, std::move(text), "map").map();
}

TileCosts parse_tsx(const std::filesystem::path& file, std::string text) {
  return TiledXml(file, std::move(text), "tileset").tileset();
}

}  // namespace wf::files
