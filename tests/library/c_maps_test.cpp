// Maps and sources that C loads or scales.
#include <limits>

#include "c_api.hpp"

namespace wf::test::c_api {
namespace {

class CMaps : public CApi {
 protected:
  static std::vector<Cost> costs_of(const std::shared_ptr<wf_terrain>& loaded) {
    wf_size size{};
    ok(wf_terrain_size(loaded.get(), &size));
    std::vector<Cost> values(size.width * size.height);
    ok(wf_terrain_read(loaded.get(), values.data(), values.size()));
    return values;
  }

  std::vector<Cost> load(const std::filesystem::path& file, const wf_map_options& options) {
    return costs_of(made(wf_terrain_destroy, wf_terrain_load_with, c_device.get(), file.c_str(), &options));
  }

  wf_status try_to_load(const std::filesystem::path& file, const wf_map_options* options) {
    wf_terrain* loaded = nullptr;
    const wf_status status = wf_terrain_load_with(c_device.get(), file.c_str(), options, &loaded);
    wf_terrain_destroy(loaded);
    return status;
  }
};

TEST_F(CMaps, FractionalCostsNeedAScale) {
  const float fractions[] = {0.5F, 1.25F, 0.001F, 0, std::numeric_limits<float>::infinity(), 7};
  EXPECT_THAT(
      costs_of(made(wf_terrain_destroy, wf_terrain_create_scaled, c_device.get(), wf_size{3, 2}, fractions, 10)),
      testing::ElementsAre(5, 13, 1, WF_WALL, WF_WALL, 70));

  wf_terrain* refused = nullptr;
  EXPECT_EQ(wf_terrain_create_scaled(c_device.get(), {3, 2}, fractions, 0, &refused), WF_BAD_INPUT);
  EXPECT_THAT(wf_message(), HasSubstr("give a scale"));
  EXPECT_EQ(wf_terrain_create_scaled(c_device.get(), {3, 2}, fractions, -1, &refused), WF_BAD_INPUT);
}

TEST_F(CMaps, AFileIsScaled) {
  wf_map_options options{};
  EXPECT_THAT(load(write("a.txt", "13#\n"), options), testing::ElementsAre(1, 3, WF_WALL));
  options.scale = 2.5;
  EXPECT_THAT(load(at("a.txt"), options), testing::ElementsAre(3, 8, WF_WALL));
}

/// A text map takes none of them, and its refusal names the one that was set.
TEST_F(CMaps, EachOptionReachesTheReader) {
  const std::filesystem::path file = write("a.txt", "11\n");
  const auto expect_named = [&](const char* name, const std::function<void(wf_map_options&)>& set) {
    wf_map_options options{};
    set(options);
    EXPECT_EQ(try_to_load(file, &options), WF_BAD_INPUT) << name;
    EXPECT_THAT(wf_message(), HasSubstr(name));
  };
  const char* const layer = "walls";
  const uint32_t tile = 3;
  expect_named("header_row", [](wf_map_options& it) { it.header_row = WF_ABSENT; });
  expect_named("index_column", [](wf_map_options& it) { it.index_column = WF_PRESENT; });
  expect_named("index_column is 3", [](wf_map_options& it) { it.index_column = 3; });
  expect_named("wall_threshold", [](wf_map_options& it) { it.wall_threshold = WF_NO_THRESHOLD; });
  expect_named("invert", [](wf_map_options& it) { it.invert = true; });
  expect_named("grey_as_cost", [](wf_map_options& it) { it.grey_as_cost = true; });
  expect_named("unknown_cost", [](wf_map_options& it) { it.unknown_cost = 5; });
  expect_named("wall_layers", [&](wf_map_options& it) { it.wall_layers = &layer, it.wall_layer_count = 1; });
  expect_named("wall_tiles", [&](wf_map_options& it) { it.wall_tiles = &tile, it.wall_tile_count = 1; });
  expect_named("count of wall_layers", [&](wf_map_options& it) { it.wall_layer_count = SIZE_MAX; });
  expect_named("count of wall_tiles", [&](wf_map_options& it) { it.wall_tile_count = SIZE_MAX; });
  expect_reserved_is_checked<wf_map_options>("wf_map_options",
                                             [&](const auto* options) { return try_to_load(file, options); });
}

TEST_F(CMaps, SourcesAreCountedAndThenRead) {
  const std::filesystem::path file =
      write("a.csv",
            "faction,x,y,strength,reach,hold,spread\nred,30,20,40,9,2,disc\nblue,1,1,1,1,0,walk\n"
            "red,12,21,25,6,0,walk\n");
  size_t count = 0;
  ok(wf_sources_load(c_terrain.get(), file.c_str(), nullptr, nullptr, 0, &count));
  EXPECT_EQ(count, 3);
  wf_source sources[2];
  EXPECT_EQ(wf_sources_load(c_terrain.get(), file.c_str(), nullptr, sources, 2, &count), WF_NO_ROOM);
  ok(wf_sources_load(c_terrain.get(), file.c_str(), "red", sources, 2, &count));
  const auto c_layer = made(wf_layer_destroy, wf_influence_create, c_terrain.get());
  ok(wf_influence_spread(c_layer.get(), sources, count));
  EXPECT_TRUE(same(read(wf_layer_read, c_layer), threat.read()));
}

}  // namespace
}  // namespace wf::test::c_api
