// C's calls for movers, buildings, links and repair, on a map small enough to work out by hand.
#include "c_api.hpp"
#include "devices.hpp"

namespace wf::test::c_api {
namespace {

using testing::ElementsAre;

/// Open ground of 12 × 5 cells, cut in two at x = 6 by a river, which is a wall with the surface `kRiver`.
class CWorlds : public OnEachDevice {
 protected:
  static constexpr Size kMap{12, 5};
  static constexpr uint8_t kRiver = 1;

  void SetUp() override {
    OnEachDevice::SetUp();
    if (IsSkipped()) return;
    const wf_device_options options{GetParam().backend == Backend::cuda ? WF_CUDA : WF_CPU, 1, 0, {}};
    c_device = made(wf_device_destroy, wf_device_create, &options);
    const Grid<Cost> open(kMap, kOpenGround);
    terrain = made(wf_terrain_destroy, wf_terrain_create, c_device.get(), wf_size{12, 5}, open.values().data());
    ok(wf_terrain_fill(terrain.get(), {6, 0}, {1, 5}, WF_WALL));
    ok(wf_terrain_fill_surface(terrain.get(), {6, 0}, {1, 5}, kRiver));
    costs = made(wf_costs_destroy, wf_costs_create, terrain.get());
    flow = new_flow();
  }

  [[nodiscard]] std::shared_ptr<wf_flow> new_flow() const {
    return made(wf_flow_destroy, wf_flow_create, terrain.get());
  }
  [[nodiscard]] std::shared_ptr<wf_costs> costs_of(const wf_mover& mover) const {
    return made(wf_costs_destroy, wf_costs_create_with, terrain.get(), &mover);
  }
  [[nodiscard]] std::shared_ptr<wf_snapshot> snapshot() const {
    return made(wf_snapshot_destroy, wf_snapshot_create, costs.get());
  }
  [[nodiscard]] std::shared_ptr<wf_finder> finder() const {
    return made(wf_finder_destroy, wf_finder_create, snapshot().get());
  }

  /// A layer whose value is x + 100 y.
  [[nodiscard]] std::shared_ptr<wf_layer> ramp() const {
    std::vector<int32_t> values(kMap.cells());
    for (int i = 0; i < std::ssize(values); ++i) values[i] = i % 12 + 100 * (i / 12);
    auto layer = made(wf_layer_destroy, wf_potential_create, terrain.get());
    ok(wf_potential_write(layer.get(), {0, 0}, {12, 5}, values.data()));
    return layer;
  }

  /// One way from (4, 0) to (8, 0), for 300.
  [[nodiscard]] static wf_link ferry() { return {{4, 0}, {8, 0}, 300, true, false, 0, {}}; }
  uint32_t add(const wf_link& link) {
    uint32_t id = WF_NO_LINK;
    ok(wf_terrain_link(terrain.get(), &link, &id));
    return id;
  }

  void solve(wf_cell goal, const wf_field_options& options = {}) {
    const wf_goal only{goal, 0};
    ok(wf_flow_solve_with(flow.get(), costs.get(), &only, 1, &options));
  }

  template <class T>
  static T answer(wf_status (*call)(const wf_flow*, T*), const std::shared_ptr<wf_flow>& field) {
    T value{};
    ok(call(field.get(), &value));
    return value;
  }
  static uint32_t distance(const std::shared_ptr<wf_flow>& field, wf_cell cell) {
    uint32_t found = 1;
    ok(wf_flow_distance_at(field.get(), &cell, 1, &found));
    return found;
  }
  static Crossing crossing_of(const wf_crossing& it) { return {it.link, {it.from.x, it.from.y}, {it.to.x, it.to.y}}; }

  struct LinkedRoom : PathRoom {
    [[nodiscard]] Path path() {
      it = linked.path;
      Path found = PathRoom::path();
      for (size_t i = 0; i < linked.link_count; ++i) found.links.push_back(crossing_of(links[i]));
      return found;
    }

    std::vector<wf_crossing> links = std::vector<wf_crossing>(2);
    wf_linked_path linked{it, links.data(), links.size(), 0, {}};
  };
  static Path by_ferry() { return {PathStatus::found, 580, {{3, 0}, {4, 0}, {8, 0}, {9, 0}}, {{1, {4, 0}, {8, 0}}}}; }

