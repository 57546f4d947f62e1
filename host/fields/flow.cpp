#include "warfield/flow.hpp"

#include <fmt/core.h>

#include "host/fields/cost_state.hpp"
#include "kernels/tasks/fields.hpp"
#include "warfield/error.hpp"

namespace wf {

struct detail::FlowState {
  std::shared_ptr<TerrainState> terrain;
  Plane<Distance> distances{terrain->backend(), terrain->costs.size(), 0xFF};
  Plane<Direction> directions{terrain->backend(), terrain->costs.size(), kNoDirection};
  Buffer<Goal> goals{terrain->backend()};
  std::shared_ptr<const CostState> costs{};  ///< What the distances were found on.
  std::uint64_t costs_version = 0;
  bool oriented_yet = true;

  /// Stores the costs and the goals, which have been checked.
  void set_inputs(const CostMap& cost_map, std::span<const Goal> new_goals, kernels::Transfer transfer) {
    costs = Access::state(cost_map);
    costs_version = 0;
    oriented_yet = false;
    goals.assign(new_goals, transfer);
  }
  /// The field is stale until this is called.
  void note_integrated() { costs_version = costs->version(); }

  [[nodiscard]] kernels::Field field() const {
    return {costs->costs.view(), goals.span(), distances.view(), directions.view()};
  }

