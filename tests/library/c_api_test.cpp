// Each C call against the C++ call that it stands for.
#include "c_api.hpp"

#include <thread>

namespace wf::test::c_api {
namespace {

TEST_F(CApi, FieldsOutliveTheirDeviceAndTerrain) {
  const auto c_flow = made(wf_flow_destroy, wf_flow_create, c_terrain.get());
  c_device.reset();
  c_terrain.reset();
  EXPECT_TRUE(same(read(wf_layer_read, c_threat), threat.read()));
  EXPECT_TRUE(same(read(wf_costs_read, c_costs), costs.read()));
  const wf_cell sources[] = {{30, 20}, {12, 21}};
  int32_t strengths[2] = {};
  ok(wf_layer_at(c_threat.get(), sources, 2, strengths));
  EXPECT_THAT(strengths, testing::ElementsAre(40, 25));

  FlowField flow(terrain);
  flow.solve(costs, std::vector<Goal>{{kTo, 0}, {kFrom, 900}});
  const wf_goal goals[] = {{in_c(kTo), 0}, {in_c(kFrom), 900}};
  const wf_field_request request{c_flow.get(), c_costs.get(), goals, 2};
  ok(wf_solve_fields(&request, 1));
  EXPECT_TRUE(same(read(wf_flow_distances, c_flow), flow.distances()));
  EXPECT_TRUE(same(read(wf_flow_directions, c_flow), flow.directions()));
  size_t reached = 0;
  bool too_far = true;
  ok(wf_flow_summary(c_flow.get(), &reached, &too_far));
  EXPECT_EQ(reached, flow.summary().reached);
  EXPECT_FALSE(too_far);

  flow.solve_retreat(costs, threat, 3);
  ok(wf_flow_solve_retreat(c_flow.get(), c_costs.get(), c_threat.get(), 3));
  EXPECT_TRUE(same(read(wf_flow_distances, c_flow), flow.distances()));
}

TEST_F(CApi, ALiveWorld) {
  const auto c_live = made(wf_layer_destroy, wf_live_create, c_terrain.get());
  const auto c_cache = made(wf_field_cache_destroy, wf_field_cache_create, c_costs.get(), 2);
  const auto c_flow = made(wf_flow_destroy, wf_field_cache_to, c_cache.get(), in_c(kTo));
  const wf_source source{{5, 20}, 30, 8, 0, WF_WALK, 0};
  ok(wf_live_set(c_live.get(), 7, &source));
  ok(wf_live_set(c_live.get(), 8, &source));
  ok(wf_live_apply(c_live.get(), 1));
  size_t pending = 0;
  ok(wf_live_pending(c_live.get(), &pending));
  EXPECT_EQ(pending, 1);
  ok(wf_live_move(c_live.get(), 7, {9, 21}));
  ok(wf_live_remove(c_live.get(), 8));
  ok(wf_live_apply(c_live.get(), SIZE_MAX));

  ok(wf_terrain_fill(c_terrain.get(), {11, 18}, {1, 6}, WF_WALL));
  terrain.fill({{11, 18}, {1, 6}}, kWall);
  threat.spread({{{9, 21}, 30, 8}});
  EXPECT_TRUE(same(read(wf_terrain_read, c_terrain), terrain.read()));
  EXPECT_TRUE(same(read(wf_layer_read, c_live), threat.read()));
  bool stale = false;
  ok(wf_flow_stale(c_flow.get(), &stale));
  EXPECT_TRUE(stale);
  EXPECT_EQ(wf_flow_solve(c_flow.get(), c_costs.get(), nullptr, 0), WF_BAD_INPUT);
}

TEST_F(CApi, Paths) {
  PathFinder finder(costs.snapshot());
  PathRoom room;
  finder.prepare(4);
  ok(wf_finder_prepare(c_finder.get(), 4));
  bool prepared = false;
  ok(wf_finder_prepared(c_finder.get(), &prepared));
  EXPECT_TRUE(prepared);
  const wf_path_options too_tolerant{0, 0, false, false, {}, 101, {}};
  EXPECT_EQ(wf_finder_find(c_finder.get(), in_c(kFrom), in_c(kTo), &too_tolerant, &room.it), WF_BAD_INPUT);
  const wf_path_options options{0, 3, false, true, {}, 50, {}};
  ok(wf_finder_find(c_finder.get(), in_c(kFrom), in_c(kTo), &options, &room.it));
  EXPECT_EQ(room.path(), finder.find(kFrom, kTo, {.within = 3, .smooth = true, .tolerance = 50}));

  const auto c_search = made(wf_search_destroy, wf_search_create, c_finder.get(), in_c(kFrom), in_c(kTo), nullptr);
  for (bool done = false; !done;) ASSERT_EQ(wf_search_advance(c_search.get(), 256, &done), WF_OK);
  ok(wf_search_path(c_search.get(), &room.it));
  EXPECT_EQ(room.path(), finder.find(kFrom, kTo));
  Exposure exposed;
  ok(wf_path_exposure(&room.it, c_threat.get(), &exposed.total, &exposed.peak));
  EXPECT_EQ(exposed.total, exposure(room.path(), threat).total);
}

TEST_F(CApi, ABufferThatIsTooSmallIsLeftAloneAndToldTheCount) {
  const Path wanted = PathFinder(costs.snapshot()).find(kFrom, kTo);
  std::array<PathRoom, 2> rooms;
  wf_path paths[] = {rooms[0].it, rooms[1].it};
  paths[0].room = wanted.cells.size() - 1;
  const wf_path_query queries[] = {{in_c(kFrom), in_c(kTo)}, {in_c(kFrom), in_c(kTo)}};
  EXPECT_EQ(wf_finder_find_many(c_finder.get(), queries, 2, nullptr, paths), WF_NO_ROOM);
  EXPECT_EQ(paths[0].count, wanted.cells.size());
  EXPECT_EQ(rooms[0].cells[0].y, 0);
  rooms[1].it = paths[1];
  EXPECT_EQ(rooms[1].path(), wanted);

  int32_t value = -1;
  EXPECT_EQ(wf_layer_read(c_threat.get(), &value, 1), WF_NO_ROOM);
  EXPECT_STREQ(wf_message(), "the buffer has room for 1, but needs 2623");
  EXPECT_EQ(value, -1);
}

TEST_F(CApi, TheServiceKeepsAResultUntilThereIsRoom) {
  const wf_service_options options{0, 2, 0, {}};
  const auto c_service = made(wf_service_destroy, wf_service_create, c_snapshot.get(), &options);
  uint64_t ticket = 0;
  uint64_t version = 0;
  size_t waiting = 9;
  ok(wf_service_request(c_service.get(), in_c(kTo), in_c(kFrom), nullptr, &ticket));
  ok(wf_service_cancel(c_service.get(), ticket));
  ok(wf_service_request(c_service.get(), in_c(kFrom), in_c(kTo), nullptr, &ticket));
  for (const size_t due : {0, 1}) {
    ok(wf_service_tick(c_service.get(), &waiting));
    EXPECT_EQ(waiting, due);
  }
  PathRoom room;
  wf_path cramped{room.cells.data(), 1, 0, 0, 0};
  EXPECT_EQ(wf_service_take(c_service.get(), &ticket, &version, &cramped), WF_NO_ROOM);
  ok(wf_service_take(c_service.get(), &ticket, &version, &room.it));
  EXPECT_EQ(ticket, 2);
  EXPECT_EQ(room.path(), PathFinder(costs.snapshot()).find(kFrom, kTo));
  EXPECT_EQ(wf_service_take(c_service.get(), &ticket, &version, &room.it), WF_BAD_INPUT);
}

TEST_F(CApi, PeekingTellsTheRoomThatAResultNeedsAndLeavesIt) {
  const auto c_service = made(wf_service_destroy, wf_service_create, c_snapshot.get(), nullptr);
  const Path wanted = PathFinder(costs.snapshot()).find(kFrom, kTo);
  uint64_t ticket = 0;
  uint64_t version = 0;
  size_t waiting = 0;
  wf_path length{};
  EXPECT_EQ(wf_service_peek(c_service.get(), &ticket, &version, &length), WF_BAD_INPUT);
  for (int i = 0; i < 2; ++i) ok(wf_service_request(c_service.get(), in_c(kFrom), in_c(kTo), nullptr, &ticket));
  ok(wf_service_finish(c_service.get(), &waiting));

  ok(wf_service_peek(c_service.get(), &ticket, &version, &length));
  EXPECT_EQ(length.count, wanted.cells.size());
  PathRoom room;
  room.it.room = length.count;
  ok(wf_service_take(c_service.get(), &ticket, &version, &room.it));
  EXPECT_EQ(ticket, 1);
  EXPECT_EQ(room.path(), wanted);

  ok(wf_service_take(c_service.get(), &ticket, &version, &length));
  EXPECT_EQ(ticket, 2);
  EXPECT_EQ(wf_service_peek(c_service.get(), &ticket, &version, &length), WF_BAD_INPUT);
}

TEST_F(CApi, TheDeviceTellsItsNameAndWhyItIsTheCpu) {
  const Device best = Device::best();
  const char* text = nullptr;
  ok(wf_device_name(c_device.get(), &text));
  EXPECT_EQ(text, best.name());
  ok(wf_device_fallback_reason(c_device.get(), &text));
  EXPECT_EQ(text, best.fallback_reason());
  EXPECT_EQ(*text == '\0', best.backend() == Backend::cuda);

  const wf_device_options cpu{WF_CPU, 0, 0, {}};
  const auto c_chosen = made(wf_device_destroy, wf_device_create, &cpu);
  ok(wf_device_fallback_reason(c_chosen.get(), &text));
  EXPECT_STREQ(text, "");
}

TEST_F(CApi, TacticalQuestions) {
  const PathFinder finder(costs.snapshot());
  const wf_reach reaches[] = {{{28, 20}, 6000}, {{12, 20}, 0}};
  wf_spot spots[4];
  ok(wf_safest_cells(c_threat.get(), c_finder.get(), reaches, 2, spots));
  EXPECT_EQ(spot_of(spots[0]), safest_cell(threat, finder, {{28, 20}, 6000}));

  const wf_spot_options apart{3, false, {}};
  ok(wf_best_cells(c_threat.get(), &apart, 4, spots));
  EXPECT_EQ(spot_of(spots[3]), best_cells(threat, {4, 3}).at(3));
  ok(wf_best_cells_within(c_threat.get(), c_finder.get(), reaches, 2, nullptr, 2, spots));
  EXPECT_EQ(spot_of(spots[1]), best_cells(threat, finder, TravelRange{{28, 20}, 6000}, {2}).at(1));
  EXPECT_EQ(spot_of(spots[2]).cell, (Cell{12, 20}));
  EXPECT_EQ(spot_of(spots[3]).cell, (Cell{-1, -1}));

  const auto c_nothing = made(wf_layer_destroy, wf_potential_create, c_terrain.get());
  const wf_cell targets[] = {{30, 20}, {12, 21}};
  ok(wf_weak_spots(c_nothing.get(), c_threat.get(), targets, 2, nullptr, 0, 1, spots));
  EXPECT_EQ(spot_of(spots[0]), (Spot{{12, 21}, 25}));

  const wf_layer* const before[] = {c_nothing.get()};
  const wf_layer* const after[] = {c_threat.get()};
  const auto c_later = made(wf_moment_destroy, wf_moment_create, after, 1);
  wf_shift shift{};
  ok(wf_moment_since(c_later.get(), made(wf_moment_destroy, wf_moment_create, before, 1).get(), &shift, 1));
  const Grid<Influence> values = threat.read();
  EXPECT_EQ(shift.won, std::ranges::count_if(values.values(), [](Influence value) { return value > 0; }));
  EXPECT_TRUE(same(read(wf_layer_read, made(wf_layer_destroy, wf_moment_influence, c_later.get(), 0)), values));

  const auto c_memory = made(wf_layer_destroy, wf_memory_create, c_terrain.get());
  ok(wf_memory_remember(c_memory.get(), c_threat.get(), 0.5));
  const auto c_forecast = made(wf_layer_destroy, wf_forecast_create, c_terrain.get(), 8);
  ok(wf_forecast_observe(c_forecast.get(), c_memory.get(), 0));
  ok(wf_forecast_predict(c_forecast.get(), 0));
  EXPECT_TRUE(same(read(wf_layer_read, c_forecast), values));
}

TEST_F(CApi, ABattleGoesOnFromItsSave) {
  Battle battle(Device::cpu(), skirmish(map, 60, 3));
  battle.run(40);
  const auto c_first = made(wf_battle_destroy, wf_battle_create_skirmish, c_terrain.get(), 60, 3);
  ok(wf_battle_run(c_first.get(), 25));
  ok(wf_battle_save(c_first.get(), at("a.save").c_str()));
  const auto c_second = made(wf_battle_destroy, wf_battle_open, c_device.get(), at("a.save").c_str());
  ok(wf_battle_run(c_second.get(), 15));
  wf_battle_state state{};
  ok(wf_battle_read_state(c_second.get(), &state));
  EXPECT_EQ(state.hash, battle.hash());
  wf_unit units[60];
  size_t count = 0;
  ok(wf_battle_units(c_second.get(), units, 60, &count));
  ASSERT_EQ(count, battle.units().size());
  EXPECT_EQ(units[count - 1].cell.x, battle.units().back().cell.x);
  EXPECT_EQ(wf_battle_save(c_first.get(), "/dev/full"), WF_DISK_FAILED);
}

TEST_F(CApi, TheHeaderAndTheLibraryHaveOneVersion) {
  EXPECT_EQ(wf_version(), std::to_string(WF_VERSION_MAJOR) + "." + std::to_string(WF_VERSION_MINOR) + "." +
                              std::to_string(WF_VERSION_PATCH));
#if WF_VERSION < WF_MAKE_VERSION(0, 1, 0) || WF_MAKE_VERSION(0, 999, 999) >= WF_MAKE_VERSION(1, 0, 0)
  ADD_FAILURE() << "the preprocessor puts versions in the wrong order";
#endif
}

TEST_F(CApi, EveryCallThatTakesOptionsRefusesAValueInReserved) {
  expect_reserved_is_checked<wf_device_options>("wf_device_options", [](const auto* options) {
    wf_device* device = nullptr;
    const wf_status status = wf_device_create(options, &device);
    wf_device_destroy(device);
    return status;
  });
  expect_reserved_is_checked<wf_service_options>("wf_service_options", [&](const auto* options) {
    wf_service* service = nullptr;
    const wf_status status = wf_service_create(c_snapshot.get(), options, &service);
    wf_service_destroy(service);
    return status;
  });

  const wf_finder* finder = c_finder.get();
  const auto service = made(wf_service_destroy, wf_service_create, c_snapshot.get(), nullptr);
  const wf_path_query query{in_c(kFrom), in_c(kTo)};
  wf_path path{};
  uint64_t ticket = 0;
  const auto path_call = [](const auto& call) { expect_reserved_is_checked<wf_path_options>("wf_path_options", call); };
  path_call([&](const auto* options) { return wf_finder_find(finder, query.from, query.to, options, &path); });
  path_call([&](const auto* options) { return wf_finder_find_any(finder, query.from, &query.to, 1, options, &path); });
  path_call([&](const auto* options) { return wf_finder_find_many(finder, &query, 1, options, &path); });
  path_call(
      [&](const auto* options) { return wf_service_request(service.get(), query.from, query.to, options, &ticket); });
  path_call([&](const auto* options) {
    wf_search* search = nullptr;
    const wf_status status = wf_search_create(finder, query.from, query.to, options, &search);
    wf_search_destroy(search);
    return status;
  });

  const wf_reach reach{query.from, 1000};
  wf_spot spot{};
  const auto spot_call = [](const auto& call) { expect_reserved_is_checked<wf_spot_options>("wf_spot_options", call); };
  spot_call([&](const auto* options) { return wf_best_cells(c_threat.get(), options, 1, &spot); });
  spot_call(
      [&](const auto* options) { return wf_best_cells_within(c_threat.get(), finder, &reach, 1, options, 1, &spot); });
}

TEST_F(CApi, AMistakeIsAStatusWithAMessageForItsThreadAlone) {
  EXPECT_EQ(wf_live_apply(c_threat.get(), 1), WF_BAD_INPUT);
  EXPECT_THAT(wf_message(), HasSubstr("wf_live_create"));
  EXPECT_EQ(wf_influence_spread(c_threat.get(), nullptr, 3), WF_BAD_INPUT);
  EXPECT_STREQ(wf_message(), "sources is null");

  wf_terrain* failed = c_terrain.get();
  EXPECT_EQ(wf_terrain_load(c_device.get(), at("none.map").c_str(), &failed), WF_BAD_INPUT);
  EXPECT_EQ(failed, nullptr);
  std::thread([] { EXPECT_EQ(wf_costs_blend(nullptr, nullptr, 0), WF_BAD_INPUT); }).join();
  EXPECT_THAT(wf_message(), HasSubstr("none.map"));
  wf_terrain_destroy(failed);
}

}  // namespace
}  // namespace wf::test::c_api
