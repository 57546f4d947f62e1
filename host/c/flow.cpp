#include "host/c/boundary.hpp"

using namespace wf;
using namespace wf::c;

struct wf_flow {
  std::variant<FlowField, std::shared_ptr<const FlowField>> it;
};
struct wf_field_cache {
  FieldCache it;
};

namespace {

static_assert(WF_WALL == kWall && WF_CELL_DISTANCE == kCellDistance && WF_NO_DISTANCE == kNoDistance &&
              WF_ARRIVED == kArrived && WF_NO_DIRECTION == kNoDirection);

const FlowField& to_read(const wf_flow* flow) {
  const auto* own = std::get_if<FlowField>(&WF_GIVEN(flow).it);
  return own != nullptr ? *own : *std::get<1>(flow->it);
}

FlowField& to_solve(wf_flow* flow) {
  auto* own = std::get_if<FlowField>(&WF_GIVEN(flow).it);
  if (own == nullptr) throw Error("the field is a cache's, and only the cache solves it");
  return *own;
}

enum class GoalsLie { on_host, on_device };

wf_status solve_batch(const wf_field_request* requests, size_t count, GoalsLie where) {
  return guard([&] {
    std::vector<FieldRequest> batch;
    for (const wf_field_request& request : array<const wf_field_request>(requests, count, "requests")) {
      batch.push_back({to_solve(request.flow), WF_GIVEN(request.costs).it, {}});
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

wf_status wf_flow_create(const wf_terrain* terrain, wf_flow** flow) {
  return create(flow, [&] { return FlowField(WF_GIVEN(terrain).it); });
}

void wf_flow_destroy(wf_flow* flow) { delete flow; }

wf_status wf_flow_solve(wf_flow* flow, const wf_costs* costs, const wf_goal* goals, size_t count) {
  return guard([&] { to_solve(flow).solve(WF_GIVEN(costs).it, array<const Goal>(goals, count, "goals")); });
}

wf_status wf_flow_solve_on_device(wf_flow* flow, const wf_costs* costs, const wf_goal* goals, size_t count) {
  return guard([&] { to_solve(flow).solve(WF_GIVEN(costs).it, device_array<const Goal>(goals, count, "goals")); });
}

wf_status wf_solve_fields(const wf_field_request* requests, size_t count) {
  return solve_batch(requests, count, GoalsLie::on_host);
}

wf_status wf_solve_fields_on_device(const wf_field_request* requests, size_t count) {
  return solve_batch(requests, count, GoalsLie::on_device);
}

wf_status wf_flow_solve_retreat(wf_flow* flow, const wf_costs* costs, const wf_layer* threat, int32_t bearable) {
  return guard([&] { to_solve(flow).solve_retreat(WF_GIVEN(costs).it, layer_of(WF_GIVEN(threat)), bearable); });
}

wf_status wf_flow_stale(const wf_flow* flow, bool* stale) {
  return guard([&] { WF_GIVEN(stale) = to_read(flow).stale(); });
}

wf_status wf_flow_summary(const wf_flow* flow, size_t* reached, bool* too_far) {
  return guard([&] {
    const FieldSummary summary = to_read(flow).summary();
    WF_GIVEN(reached) = summary.reached;
    WF_GIVEN(too_far) = summary.status == FieldStatus::too_far;
  });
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

wf_status wf_field_cache_create(const wf_costs* costs, size_t capacity, wf_field_cache** cache) {
  return create(cache, [&] { return FieldCache(WF_GIVEN(costs).it, capacity); });
}

void wf_field_cache_destroy(wf_field_cache* cache) { delete cache; }

wf_status wf_field_cache_to(wf_field_cache* cache, wf_cell goal, wf_flow** flow) {
  return create(flow, [&] { return WF_GIVEN(cache).it.to(from_c(goal)); });
}