  [[nodiscard]] const Plane<Direction>& oriented() const {
    if (!oriented_yet)
      throw Error("the field has distances but no directions: call orient after integrate, or call solve");
    return directions;
  }
};

namespace {

using detail::Access;
using detail::FlowState;
using kernels::Transfer;

void check_input(const FlowState& state, const CostMap& costs, std::span<const Goal> goals, Transfer transfer) {
  if (Access::state(costs)->terrain != state.terrain) throw Error("the costs are on another terrain than the field");
  detail::check_count(goals.size(), "goals");
  const detail::DeviceState& device = *state.terrain->device;
  kernels::Backend& holder = transfer == Transfer::to_device ? device.host() : device.backend();
  const Size map = state.distances.size();
  const std::uint32_t fault = reduce(holder, goals.size(), kernels::CheckGoals{goals.data(), map}).first_fault;
  if (fault == kernels::kNoFault) return;
  const Goal goal = detail::fetch(holder, &goals[fault]);
  checked_cell(goal.cell, map, "the goal");
  throw Error(fmt::format("the goal ({}, {}) starts at {}, but the greatest distance is {}", goal.cell.x, goal.cell.y,
                          goal.start, kMaxDistance));
}

void integrate_one(FlowState& state, const CostMap& costs, std::span<const Goal> goals, Transfer transfer) {
  const detail::Turn turn = state.terrain->take_turn();
  check_input(state, costs, goals, transfer);
  state.set_inputs(costs, goals, transfer);
  const kernels::Field field = state.field();
  state.terrain->backend().integrate({&field, 1});
  state.note_integrated();
}

std::span<const Goal> goals_of(const FieldRequest& request) {
  return request.device_goals ? std::span(request.device_goals->data(), request.device_goals->size()) : request.goals;
}

Transfer transfer_of(const FieldRequest& request) {
  return request.device_goals ? Transfer::on_device : Transfer::to_device;
}

void check_headings(std::size_t positions, std::size_t headings) {
  detail::check_count(positions, "positions");
  if (positions != headings) {
    throw Error(fmt::format("there are {} positions, but room for {} headings", positions, headings));
  }
}

}  // namespace

std::string to_string(FieldStatus status) { return status == FieldStatus::ok ? "ok" : "too_far"; }

FlowField::FlowField(const Terrain& terrain) {
  const detail::Turn turn = Access::state(terrain)->take_turn();
  state_ = std::make_shared<FlowState>(FlowState{Access::state(terrain)});
}

Size FlowField::size() const { return state_->distances.size(); }

void FlowField::integrate(const CostMap& costs, Cell goal) {
  const Goal only{goal};
  integrate(costs, std::span(&only, 1));
}
void FlowField::integrate(const CostMap& costs, std::span<const Goal> goals) {
  integrate_one(*state_, costs, goals, Transfer::to_device);
}
void FlowField::integrate(const CostMap& costs, DeviceSpan<const Goal> goals) {
  integrate_one(*state_, costs, {goals.data(), goals.size()}, Transfer::on_device);
}

void FlowField::orient() {
  const detail::Turn turn = state_->terrain->take_turn();
  if (state_->oriented_yet) return;
  if (stale()) {
    throw Error("the costs were blended anew after the distances were found: integrate again before orient");
  }
  state_->terrain->backend().orient(state_->field());
  state_->oriented_yet = true;
}

void FlowField::solve(const CostMap& costs, Cell goal) {
  const detail::Turn turn = state_->terrain->take_turn();
  integrate(costs, goal);
  orient();
}
void FlowField::solve(const CostMap& costs, std::span<const Goal> goals) {
  const detail::Turn turn = state_->terrain->take_turn();
  integrate(costs, goals);
  orient();
}
void FlowField::solve(const CostMap& costs, DeviceSpan<const Goal> goals) {
  const detail::Turn turn = state_->terrain->take_turn();
  integrate(costs, goals);
  orient();
}

void FlowField::solve_retreat(const CostMap& costs, const Layer& threat, Influence bearable) {
  const detail::Turn turn = state_->terrain->take_turn();
  const detail::TerrainState& terrain = *state_->terrain;
  check_input(*state_, costs, {}, Transfer::to_device);
  const kernels::FactionLayers sides{1, {layer_on(terrain, threat, "the threat").values.view().data}};
  state_->set_inputs(costs, {}, Transfer::to_device);
  kernels::Field field = state_->field();
  field.seeded = true;
  terrain.backend().for_each(kernels::RowRuns::grid(size()).cells(),
                             kernels::SeedSafeGround{field.costs, field.distances, sides, -1, bearable});
  terrain.backend().integrate({&field, 1});
  state_->note_integrated();
  orient();
}

bool FlowField::stale() const {
  const detail::Turn turn = state_->terrain->take_turn();
  return !state_->costs || state_->costs->version() != state_->costs_version;
}

void solve_fields(std::span<const FieldRequest> requests) {
  if (requests.empty()) return;
  const auto state_of = [&](std::size_t index) -> FlowState& { return *Access::state(requests[index].field.get()); };
  const detail::TerrainState& terrain = *state_of(0).terrain;
  const detail::Turn turn = terrain.take_turn();
  for (std::size_t i = 0; i < requests.size(); ++i) {
    if (state_of(i).terrain.get() != &terrain)
      throw Error(fmt::format("field {} is on another terrain than field 0", i));
    for (std::size_t earlier = 0; earlier < i; ++earlier) {
      if (&state_of(earlier) == &state_of(i)) throw Error(fmt::format("field {} is field {} again", i, earlier));
    }
    if (requests[i].device_goals && !requests[i].goals.empty())
      throw Error(fmt::format("field {} has both goals and device_goals, but takes one of the two", i));
    check_input(state_of(i), requests[i].costs, goals_of(requests[i]), transfer_of(requests[i]));
  }

  std::vector<kernels::Field>& batch = terrain.device->scratch.fields;
  batch.clear();
  for (std::size_t i = 0; i < requests.size(); ++i) {
    state_of(i).set_inputs(requests[i].costs, goals_of(requests[i]), transfer_of(requests[i]));
    batch.push_back(state_of(i).field());
  }
  terrain.backend().integrate(batch);
  for (std::size_t i = 0; i < requests.size(); ++i) {
    state_of(i).note_integrated();
    requests[i].field.get().orient();
  }
}

void FlowField::steer(DeviceSpan<const Cell> positions, DeviceSpan<Direction> headings) const {
  const detail::Turn turn = state_->terrain->take_turn();
  check_headings(positions.size(), headings.size());
  state_->terrain->backend().for_each(positions.size(),
                                      kernels::Steer{state_->oriented().view(), positions.data(), headings.data()});
}

void FlowField::steer(std::span<const Cell> positions, std::span<Direction> headings) const {
  const detail::Turn turn = state_->terrain->take_turn();
  check_headings(positions.size(), headings.size());
  detail::DeviceState& device = *state_->terrain->device;
  device.compute(headings, [&](Direction* out) {
    return kernels::Steer{state_->oriented().view(), device.scratch.cells(positions).data(), out};
  });
}

FieldSummary FlowField::summary() const {
  const detail::Turn turn = state_->terrain->take_turn();
  const detail::TerrainState& terrain = *state_->terrain;
  const auto counts = reduce(terrain.backend(), size().cells(),
                             kernels::SummarizeField{terrain.costs.view(), state_->distances.view()});
  return {counts.cut_off == 0 ? FieldStatus::ok : FieldStatus::too_far, counts.reached};
}

Grid<Distance> FlowField::distances() const {
  const detail::Turn turn = state_->terrain->take_turn();
  return state_->distances.read();
}
void FlowField::distances(Grid<Distance>& out) const {
  const detail::Turn turn = state_->terrain->take_turn();
  state_->distances.read(out);
}
void FlowField::distances(std::span<Distance> out) const {
  const detail::Turn turn = state_->terrain->take_turn();
  detail::read_into(state_->distances, out);
}
Grid<Direction> FlowField::directions() const {
  const detail::Turn turn = state_->terrain->take_turn();
  return state_->oriented().read();
}
void FlowField::directions(Grid<Direction>& out) const {
  const detail::Turn turn = state_->terrain->take_turn();
  state_->oriented().read(out);
}
void FlowField::directions(std::span<Direction> out) const {
  const detail::Turn turn = state_->terrain->take_turn();
  detail::read_into(state_->oriented(), out);
}
DeviceGrid<Distance> FlowField::distances_on_device() const { return detail::on_device(state_->distances); }
DeviceGrid<Direction> FlowField::directions_on_device() const {
  const detail::Turn turn = state_->terrain->take_turn();
  return detail::on_device(state_->oriented());
}

}  // namespace wf
