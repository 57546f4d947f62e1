#include "host/c/boundary.hpp"

using namespace wf;
using namespace wf::c;

struct wf_field_cache {
  FieldCache it;
};

namespace {

static_assert(WF_WALL == kWall && WF_CELL_DISTANCE == kCellDistance && WF_NO_DISTANCE == kNoDistance &&
              WF_ARRIVED == kArrived && WF_TAKE_LINK == kTakeLink && WF_NO_DIRECTION == kNoDirection &&
              WF_NO_LINK == kNoLink);
static_assert(FieldStatus{WF_FIELD_OK} == FieldStatus::ok && FieldStatus{WF_FIELD_TOO_FAR} == FieldStatus::too_far &&
              FieldStatus{WF_FIELD_STOPPED} == FieldStatus::stopped);

FlowField& to_solve(wf_flow* flow) {
  auto* own = std::get_if<FlowField>(&WF_GIVEN(flow).it);
  if (own == nullptr) throw Error("the field is a cache's or a crowd's, and this handle only reads it");
  return *own;
}

enum class GoalsLie { on_host, on_device };

wf_status solve_batch(const wf_field_request* requests, size_t count, const wf_field_options* options, GoalsLie where) {
  return guard([&] {
    std::vector<FieldRequest> batch;
    for (const wf_field_request& request : array<const wf_field_request>(requests, count, "requests")) {
      batch.push_back({to_solve(request.flow), WF_GIVEN(request.costs).it, {}});
      if (options != nullptr) batch.back().options = field_options_of(options++);
      if (where == GoalsLie::on_host) {
        batch.back().goals = array<const Goal>(request.goals, request.count, "goals");
      } else {
        batch.back().device_goals = device_array<const Goal>(request.goals, request.count, "goals");
      }
    }
    solve_fields(batch);
  });
}

}  // namespace

const FlowField& wf::c::to_read(const wf_flow* flow) {
  const auto* own = std::get_if<FlowField>(&WF_GIVEN(flow).it);
  return own != nullptr ? *own : *std::get<1>(flow->it);
}

FieldOptions wf::c::field_options_of(const wf_field_options* options) {
  const wf_field_options asked = checked_options(options, "wf_field_options");
  return {.footprint = footprint_if_given(asked.footprint),
          .footprints = array<const Size>(asked.footprints, asked.footprint_count, "footprints"),
          .within = asked.within,
          .nearest = asked.nearest,
          .leave_walls = asked.leave_walls,
          .until = array<const Cell>(asked.until, asked.until_count, "until"),
          .margin = asked.margin};
}

FlowOptions wf::c::flow_options_of(const wf_flow_options* options) {
  return {.any_angle = checked_options(options, "wf_flow_options").any_angle};
}

wf_status wf_flow_create_with(const wf_terrain* terrain, const wf_flow_options* options, wf_flow** flow) {
  return create(flow, [&] { return FlowField(WF_GIVEN(terrain).it, flow_options_of(options)); });
}

wf_status wf_flow_create(const wf_terrain* terrain, wf_flow** flow) {
  return wf_flow_create_with(terrain, nullptr, flow);
}

void wf_flow_destroy(wf_flow* flow) { delete flow; }

wf_status wf_flow_any_angle(const wf_flow* flow, bool* any_angle) {
  return guard([&] { WF_GIVEN(any_angle) = to_read(flow).any_angle(); });
}

wf_status wf_flow_solve_with(wf_flow* flow, const wf_costs* costs, const wf_goal* goals, size_t count,
                             const wf_field_options* options) {
  return guard([&] {
    to_solve(flow).solve(WF_GIVEN(costs).it, array<const Goal>(goals, count, "goals"), field_options_of(options));
  });
}

wf_status wf_flow_solve(wf_flow* flow, const wf_costs* costs, const wf_goal* goals, size_t count) {
  return wf_flow_solve_with(flow, costs, goals, count, nullptr);
}

wf_status wf_flow_solve_on_device(wf_flow* flow, const wf_costs* costs, const wf_goal* goals, size_t count) {
  return guard([&] { to_solve(flow).solve(WF_GIVEN(costs).it, device_array<const Goal>(goals, count, "goals")); });
}

wf_status wf_solve_fields(const wf_field_request* requests, size_t count) {
  return solve_batch(requests, count, nullptr, GoalsLie::on_host);
}

wf_status wf_solve_fields_on_device(const wf_field_request* requests, size_t count) {
  return solve_batch(requests, count, nullptr, GoalsLie::on_device);
}

wf_status wf_solve_fields_with(const wf_field_request* requests, size_t count, const wf_field_options* options) {
  return solve_batch(requests, count, options, GoalsLie::on_host);
}

wf_status wf_solve_fields_on_device_with(const wf_field_request* requests, size_t count,
                                         const wf_field_options* options) {
  return solve_batch(requests, count, options, GoalsLie::on_device);
}

wf_status wf_flow_solve_retreat(wf_flow* flow, const wf_costs* costs, const wf_layer* threat, int32_t bearable) {
  return guard([&] { to_solve(flow).solve_retreat(WF_GIVEN(costs).it, layer_of(WF_GIVEN(threat)), bearable); });
}

wf_status wf_flow_stale(const wf_flow* flow, bool* stale) {
  return guard([&] { WF_GIVEN(stale) = to_read(flow).stale(); });
}

wf_status wf_flow_repair(wf_flow* flow) {
  return guard([&] { to_solve(flow).repair(); });
}

