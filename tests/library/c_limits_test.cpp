// What C's calls do with absurd counts and with no memory, and which of them allocate nothing.
#include <thread>

#include "c_api.hpp"
#include "heap.hpp"

namespace wf::test::c_api {
namespace {

using CLimits = CApi;

TEST_F(CLimits, AnAbsurdCountIsRefusedBeforeAnythingIsRead) {
  const Unreadable any;
  const auto c_flow = made(wf_flow_destroy, wf_flow_create, c_terrain.get());
  const auto c_potential = made(wf_layer_destroy, wf_potential_create, c_terrain.get());
  const auto c_array = made(wf_array_destroy, wf_array_create, c_device.get(), WF_ARRAY_CELLS, 0);
  const auto c_battle = made(wf_battle_destroy, wf_battle_create_skirmish, c_terrain.get(), 4, 1);
  wf_layer* const layer = c_threat.get();
  wf_finder* const finder = c_finder.get();
  wf_flow* const flow = c_flow.get();
  wf_moment* moment = nullptr;
  wf_array* array = nullptr;
  wf_battle* battle = nullptr;
  uint8_t falloff = 0;

  for (const size_t count : {SIZE_MAX, SIZE_MAX / 2 + 1, SIZE_MAX / 8 + 2, kMaxCount + 1}) {
    const wf_field_request request{flow, c_costs.get(), any, count};
    const wf_path path{any, count, count, WF_FOUND, 0};
    const wf_column column{};
    wf_order group{};
    group.type = WF_ORDER_MOVE_GROUP;
    group.units = any;
    group.count = count;
    const wf_status statuses[] = {
        wf_layer_at(layer, any, count, any),
        wf_layer_add_falloff(layer, any, count, &falloff),
        wf_influence_spread(layer, any, count),
        wf_influence_spread_on_device(layer, any, count),
        wf_potential_blend(c_potential.get(), any, count),
        wf_costs_blend(c_costs.get(), any, count),
        wf_flow_solve(flow, c_costs.get(), any, count),
        wf_flow_solve_on_device(flow, c_costs.get(), any, count),
        wf_solve_fields(any, count),
        wf_solve_fields(&request, 1),
        wf_solve_fields_on_device(any, count),
        wf_solve_fields_on_device(&request, 1),
        wf_flow_steer(flow, any, count, any),
        wf_flow_steer_on_device(flow, any, count, any),
        wf_array_create(c_device.get(), WF_ARRAY_CELLS, count, &array),
        wf_array_resize(c_array.get(), count),
        wf_array_assign(c_array.get(), any, count),
        wf_array_pack(c_array.get(), any, count, 1),
        wf_array_pack(c_array.get(), &column, 1, count),
        wf_finder_find_any(finder, in_c(kFrom), any, count, nullptr, any),
        wf_finder_find_many(finder, any, count, nullptr, any),
        wf_path_exposure(&path, layer, any, any),
        wf_safest_cells(layer, finder, any, count, any),
        wf_best_cells_within(layer, finder, any, count, nullptr, 1, any),
        wf_weak_spots(layer, layer, any, count, nullptr, 0, 1, any),
        wf_moment_create(any, count, &moment),
        wf_battle_order(c_battle.get(), &group),
        wf_battle_check(c_battle.get(), &group),
    };
    EXPECT_THAT(statuses, testing::Each(WF_BAD_INPUT)) << count;
  }
  EXPECT_EQ(wf_battle_restore(c_device.get(), any, SIZE_MAX, &battle), WF_BAD_INPUT);
  EXPECT_EQ(wf_terrain_edit(c_terrain.get(), {0, 0}, {1000, 1000}, any), WF_BAD_INPUT);
  EXPECT_EQ(wf_moment_create(any, kMaxFactions + 1, &moment), WF_BAD_INPUT);
  EXPECT_EQ(wf_costs_blend(c_costs.get(), any, kMaxTerms + 1), WF_BAD_INPUT);
  EXPECT_STREQ(wf_message(), "the count of terms is 17, but the limit is 16");
}

TEST_F(CLimits, ASteadyFrameAndItsReadsAllocateNothing) {
  const wf_device_options one_thread{WF_CPU, 1, 0, {}};
  c_device = made(wf_device_destroy, wf_device_create, &one_thread);
  c_terrain = made(wf_terrain_destroy, wf_terrain_generate, c_device.get(), wf_size{kSize.width, kSize.height}, 1);
  c_threat = made(wf_layer_destroy, wf_influence_create, c_terrain.get());
  c_costs = made(wf_costs_destroy, wf_costs_create, c_terrain.get());
  const auto c_flow = made(wf_flow_destroy, wf_flow_create, c_terrain.get());
  const auto c_battle = made(wf_battle_destroy, wf_battle_create_skirmish, c_terrain.get(), 4, 1);
  wf_unit unit{};
  ok(wf_battle_unit(c_battle.get(), 0, &unit));
  const wf_source source{unit.cell, 40, 9, 0, WF_WALK, 0};
  const wf_term term{c_threat.get(), 0.5, 0};
  const wf_goal goal{unit.cell, 0};
  const size_t cells = kSize.cells();
  std::vector<uint8_t> bytes(cells);
  std::vector<uint16_t> shorts(cells);
  std::vector<int32_t> values(cells);
  std::vector<uint32_t> distances(cells);
  int64_t tick = 0;
  int32_t ending = 0;
  int32_t winner = 0;

  const auto allocations_in_a_frame = [&] {
    const size_t before = heap.allocations;
    ok(wf_influence_spread(c_threat.get(), &source, 1));
    ok(wf_costs_blend(c_costs.get(), &term, 1));
    ok(wf_flow_solve(c_flow.get(), c_costs.get(), &goal, 1));
    ok(wf_terrain_read(c_terrain.get(), shorts.data(), cells));
    ok(wf_costs_read(c_costs.get(), shorts.data(), cells));
    ok(wf_layer_read(c_threat.get(), values.data(), cells));
    ok(wf_layer_at(c_threat.get(), &unit.cell, 1, values.data()));
    ok(wf_flow_distances(c_flow.get(), distances.data(), cells));
    ok(wf_flow_directions(c_flow.get(), bytes.data(), cells));
    ok(wf_battle_territory(c_battle.get(), bytes.data(), cells));
    ok(wf_battle_tick(c_battle.get(), &tick));
    ok(wf_battle_outcome(c_battle.get(), &ending, &winner));
    return heap.allocations - before;
  };
  EXPECT_GT(allocations_in_a_frame(), 0);
  EXPECT_EQ(allocations_in_a_frame(), 0);
}

TEST_F(CLimits, AFailedSearchTellsItsTicketAndSparesTheOthers) {
  static const std::thread::id caller = std::this_thread::get_id();
  const wf_service_options lockstep{1, 1, 0, {}};
  const auto c_service = made(wf_service_destroy, wf_service_create, c_snapshot.get(), &lockstep);
  uint64_t ticket = 7;
  size_t waiting = 0;
  ok(wf_service_failed_ticket(c_service.get(), &ticket));
  EXPECT_EQ(ticket, 0);

  heap.spared = [] { return std::this_thread::get_id() == caller; };
  heap.to_failure = 1;
  for (int i = 0; i < 2; ++i) ok(wf_service_request(c_service.get(), in_c(kFrom), in_c(kTo), nullptr, &ticket));
  const wf_status status = wf_service_finish(c_service.get(), &waiting);
  heap.to_failure = 0;
  heap.spared = nullptr;
  EXPECT_EQ(status, WF_NO_MEMORY);
  EXPECT_THAT(wf_message(), HasSubstr("ticket 1"));
  ok(wf_service_failed_ticket(c_service.get(), &ticket));
  EXPECT_EQ(ticket, 1);
  ok(wf_service_finish(c_service.get(), &waiting));
  EXPECT_EQ(waiting, 1);
}

}  // namespace
}  // namespace wf::test::c_api