  std::shared_ptr<wf_device> c_device;
  std::shared_ptr<wf_terrain> terrain;
  std::shared_ptr<wf_costs> costs;
  std::shared_ptr<wf_flow> flow;
};
WARFIELD_ON_EACH_DEVICE(CWorlds);

TEST_P(CWorlds, ACacheAndAServiceMakeAnyAngleFields) {
  const wf_flow_options options{true, {}};
  const auto cache = made(wf_field_cache_destroy, wf_field_cache_create_with, costs.get(), 2, &options);
  const auto service = made(wf_field_service_destroy, wf_field_service_create_with, costs.get(), nullptr, &options);
  const wf_goal goal{{0, 0}, 0};
  uint64_t ticket = 0;
  size_t waiting = 0;
  ok(wf_field_service_request(service.get(), &goal, 1, nullptr, &ticket));
  ok(wf_field_service_finish(service.get(), &waiting));
  for (const auto& field : {made(wf_flow_destroy, wf_field_cache_to, cache.get(), goal.cell),
                            made(wf_flow_destroy, wf_field_service_take, service.get(), &ticket)}) {
    EXPECT_TRUE(answer(wf_flow_any_angle, field));
    EXPECT_NEAR(distance(field, {4, 3}), 5 * WF_CELL_DISTANCE, 15);  // In 8 steps it is 734.
  }
  EXPECT_FALSE(answer(wf_flow_any_angle, flow));
}

TEST_P(CWorlds, AMoverPricesSurfacesAndWalls) {
  const uint8_t patch[] = {2, 3};
  ok(wf_terrain_edit_surface(terrain.get(), {0, 4}, {2, 1}, patch));
  EXPECT_THAT(read(wf_terrain_read_surface, terrain, kMap).values().last(12),
              ElementsAre(2, 3, 0, 0, 0, 0, 1, 0, 0, 0, 0, 0));

  const uint8_t surfaces[] = {kRiver, 2, kRiver};
  const uint16_t prices[] = {7, WF_WALL, 9};
  wf_mover boat{2, 0, 0, 0, surfaces, prices, 2, false, 0, 0, false, 0, {}};
  EXPECT_THAT(read(wf_costs_read, costs_of(boat), kMap).values().subspan(36, 12),
              ElementsAre(0, 1, 1, 1, 1, 7, 7, 1, 1, 1, 1, 0));
  boat.surface_count = 3;
  wf_costs* refused = nullptr;
  EXPECT_EQ(wf_costs_create_with(terrain.get(), &boat, &refused), WF_BAD_INPUT);
  EXPECT_STREQ(wf_message(), "the surface 1 is listed twice");

  EXPECT_THAT(read(wf_costs_read, costs_of({0, 0, 0, 0, surfaces, prices, 1, true, WF_WALL, 0, false, 0, {}}), kMap)
                  .values()
                  .first(8),
              ElementsAre(0, 0, 0, 0, 0, 0, 7, 0));

  costs = costs_of({0, 10, 2, 4, nullptr, nullptr, 0, false, 0, 0, false, 0, {}});
  EXPECT_THAT(read(wf_costs_read, costs, kMap).values().first(7), ElementsAre(1, 1, 1, 1, 6, 11, 0));
  solve({0, 0});
  EXPECT_EQ(distance(flow, {2, 2}), 4 * 140);
}

TEST_P(CWorlds, AFieldTakesALinkAndIsRepaired) {
  solve({9, 0});
  wf_link toll = ferry();
  toll.has_surface = true;
  toll.surface = 5;
  const uint32_t id = add(toll);
  ok(wf_flow_repair(flow.get()));
  EXPECT_EQ(distance(flow, {3, 0}), 140 + 300 + 140);
  const wf_cell cells[] = {{4, 0}, {3, 0}};
  uint8_t headings[2];
  wf_crossing crossings[2];
  ok(wf_flow_steer(flow.get(), cells, 2, headings));
  ok(wf_flow_link_at(flow.get(), cells, 2, crossings));
  EXPECT_THAT(headings, ElementsAre(WF_TAKE_LINK, 0));
  EXPECT_EQ(crossing_of(crossings[0]), (Crossing{id, {4, 0}, {8, 0}}));
  EXPECT_EQ(crossings[1].link, WF_NO_LINK);

  const auto back = new_flow();
  const auto barred = new_flow();
  const uint16_t shut = WF_WALL;
  const auto no_toll = costs_of({0, 0, 0, 0, &toll.surface, &shut, 1, false, 0, 0, false, 0, {}});
  const wf_goal goals[] = {{{3, 0}, 0}, {{9, 0}, 0}};
  const wf_field_request requests[] = {{back.get(), costs.get(), goals, 1},
                                       {barred.get(), no_toll.get(), goals + 1, 1}};
  ok(wf_solve_fields_with(requests, 2, nullptr));
  EXPECT_EQ(distance(back, {9, 0}), WF_NO_DISTANCE);
  EXPECT_EQ(distance(barred, {3, 0}), WF_NO_DISTANCE);

  ok(wf_terrain_unlink(terrain.get(), id));
  ok(wf_terrain_unlink(terrain.get(), id));
  add({{4, 0}, {8, 0}, 20, false, false, 0, {}});
  wf_flow* const all[] = {flow.get(), back.get(), barred.get()};
  ok(wf_repair_fields(all, 3));
  EXPECT_THAT((std::array{distance(flow, {3, 0}), distance(back, {9, 0}), distance(barred, {3, 0})}),
              testing::Each(300));

  toll.has_surface = false;
  uint32_t unused = 0;
  EXPECT_EQ(wf_terrain_link(terrain.get(), &toll, &unused), WF_BAD_INPUT);
  EXPECT_STREQ(wf_message(), "the link's surface is 5, but has_surface is not set");
}

TEST_P(CWorlds, EachOptionOfAFieldCounts) {
  solve({6, 0});
  EXPECT_TRUE(answer(wf_flow_goals_blocked, flow));
  wf_field_options building{};
  building.footprint = {1, 5};
  building.within = 1;
  solve({6, 0}, building);
  EXPECT_FALSE(answer(wf_flow_goals_blocked, flow));
  EXPECT_EQ(distance(flow, {3, 4}), 280);

  wf_field_options options[2]{};
  const wf_size footprint{2, 5};
  options[0].footprints = &footprint;
  options[0].footprint_count = 1;
  options[0].nearest = options[0].leave_walls = true;
  const wf_cell until{1, 0};
  options[1].until = &until;
  options[1].until_count = 1;
  options[1].margin = 140;
  const auto stopped = new_flow();
  const wf_goal goal{{0, 0}, 0};
  const wf_field_request requests[] = {{flow.get(), costs.get(), &goal, 1}, {stopped.get(), costs.get(), &goal, 1}};
  ok(wf_solve_fields_with(requests, 2, options));
  EXPECT_EQ(distance(flow, {3, 4}), 280);
  EXPECT_EQ(distance(flow, {8, 4}), 140);
  const wf_cell in_the_river{6, 2};
  uint8_t heading = WF_NO_DIRECTION;
  ok(wf_flow_steer(flow.get(), &in_the_river, 1, &heading));
  EXPECT_EQ(heading, 0);  // Both banks are as close, and the eastern one has the distance 0.
  EXPECT_EQ(answer(wf_flow_status, flow), WF_FIELD_OK);
  EXPECT_EQ(answer(wf_flow_status, stopped), WF_FIELD_STOPPED);
  EXPECT_EQ(distance(stopped, {2, 0}), 280);
  EXPECT_EQ(distance(stopped, {3, 0}), WF_NO_DISTANCE);
}

TEST_P(CWorlds, TheCacheRefreshesWithinABudget) {
  const auto cache = made(wf_field_cache_destroy, wf_field_cache_create, costs.get(), 4);
  wf_field_options options{};
  options.within = 1;
  const auto exact = made(wf_flow_destroy, wf_field_cache_to, cache.get(), wf_cell{9, 0});
  made(wf_flow_destroy, wf_field_cache_to_with, cache.get(), wf_cell{9, 0}, &options);
  add(ferry());
  const auto near = made(wf_flow_destroy, wf_field_cache_to_possibly_stale, cache.get(), wf_cell{9, 0}, &options);
  EXPECT_TRUE(answer(wf_flow_stale, near));
  EXPECT_EQ(wf_flow_repair(near.get()), WF_BAD_INPUT);
  size_t stale = 9;
  ok(wf_field_cache_refresh(cache.get(), 1, &stale));
  EXPECT_EQ(stale, 1);
  ok(wf_field_cache_refresh(cache.get(), SIZE_MAX, &stale));
  EXPECT_EQ(stale, 0);
  EXPECT_EQ(distance(exact, {3, 0}), 580);
  EXPECT_EQ(distance(near, {3, 0}), 440);
}

TEST_P(CWorlds, TheFieldServiceDeliversInLockstep) {
  const wf_service_options lockstep{0, 2, 0, {}};
  const auto service = made(wf_field_service_destroy, wf_field_service_create, costs.get(), &lockstep);
  const wf_goal goal{{9, 0}, 10};
  wf_field_options options{};
  options.within = 1;
  uint64_t ticket = 0;
  ok(wf_field_service_request(service.get(), &goal, 1, nullptr, &ticket));
  ok(wf_field_service_cancel(service.get(), ticket));
  ok(wf_field_service_request(service.get(), &goal, 1, &options, &ticket));
  add(ferry());
  size_t waiting = 9;
  ok(wf_field_service_tick(service.get(), &waiting));
  EXPECT_EQ(waiting, 0);
  ok(wf_field_service_tick(service.get(), &waiting));
  EXPECT_EQ(waiting, 1);

  wf_flow* none = flow.get();
  EXPECT_EQ(wf_field_service_take(service.get(), nullptr, &none), WF_BAD_INPUT);
  EXPECT_EQ(none, nullptr);
  ticket = 0;
  const auto field = made(wf_flow_destroy, wf_field_service_take, service.get(), &ticket);
  EXPECT_EQ(ticket, 2);
  EXPECT_EQ(distance(field, {3, 0}), WF_NO_DISTANCE);
  ok(wf_flow_repair(field.get()));
  EXPECT_EQ(distance(field, {3, 0}), 450);
  EXPECT_EQ(wf_field_service_take(service.get(), &ticket, &none), WF_BAD_INPUT);

  ok(wf_field_service_request(service.get(), &goal, 1, nullptr, &ticket));
  ok(wf_field_service_finish(service.get(), &waiting));
  EXPECT_EQ(waiting, 1);
  ok(wf_field_service_failed_ticket(service.get(), &ticket));
  EXPECT_EQ(ticket, 0);
}

TEST_P(CWorlds, EveryWayToAPathGivesItsLinks) {
  add(ferry());
  const auto paths = finder();
  const wf_path_query query{{3, 0}, {9, 0}};
  const auto search = made(wf_search_destroy, wf_search_create, paths.get(), query.from, query.to, nullptr);
  bool done = false;
  ok(wf_search_advance(search.get(), 1000, &done));
  const auto service = made(wf_service_destroy, wf_service_create, snapshot().get(), nullptr);
  uint64_t ticket = 0;
  uint64_t version = 0;
  size_t waiting = 0;
  ok(wf_service_request(service.get(), query.from, query.to, nullptr, &ticket));
  ok(wf_service_finish(service.get(), &waiting));

  PathRoom plain;
  EXPECT_EQ(wf_service_take(service.get(), &ticket, &version, &plain.it), WF_BAD_INPUT);
  EXPECT_EQ(wf_finder_find(paths.get(), query.from, query.to, nullptr, &plain.it), WF_BAD_INPUT);
  EXPECT_THAT(wf_message(), HasSubstr("_linked"));
  plain.it.cells = nullptr;
  ok(wf_finder_find(paths.get(), query.from, query.to, nullptr, &plain.it));
  EXPECT_EQ(plain.it.cost, 580);

  LinkedRoom rooms[6];
  rooms[5].linked.link_room = 0;
  EXPECT_EQ(wf_service_take_linked(service.get(), &ticket, &version, &rooms[5].linked), WF_NO_ROOM);
  EXPECT_EQ(rooms[5].linked.link_count, 1);
  rooms[5].linked.link_room = 1;
  ok(wf_finder_find_linked(paths.get(), query.from, query.to, nullptr, &rooms[0].linked));
  ok(wf_finder_find_any_linked(paths.get(), query.from, &query.to, 1, nullptr, &rooms[1].linked));
  ok(wf_finder_find_many_linked(paths.get(), &query, 1, nullptr, &rooms[2].linked));
  ok(wf_search_path_linked(search.get(), &rooms[3].linked));
  ok(wf_service_peek_linked(service.get(), &ticket, &version, &rooms[4].linked));
  ok(wf_service_take_linked(service.get(), &ticket, &version, &rooms[5].linked));
  for (LinkedRoom& room : rooms) EXPECT_EQ(room.path(), by_ferry());

  double total = 0;
  int32_t peak = 0;
  ok(wf_path_exposure_linked(&rooms[0].linked, ramp().get(), &total, &peak));
  EXPECT_EQ(total, 3.5 + 8.5);
  EXPECT_EQ(peak, 9);
}

TEST_P(CWorlds, ABuildingIsReachedAndSeenAtItsEdge) {
  const wf_path_options beside{0, 1, false, false, {1, 5}, 0, {}};
  PathRoom room;
  ok(wf_finder_find(finder().get(), {3, 4}, {6, 0}, &beside, &room.it));
  EXPECT_THAT(room.path().cells, ElementsAre(Cell{3, 4}, Cell{4, 4}, Cell{5, 4}));

  bool seen = false;
  ok(wf_snapshot_area_in_sight(snapshot().get(), {3, 4}, {{6, 0}, {3, 5}}, &seen));
  EXPECT_TRUE(seen);
  ok(wf_snapshot_area_in_sight(snapshot().get(), {3, 4}, {{7, 0}, {3, 5}}, &seen));
  EXPECT_FALSE(seen);

  const auto nearest_open = [&](int32_t unit_size, const wf_cell* from) {
    wf_cell found{};
    ok(wf_snapshot_nearest_open(snapshot().get(), {6, 2}, unit_size, from, &found));
    return Cell{found.x, found.y};
  };
  const wf_cell east{11, 0};
  EXPECT_EQ(nearest_open(1, nullptr), (Cell{5, 2}));
  EXPECT_EQ(nearest_open(1, &east), (Cell{7, 2}));
  EXPECT_EQ(nearest_open(6, nullptr), (Cell{-1, -1}));
}

TEST_P(CWorlds, ASourceCoversItsFootprintAndWalls) {
  const wf_influence_options over_walls{true, 0, 0, {}};
  const wf_source scout{{0, 0}, 5, 0, 0, WF_DISC, 0};
  const wf_area_source tower{{{6, 0}, 40, 2, 0, WF_SQUARE, 0}, {2, 2}, {}};
  const auto expected = ElementsAre(5, 0, 0, 0, 0, 20, 40, 40, 20, 0, 0, 0);
  const auto layer = made(wf_layer_destroy, wf_influence_create_with, terrain.get(), &over_walls);
  ok(wf_influence_spread_areas(layer.get(), &scout, 1, &tower, 1));
  EXPECT_THAT(read(wf_layer_read, layer, kMap).values().first(12), expected);

  const auto live = made(wf_layer_destroy, wf_live_create_with, terrain.get(), &over_walls);
  ok(wf_live_set(live.get(), 1, &scout));
  ok(wf_live_set_area(live.get(), 2, &tower));
  ok(wf_live_apply(live.get(), SIZE_MAX));
  EXPECT_THAT(read(wf_layer_read, live, kMap).values().first(12), expected);
}

TEST_P(CWorlds, AreasGridsAndOptionsGoWithDeviceMemory) {
  const auto on_device = [&](int32_t elements, const void* value, auto work) {
    const auto array = made(wf_array_destroy, wf_array_create, c_device.get(), elements, 0);
    void* data = nullptr;
    size_t count = 0;
    ok(wf_array_assign(array.get(), value, 1));
    ok(wf_array_data(array.get(), &data, &count));
    ok(work(data));
    ok(wf_device_synchronize(c_device.get()));
  };
  const auto layer = made(wf_layer_destroy, wf_influence_create, terrain.get());
  const wf_source scout{{0, 0}, 5, 0, 0, WF_DISC, 0};
  const wf_area_source tower{{{2, 0}, 40, 0, 0, WF_DISC, 0}, {2, 2}, {}};
  on_device(WF_ARRAY_SOURCES, &scout, [&](void* data) {
    return wf_influence_spread_areas_on_device(layer.get(), static_cast<wf_source*>(data), 1, &tower, 1);
  });
  EXPECT_THAT(read(wf_layer_read, layer, kMap).values().first(5), ElementsAre(5, 0, 40, 40, 0));

  const auto written = ramp();
  wf_device_grid grid{};
  ok(wf_layer_on_device(layer.get(), &grid));
  ok(wf_potential_write_on_device(written.get(), {4, 3}, {3, 2}, static_cast<const int32_t*>(grid.data), grid.pitch));
  EXPECT_THAT(read(wf_layer_read, written, kMap).values().subspan(48 + 3, 5), ElementsAre(403, 0, 0, 40, 407));

  const wf_goal goal{{0, 0}, 0};
  wf_field_options options{};
  options.until = &goal.cell;
  options.until_count = 1;
  on_device(WF_ARRAY_GOALS, &goal, [&](void* data) {
    const wf_field_request request{flow.get(), costs.get(), static_cast<wf_goal*>(data), 1};
    return wf_solve_fields_on_device_with(&request, 1, &options);
  });
  EXPECT_EQ(answer(wf_flow_status, flow), WF_FIELD_STOPPED);
}

TEST_P(CWorlds, SitesAndWeakSpotsHaveFootprints) {
  const auto layer = ramp();
  const auto mask = made(wf_layer_destroy, wf_potential_create, terrain.get());
  const std::vector<int32_t> ones(16, 1);
  ok(wf_potential_write(mask.get(), {0, 0}, {8, 2}, ones.data()));
  const uint16_t open = 1;
  const auto boat = costs_of({0, 0, 0, 0, &kRiver, &open, 1, false, 0, 0, false, 0, {}});
  wf_site_options site{{2, 2}, mask.get(), nullptr, 0, false, {}};
  wf_spot spots[2];
  ok(wf_best_sites(layer.get(), &site, 1, spots));
  EXPECT_EQ(spot_of(spots[0]), (Spot{{4, 0}, 4 + 5 + 104 + 105}));
  site.mover = boat.get();
  site.apart = 3;
  ok(wf_best_sites(layer.get(), &site, 2, spots));
  EXPECT_EQ(spot_of(spots[0]), (Spot{{6, 0}, 226}));
  EXPECT_EQ(spot_of(spots[1]), (Spot{{3, 0}, 214}));
  site.lowest = true;
  const wf_reach reach{{3, 0}, 280};
  ok(wf_best_sites_within(layer.get(), finder().get(), &reach, 1, &site, 1, spots));
  EXPECT_EQ(spot_of(spots[0]), (Spot{{1, 0}, 206, 280}));

  const auto nobody = made(wf_layer_destroy, wf_potential_create, terrain.get());
  const wf_cell targets[] = {{6, 3}, {9, 0}};
  const wf_size footprints[] = {{1, 2}, {2, 2}};
  const wf_cell from{0, 0};
  wf_weak_spot_options weak{&from, nullptr, footprints, 2, 0, {}};
  ok(wf_weak_spots_with(nobody.get(), layer.get(), targets, 2, &weak, 2, spots));
  EXPECT_EQ(spot_of(spots[0]), (Spot{{6, 3}, 305, 3 * 198 + 3 * 140}));
  EXPECT_EQ(spots[1].cell.x, -1);
  weak.mover = boat.get();
  ok(wf_weak_spots_with(nobody.get(), layer.get(), targets, 2, &weak, 2, spots));
  EXPECT_EQ(spot_of(spots[0]), (Spot{{9, 0}, 9, 9 * 140}));
}

TEST_P(CWorlds, EachReserveIsChecked) {
  const auto layer = made(wf_layer_destroy, wf_influence_create, terrain.get());
  wf_spot spot{};
  expect_reserved_is_checked<wf_mover>("wf_mover", [&](const auto* mover) {
    wf_costs* handle = nullptr;
    const wf_status status = wf_costs_create_with(terrain.get(), mover, &handle);
    wf_costs_destroy(handle);
    return status;
  });
  expect_reserved_is_checked<wf_influence_options>("wf_influence_options", [&](const auto* options) {
    wf_layer* handle = nullptr;
    const wf_status status = wf_live_create_with(terrain.get(), options, &handle);
    wf_layer_destroy(handle);
    return status;
  });
  expect_reserved_is_checked<wf_link>("wf_link", [&](const auto* zeros) {
    wf_link link = *zeros;
    link.to.x = 1;
    link.cost = 1;
    uint32_t id = 0;
    return wf_terrain_link(terrain.get(), &link, &id);
  });
  expect_reserved_is_checked<wf_area_source>("wf_area_source", [&](const auto* zeros) {
    wf_area_source area = *zeros;
    area.footprint = {2, 2};
    return wf_influence_spread_areas(layer.get(), nullptr, 0, &area, 1);
  });
  expect_reserved_is_checked<wf_flow_options>("wf_flow_options", [&](const auto* options) {
    wf_flow* made_flow = nullptr;
    const wf_status status = wf_flow_create_with(terrain.get(), options, &made_flow);
    wf_flow_destroy(made_flow);
    return status;
  });
  expect_reserved_is_checked<wf_field_options>("wf_field_options", [&](const auto* options) {
    return wf_flow_solve_with(flow.get(), costs.get(), nullptr, 0, options);
  });
  expect_reserved_is_checked<wf_linked_path>("wf_linked_path", [&](const auto* zeros) {
    wf_linked_path path = *zeros;
    return wf_finder_find_linked(finder().get(), {0, 0}, {1, 0}, nullptr, &path);
  });
  expect_reserved_is_checked<wf_site_options>(
      "wf_site_options", [&](const auto* options) { return wf_best_sites(layer.get(), options, 1, &spot); });
  expect_reserved_is_checked<wf_weak_spot_options>("wf_weak_spot_options", [&](const auto* options) {
    return wf_weak_spots_with(layer.get(), layer.get(), nullptr, 0, options, 1, &spot);
  });
}

TEST_P(CWorlds, AnAbsurdCountIsRefusedBeforeAnythingIsRead) {
  const Unreadable any;
  const auto layer = made(wf_layer_destroy, wf_influence_create, terrain.get());
  const auto service = made(wf_field_service_destroy, wf_field_service_create, costs.get(), nullptr);
  const auto paths = finder();
  wf_costs* no_costs = nullptr;
  uint64_t ticket = 0;
  for (const size_t count : {SIZE_MAX, SIZE_MAX / 8 + 2, kMaxCount + 1}) {
    const wf_mover mover{0, 0, 0, 0, any, any, count, false, 0, 0, false, 0, {}};
    const wf_field_options footprints{{}, any, count, nullptr, 0, 0, 0, false, false, {}};
    const wf_field_options until{{}, nullptr, 0, any, count, 0, 0, false, false, {}};
    const wf_linked_path path{{}, any, count, count, {}};
    const wf_weak_spot_options weak{nullptr, nullptr, any, count, 0, {}};
    const wf_status statuses[] = {
        wf_costs_create_with(terrain.get(), &mover, &no_costs),
        wf_influence_spread_areas(layer.get(), nullptr, 0, any, count),
        wf_influence_spread_areas_on_device(layer.get(), nullptr, 0, any, count),
        wf_flow_solve_with(flow.get(), costs.get(), nullptr, 0, &footprints),
        wf_flow_solve_with(flow.get(), costs.get(), nullptr, 0, &until),
        wf_solve_fields_with(any, count, any),
        wf_solve_fields_on_device_with(any, count, any),
        wf_repair_fields(any, count),
        wf_flow_link_at(flow.get(), any, count, any),
        wf_flow_distance_at(flow.get(), any, count, any),
        wf_field_service_request(service.get(), any, count, nullptr, &ticket),
        wf_finder_find_any_linked(paths.get(), {0, 0}, any, count, nullptr, any),
        wf_finder_find_many_linked(paths.get(), any, count, nullptr, any),
        wf_path_exposure_linked(&path, layer.get(), any, any),
        wf_best_sites_within(layer.get(), paths.get(), any, count, nullptr, 1, any),
        wf_weak_spots_with(layer.get(), layer.get(), any, count, nullptr, 1, any),
        wf_weak_spots_with(layer.get(), layer.get(), nullptr, 0, &weak, 1, any),
    };
    EXPECT_THAT(statuses, testing::Each(WF_BAD_INPUT)) << count;
  }
  EXPECT_EQ(wf_terrain_edit_surface(terrain.get(), {0, 0}, {1000, 1000}, any), WF_BAD_INPUT);
  EXPECT_EQ(wf_potential_write(ramp().get(), {0, 0}, {1000, 1000}, any), WF_BAD_INPUT);
  EXPECT_EQ(wf_potential_write_on_device(ramp().get(), {0, 0}, {1000, 1000}, any, 1000), WF_BAD_INPUT);
  EXPECT_EQ(wf_terrain_read_surface(terrain.get(), any, 59), WF_NO_ROOM);
}

}  // namespace
}  // namespace wf::test::c_api
