// Heights, sight, slopes and the fog of war in C give what they give in C++.
#include "c_api.hpp"

namespace wf::test::c_api {
namespace {

using CSight = CApi;

TEST_F(CSight, ALandscapeIsEditedSeenAndPriced) {
  Terrain land(Device::cpu(), generate_landscape(kSize, 3));
  const auto c_land =
      made(wf_terrain_destroy, wf_terrain_generate_landscape, c_device.get(), wf_size{kSize.width, kSize.height}, 3);
  const uint16_t mound = 300;
  const uint8_t gap = WF_CLEAR;
  ok(wf_terrain_fill_elevation(c_land.get(), {20, 10}, {2, 9}, 90));
  ok(wf_terrain_edit_elevation(c_land.get(), {33, 22}, {1, 1}, &mound));
  ok(wf_terrain_fill_opacity(c_land.get(), {25, 25}, {9, 1}, WF_OPAQUE));
  ok(wf_terrain_edit_opacity(c_land.get(), {29, 25}, {1, 1}, &gap));
  land.fill_elevation({{20, 10}, {2, 9}}, 90);
  land.fill_elevation({{33, 22}, {1, 1}}, mound);
  land.fill_opacity({{25, 25}, {9, 1}}, Opacity::opaque);
  land.fill_opacity({{29, 25}, {1, 1}}, Opacity::clear);
  EXPECT_EQ(read(wf_terrain_read_elevation, c_land), land.read_elevation());
  EXPECT_EQ((read(wf_terrain_read_opacity, c_land)[{28, 25}]), WF_OPAQUE);

  const wf_source c_viewer{{30, 20}, 1, 25, 25, WF_SIGHT, 0};
  for (const auto& [eye, target, options] :
       {std::tuple{0, 0, SightOptions{}}, {40, WF_AT_GROUND, {40, 0}}, {WF_AT_GROUND, 0, {0}}}) {
    wf_influence_options asked{};
    asked.eye_height = eye;
    asked.target_height = target;
    const auto c_seen = made(wf_layer_destroy, wf_influence_create_with, c_land.get(), &asked);
    ok(wf_influence_spread(c_seen.get(), &c_viewer, 1));
    InfluenceMap seen(land, {.sight = options});
    seen.spread({{{30, 20}, 1, 25, 25, Spread::sight}});
    EXPECT_TRUE(same(read(wf_layer_read, c_seen), seen.read()));
    for (int x = 10; x < 50; ++x) {
      bool sees = false;
      ok(wf_terrain_sees(c_land.get(), {30, 20}, {x, 15}, eye, target, &sees));
      EXPECT_EQ(sees, land.sees({30, 20}, {x, 15}, options));
    }
  }

  wf_mover cart{};
  cart.slope_cost = 0.5F;
  cart.max_slope = 9;
  wf_costs* refused = nullptr;
  EXPECT_EQ(wf_costs_create_with(c_land.get(), &cart, &refused), WF_BAD_INPUT);
  cart.has_max_slope = true;
  EXPECT_TRUE(same(read(wf_costs_read, made(wf_costs_destroy, wf_costs_create_with, c_land.get(), &cart)),
                   CostMap(land, {.slope_cost = 0.5, .max_slope = 9}).read()));
  EXPECT_EQ(wf_terrain_fill_opacity(c_land.get(), {}, {1, 1}, 3), WF_BAD_INPUT);
  EXPECT_EQ(wf_terrain_edit_elevation(c_land.get(), {}, {99, 1}, Unreadable()), WF_BAD_INPUT);
}

TEST_F(CSight, HeightsLoadFromAFileOfTheTerrainsSize) {
  save_npy(at("heights.npy"), Grid<Elevation>(kSize, 7));
  save_npy(at("small.npy"), Grid<Elevation>({2, 2}));
  ok(wf_terrain_load_elevation(c_terrain.get(), at("heights.npy").c_str(), 3));
  EXPECT_EQ(wf_terrain_load_elevation(c_terrain.get(), at("small.npy").c_str(), 0), WF_BAD_INPUT);
  EXPECT_THAT(read(wf_terrain_read_elevation, c_terrain).values(), testing::Each(21));
}

TEST_F(CSight, AFactionsFogIsUpdatedAndRestored) {
  const auto c_battle = made(wf_battle_destroy, wf_battle_create_skirmish, c_terrain.get(), 40, 1);
  const auto c_fog = made(wf_layer_destroy, wf_fog_create, c_terrain.get());
  ok(wf_battle_spread_sight(c_battle.get(), 1, 9, c_threat.get()));
  const Grid<Influence> earlier(kSize, 5);
  ok(wf_fog_restore(c_fog.get(), earlier.values().data(), kSize.cells()));
  ok(wf_fog_update(c_fog.get(), c_threat.get(), 3));

  FogOfWar fog(terrain);
  Battle(terrain.device(), skirmish(map, 40)).spread_sight(1, 9, threat);
  fog.restore(earlier);
  fog.update(threat, 3);
  EXPECT_TRUE(same(read(wf_layer_read, c_fog), fog.read()));
  EXPECT_EQ(wf_fog_restore(c_fog.get(), Unreadable(), 7), WF_BAD_INPUT);
  EXPECT_EQ(wf_battle_spread_sight(c_battle.get(), 1, 9, c_fog.get()), WF_BAD_INPUT);
  EXPECT_THAT(wf_message(), HasSubstr("wf_influence_create"));
}

}  // namespace
}  // namespace wf::test::c_api