wf_status wf_repair_fields(wf_flow* const* flows, size_t count) {
  return guard([&] {
    std::vector<std::reference_wrapper<FlowField>> batch;
    for (wf_flow* flow : array<wf_flow* const>(flows, count, "flows")) batch.emplace_back(to_solve(flow));
    repair_fields(batch);
  });
}

wf_status wf_flow_summary(const wf_flow* flow, size_t* reached, bool* too_far) {
  return guard([&] {
    const FieldSummary summary = to_read(flow).summary();
    WF_GIVEN(reached) = summary.reached;
    WF_GIVEN(too_far) = summary.status == FieldStatus::too_far;
  });
}

wf_status wf_flow_status(const wf_flow* flow, int32_t* status) {
  return guard([&] { WF_GIVEN(status) = static_cast<int32_t>(to_read(flow).summary().status); });
}

wf_status wf_flow_goals_blocked(const wf_flow* flow, bool* blocked) {
  return guard([&] { WF_GIVEN(blocked) = to_read(flow).goals_blocked(); });
}

wf_status wf_flow_steer(const wf_flow* flow, const wf_cell* positions, size_t count, uint8_t* headings) {
  return guard([&] {
    to_read(flow).steer(array<const Cell>(positions, count, "positions"),
                        array<Direction>(headings, count, "headings"));
  });
}

wf_status wf_flow_steer_on_device(const wf_flow* flow, const wf_cell* positions, size_t count, uint8_t* headings) {
  return guard([&] {
    to_read(flow).steer(device_array<const Cell>(positions, count, "positions"),
                        device_array<Direction>(headings, count, "headings"));
  });
}

wf_status wf_flow_headings(const wf_flow* flow, const wf_vec2* positions, size_t count, wf_vec2* headings) {
  return guard([&] {
    to_read(flow).headings(array<const Vec2>(positions, count, "positions"), array<Vec2>(headings, count, "headings"));
  });
}

wf_status wf_flow_headings_on_device(const wf_flow* flow, const wf_vec2* positions, size_t count, wf_vec2* headings) {
  return guard([&] {
    to_read(flow).headings(device_array<const Vec2>(positions, count, "positions"),
                           device_array<Vec2>(headings, count, "headings"));
  });
}

wf_status wf_flow_link_at(const wf_flow* flow, const wf_cell* cells, size_t count, wf_crossing* crossings) {
  return guard([&] {
    const auto places = array<const Cell>(cells, count, "cells");
    const auto out = array<wf_crossing>(crossings, count, "crossings");
    std::ranges::transform(to_read(flow).link_at(places), out.begin(), crossing_to_c);
  });
}

wf_status wf_flow_distance_at(const wf_flow* flow, const wf_cell* cells, size_t count, uint32_t* distances) {
  return guard([&] {
    const auto places = array<const Cell>(cells, count, "cells");
    const auto out = array<Distance>(distances, count, "distances");
    std::ranges::copy(to_read(flow).distance_at(places), out.begin());
  });
}

wf_status wf_flow_distances(const wf_flow* flow, uint32_t* distances, size_t room) {
  return guard([&] { to_read(flow).distances(buffer(distances, room, to_read(flow).size().cells())); });
}

wf_status wf_flow_directions(const wf_flow* flow, uint8_t* directions, size_t room) {
  return guard([&] { to_read(flow).directions(buffer(directions, room, to_read(flow).size().cells())); });
}

wf_status wf_flow_distances_on_device(const wf_flow* flow, wf_device_grid* grid) {
  return guard([&] { WF_GIVEN(grid) = grid_to_c(to_read(flow).distances_on_device()); });
}

wf_status wf_flow_directions_on_device(const wf_flow* flow, wf_device_grid* grid) {
  return guard([&] { WF_GIVEN(grid) = grid_to_c(to_read(flow).directions_on_device()); });
}

wf_cell wf_step_of(uint8_t direction) { return to_c(step_of(direction)); }

wf_status wf_field_cache_create_with(const wf_costs* costs, size_t capacity, const wf_flow_options* options,
                                     wf_field_cache** cache) {
  return create(cache, [&] { return FieldCache(WF_GIVEN(costs).it, capacity, flow_options_of(options)); });
}

wf_status wf_field_cache_create(const wf_costs* costs, size_t capacity, wf_field_cache** cache) {
  return wf_field_cache_create_with(costs, capacity, nullptr, cache);
}

void wf_field_cache_destroy(wf_field_cache* cache) { delete cache; }

wf_status wf_field_cache_to_with(wf_field_cache* cache, wf_cell goal, const wf_field_options* options, wf_flow** flow) {
  return create(flow, [&] { return WF_GIVEN(cache).it.to(from_c(goal), field_options_of(options)); });
}

wf_status wf_field_cache_to(wf_field_cache* cache, wf_cell goal, wf_flow** flow) {
  return wf_field_cache_to_with(cache, goal, nullptr, flow);
}

wf_status wf_field_cache_to_possibly_stale(wf_field_cache* cache, wf_cell goal, const wf_field_options* options,
                                           wf_flow** flow) {
  return create(flow, [&] { return WF_GIVEN(cache).it.to_possibly_stale(from_c(goal), field_options_of(options)); });
}

wf_status wf_field_cache_refresh(wf_field_cache* cache, size_t most, size_t* stale) {
  return guard([&] {
    size_t& count = WF_GIVEN(stale);
    count = WF_GIVEN(cache).it.refresh(most);
  });
}
