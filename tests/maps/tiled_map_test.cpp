#include <fmt/core.h>

#include <array>

#include "support.hpp"

namespace wf::test {
namespace {

using TiledMaps = WithMapFiles;

struct PackedTiles {
  const char* compression;
  const char* base64;
};

/// The tiles 1, 2, none; 2 flipped, 3, 2 flipped in the other ways.
constexpr const char* kTiles = "1,2,0,\n2147483650,3,1879048194";
constexpr auto kPackedTiles = std::to_array<PackedTiles>({
    {"", "AQAAAAIAAAAAAAAAAgAAgAMAAAACAABw"},
    {"zlib", "eJxjZGBgYGKAACDdwAyhCwAFgAD7"},
    {"gzip", "H4sIAAAAAAACA2NkYGBgYoAAIN3ADKELAA/5xxYYAAAA"},
    {"zstd", "KLUv/SAYwQAAAQAAAAIAAAAAAAAAAgAAgAMAAAACAABw"},
});
/// 32,767 of tile 1, and then tile 2.
constexpr auto kManyTiles = std::to_array<PackedTiles>({
    {"zlib",
     "eJztwwENAAAIA6Df/qG1h7DRJFVVVVVVVVVVVVVVVVVVVVVVVVVVVVVVVVVVVVVVVVVVVVVVVVVVVVVVVVVVVVVVVVVVVVVVVVVV"
     "VVVVVVVVVVVVVVVVVVVVVVVVVVVVVVVVVVVVVVVVVVVVVVVVVVVVVVVVVVVVVVVVVVVVVVVVVVVVVVVVVVVVVVVVVVVVVVXfn7uA"
     "moAC"},
    {"zstd", "KLUv/aAAAAIAhQAAQAEAAAACAAAAAQD1/+eOCA=="},
});

std::string tmx(std::string_view body, std::string_view attributes = R"(width="3" height="2")") {
  return fmt::format("<?xml version=\"1.0\"?>\n<map orientation=\"orthogonal\" {}>\n{}\n</map>\n", attributes, body);
}
std::string csv_layer(std::string_view name, std::string_view tiles) {
  return fmt::format(R"(<layer name="{}"><data encoding="csv">{}</data></layer>)", name, tiles);
}
std::string packed_layer(std::string_view compression, std::string_view base64) {
  return fmt::format("<layer name=\"A\"><data encoding=\"base64\" compression=\"{}\">\r\n   {}\r\n  </data></layer>",
                     compression, base64);
}
std::string tile_with_cost(int id, std::string_view cost) {
  return fmt::format(R"(<tile id="{}"><properties><property name="cost" value="{}"/></properties></tile>)", id, cost);
}
std::string tmj(std::string_view layers, std::string_view more = R"("width": 3, "height": 2)") {
  return fmt::format(R"({{"orientation": "orthogonal", {}, "layers": [{}]}})", more, layers);
}
std::string json_layer(std::string_view name, std::string_view data) {
  return fmt::format(R"({{"type": "tilelayer", "name": "{}", {}}})", name, data);
}

TEST_F(TiledMaps, EveryEncodingGivesTheSameMap) {
  const Grid<Cost> expected = grid_of({3, 2}, {1, 0, 1, 0, 1, 0});
  const MapOptions options{.wall_tiles = {2}};
  EXPECT_EQ(load("a.tmx", tmx(csv_layer("A", kTiles)), options), expected);
  EXPECT_EQ(
      load("B.TMX",
           "\xEF\xBB\xBF<!DOCTYPE map SYSTEM \"map.dtd\">\r\n<map width='3' height='2'><layer><data><tile "
           "gid='1'/><tile gid='2'/><tile/><tile gid='2147483650'/><tile gid='3'/><tile gid='2'/></data></layer></map>",
           options),
      expected);
  EXPECT_EQ(
      load("a.tmj", "\xEF\xBB\xBF" + tmj(json_layer("A", fmt::format(R"("encoding": "csv", "data": [{}])", kTiles))),
           options),
      expected);
  for (const auto& [compression, base64] : kPackedTiles) {
    EXPECT_EQ(load("a.tmx", tmx(packed_layer(compression, base64)), options), expected) << compression;
    const std::string data =
        fmt::format(R"("encoding": "base64", "compression": "{}", "data": "{}")", compression, base64);
    EXPECT_EQ(load("a.tmj", tmj(json_layer("A", data)), options), expected) << compression;
  }
}

TEST_F(TiledMaps, LongDataMustFillTheLayerExactly) {
  Grid<Cost> expected({256, 128}, 1);
  expected[{255, 127}] = kWall;
  for (const auto& [compression, base64] : kManyTiles) {
    const std::string layer = packed_layer(compression, base64);
    EXPECT_EQ(load("a.tmx", tmx(layer, R"(width="256" height="128")"), {.wall_tiles = {2}}), expected);
    EXPECT_THAT(refused("a.tmx", tmx(layer)), HasSubstr("a.tmx, layer \"A\": the data has more than 3 x 2 tiles"));
    EXPECT_THAT(refused("a.tmx", tmx(layer, R"(width="16384" height="16384")")),
                HasSubstr("the data has 32768 tiles, but must have 16384 x 16384"));
  }
}

TEST_F(TiledMaps, RefusesDamagedData) {
  for (const auto& [compression, base64] : kPackedTiles) {
    const std::string_view whole = base64;
    for (std::size_t length = 0; length < whole.find_last_not_of('='); ++length) {
      EXPECT_THAT(refused("a.tmx", tmx(packed_layer(compression, whole.substr(0, length))), {.wall_tiles = {2}}),
                  HasSubstr("layer \"A\": the"));
    }
  }
  EXPECT_THAT(refused("a.tmx", tmx(packed_layer("", "AA\xC3\xA9*AAA"))), HasSubstr("the data is not base64"));
  EXPECT_THAT(refused("a.tmx", tmx(packed_layer("lzma", "AAAA"))), HasSubstr("the compression is \"lzma\""));
  EXPECT_THAT(refused("a.tmx", tmx(csv_layer("A", "1,-2"))), HasSubstr("a tile's id is \"-2\""));
  EXPECT_THAT(refused("a.tmj", tmj(json_layer("A", R"("data": [1, {}])"))), HasSubstr("a tile's id is \"{}\""));
  EXPECT_THAT(refused("a.tmx", tmx(R"(<layer name="A" width="2" height="3"/>)")),
              HasSubstr("the layer \"A\" is 2 x 3 cells, but the map is 3 x 2"));
  EXPECT_THAT(refused("a.tmx", "<map>"), HasSubstr("cannot be read as XML"));
  EXPECT_THAT(refused("a.tmx", "<tileset/>"), HasSubstr("this is not a Tiled map"));
  EXPECT_THAT(refused("a.tmj", "{\n\"layers\": [\n"), HasSubstr("cannot be read as JSON: parse error at line 3"));
  EXPECT_THAT(refused("a.tmj", "[]"), HasSubstr("this is not a Tiled map"));
}

TEST_F(TiledMaps, LayersAndGroupsAreWallsByName) {
  const std::string xml =
      tmx(csv_layer("Ground", "1,1,1,1,1,0") + R"(<group name="Solid"><group name="Inner" visible="0">)" +
          csv_layer("Rocks", "5,0,0,0,0,0") + "</group>" + csv_layer("Trees", "0,5,0,0,0,0") +
          R"(</group><objectgroup name="Spawns"/>)");
  const std::string json =
      tmj(json_layer("Ground", R"("data": [1,1,1,1,1,0])") +
          R"(, {"type": "group", "name": "Solid", "layers": [{"type": "group", "name": "Inner", "layers": [)" +
          json_layer("Rocks", R"("data": [5,0,0,0,0,0])") + "]}, " + json_layer("Trees", R"("data": [0,5,0,0,0,0])") +
          R"(]}, {"type": "objectgroup", "name": "Spawns"})");
  for (const auto& [name, text] : {std::pair{"a.tmx", xml}, {"a.tmj", json}}) {
    EXPECT_EQ(load(name, text, {.wall_layers = {"rocks"}}), grid_of({3, 2}, {0, 1, 1, 1, 1, 1}));
    EXPECT_EQ(load(name, text, {.wall_layers = {"Solid"}}), grid_of({3, 2}, {0, 0, 1, 1, 1, 1}));
    EXPECT_EQ(load(name, text, {.scale = 3, .wall_layers = {"Trees"}, .wall_tiles = {0}}),
              grid_of({3, 2}, {3, 0, 3, 3, 3, 0}));
    EXPECT_THAT(
        refused(name, text),
        HasSubstr(
            R"(name the walls with wall_layers (--wall-layers) or wall_tiles (--wall-tiles); the layers are "Ground", "Solid", "Inner", "Rocks", "Trees")"));
    EXPECT_THAT(refused(name, text, {.wall_layers = {"Walls"}}),
                HasSubstr(R"(there is no layer named "Walls"; the layers are)"));
    EXPECT_THAT(refused(name, text, {.wall_layers = {"Spawns"}}), HasSubstr("only tiles can be walls"));
    EXPECT_THAT(refused(name, text, {.wall_tiles = {0x80000005}}), HasSubstr("without their flip bits, such as 5"));
  }
}

TEST_F(TiledMaps, TheTopmostCostCountsAndANamedWallBeatsIt) {
  const std::string text =
      tmx(R"(<tileset firstgid="1">)" + tile_with_cost(0, "0") + tile_with_cost(1, "4") + tile_with_cost(7, "unused") +
          "</tileset>" + csv_layer("Water", "1,1,1,2,3,0") + csv_layer("Bridges", "0,2147483650,3,0,0,0"));
  EXPECT_EQ(load("a.tmx", text), grid_of({3, 2}, {0, 4, 0, 4, 1, 1}));
  EXPECT_EQ(load("a.tmx", text, {.wall_tiles = {1}}), grid_of({3, 2}, {0, 0, 0, 4, 1, 1}));
}

TEST_F(TiledMaps, FractionalCostsNeedAScale) {
  const auto with_cost = [](std::string_view cost) {
    return tmx(R"(<tileset firstgid="1">)" + tile_with_cost(1, cost) + "</tileset>" + csv_layer("A", kTiles));
  };
  EXPECT_THAT(refused("a.tmx", with_cost("0.5")),
              testing::AllOf(HasSubstr("tile 2: the cost is 0.5"), HasSubstr("give a scale")));
  EXPECT_EQ(load("a.tmx", with_cost("0.5"), {.scale = 10}), grid_of({3, 2}, {10, 5, 10, 5, 10, 5}));
  EXPECT_THAT(refused("a.tmx", with_cost("high")), HasSubstr("the cost is \"high\", but must be a number"));
}

TEST_F(TiledMaps, ExternalTilesetsAreNeededOnlyForTheirCosts) {
  write("one.tsx", "<tileset>" + tile_with_cost(0, "7") + tile_with_cost(1, "99") + "</tileset>");
  const std::string text = tmx(
      R"(<tileset firstgid="1" source="one.tsx"/><tileset firstgid="2" source="two.tsj"/><tileset firstgid="9" source="unused.tsx"/>)" +
      csv_layer("A", kTiles));
  EXPECT_THAT(refused("a.tmx", text),
              HasSubstr("the tileset two.tsj is missing, so its costs are unknown; name the walls"));
  EXPECT_EQ(load("a.tmx", text, {.wall_tiles = {3}}), grid_of({3, 2}, {7, 1, 1, 1, 0, 1}));
  EXPECT_THAT(map_files(at("a.tmx")),
              testing::ElementsAre(at("a.tmx"), at("one.tsx"), at("two.tsj"), at("unused.tsx")));

  for (const char* tileset :
       {R"({"tiles": [{"id": 1, "properties": [{"name": "Cost", "type": "float", "value": 5.0}]}]})",
        R"({"tileproperties": {"1": {"cost": "5"}}})"}) {
    write("two.tsj", tileset);
    EXPECT_EQ(load("a.tmx", text), grid_of({3, 2}, {7, 1, 1, 1, 5, 1}));
  }
  const std::string json = tmj(json_layer("A", R"("data": [1,2,3,0,0,0])"),
                               R"("width": 3, "height": 2, "tilesets": [{"firstgid": 2, "source": "one.tsx"}])");
  EXPECT_EQ(load("a.tmj", json), grid_of({3, 2}, {1, 7, 99, 1, 1, 1}));
  EXPECT_THAT(map_files(at("a.tmj")), testing::ElementsAre(at("a.tmj"), at("one.tsx")));

  write("two.tsj", "{");
  EXPECT_THAT(refused("a.tmx", text, {.wall_tiles = {3}}), HasSubstr("two.tsj: cannot be read as JSON"));
}

TEST_F(TiledMaps, AnInfiniteMapIsTheRectangleRoundItsChunks) {
  const auto with_chunk_at = [](int x, int y) {
    return tmx(
        fmt::format(
            R"(<layer name="A"><data encoding="csv"><chunk x="-2" y="-1" width="2" height="1">0,1</chunk><chunk x="{}" y="{}" width="2" height="1">1,0</chunk></data></layer>)",
            x, y),
        R"(infinite="1" width="30" height="20")");
  };
  const Grid<Cost> expected = grid_of({4, 2}, {1, 0, 1, 1, 1, 1, 0, 1});
  EXPECT_EQ(load("a.tmx", with_chunk_at(0, 0), {.wall_layers = {"A"}}), expected);
  const char* const chunks =
      R"("chunks": [{"x": -2, "y": -1, "width": 2, "height": 1, "data": [0, 1]}, {"x": 0, "y": 0, "width": 2, "height": 1, "data": [1, 0]}])";
  EXPECT_EQ(load("a.tmj", tmj(json_layer("A", chunks), R"("infinite": true)"), {.wall_layers = {"A"}}), expected);
  EXPECT_THAT(refused("a.tmx", with_chunk_at(16000, 16000)),
              HasSubstr("span 16004 x 16002 cells, but hold only 4 tiles"));
  EXPECT_THAT(refused("a.tmx", with_chunk_at(400'000'000, 0)), HasSubstr("a side must be 1 to 16384"));
}

TEST_F(TiledMaps, OtherOrientationsAreRefusedByName) {
  for (const char* orientation : {"hexagonal", "isometric", "staggered"}) {
    const std::string cause = fmt::format("the map is \"{}\", but only orthogonal maps can be read", orientation);
    EXPECT_THAT(refused("a.tmx", fmt::format(R"(<map orientation="{}" width="1" height="1"/>)", orientation)),
                HasSubstr(cause));
    EXPECT_THAT(
        refused("a.tmj", fmt::format(R"({{"orientation": "{}", "infinite": true, "layers": []}})", orientation)),
        HasSubstr(cause));
  }
}

TEST_F(TiledMaps, RefusesWhatIsPastTheLimits) {
  EXPECT_THAT(refused("a.tmx", R"(<!DOCTYPE map [<!ENTITY a "aa"><!ENTITY b "&a;&a;">]><map name="&b;"/>)"),
              HasSubstr("declares entities"));
  EXPECT_THAT(refused("a.tmx", tmx(repeated("<group>", 100'000) + repeated("</group>", 100'000))),
              HasSubstr("nested more than 32 deep"));
  EXPECT_THAT(refused("a.tmj", repeated("[", 100'000)), HasSubstr("nested more than 128 deep"));
  EXPECT_THAT(refused("a.tmx", tmx(repeated("<layer/>", 4097))), HasSubstr("more than 4096 layers"));
  EXPECT_THAT(refused("a.tmx", tmx("<layer/>" + repeated(R"(<tileset firstgid="1"/>)", 1025))),
              HasSubstr("more than 1024 tilesets"));
  EXPECT_THAT(refused("a.tmx", tmx("<layer/>", R"(width="20000" height="1")")), HasSubstr("a side must be 1 to 16384"));
  EXPECT_THAT(refused("a.tmx", tmx(repeated("<layer/>", 3), R"(width="16384" height="16384")")),
              HasSubstr("but may have 536870912"));
  std::filesystem::resize_file(write("a.tmx", ""), (1U << 26U) + 1);
  EXPECT_THAT(refusal([&] { load_map(at("a.tmx")); }), HasSubstr("longer than 67108864 bytes"));
}

}  // namespace
}  // namespace wf::test
