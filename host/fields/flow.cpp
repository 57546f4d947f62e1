#include "warfield/flow.hpp"

#include <fmt/core.h>

#include "host/fields/flow_state.hpp"
#include "kernels/tasks/fields.hpp"

namespace wf {
namespace {

using detail::Access;
using detail::FlowState;
using kernels::Transfer;

void integrate_one(FlowState& state, const CostMap& costs, const detail::FieldInput& input,
                   std::optional<FlowState::Retreat> retreat = {}) {
  const detail::Turn turn = state.terrain->take_turn();
  const std::shared_ptr<detail::CostState>& cost_state = Access::state(costs);
  state.prepare(*cost_state, input);
  state.accept(cost_state, input);
  state.retreat = std::move(retreat);
  state.seed_retreat();
  const kernels::Field field = state.field();
  state.terrain->backend().integrate({&field, 1});
  state.note_integrated();
}

detail::FieldInput input_of(const FieldRequest& request) {
  if (!request.device_goals) return {request.goals, Transfer::to_device, request.options};
  return {{request.device_goals->data(), request.device_goals->size()}, Transfer::on_device, request.options};
}

/// Runs the rule that `rule_for(cells, out)` makes, both in device memory, for cells that must be on the map.
template <class Result, class RuleFor>
std::vector<Result> ask_at(const FlowState& state, std::span<const Cell> cells, const RuleFor& rule_for) {
  detail::check_count(cells.size(), "cells");
  for (const Cell cell : cells) checked_cell(cell, state.distances.size(), "the cell");
  detail::DeviceState& device = *state.terrain->device;
  std::vector<Result> results(cells.size());
  device.compute(std::span(results), [&](Result* out) { return rule_for(device.scratch.cells(cells).data(), out); });
  return results;
}

void check_headings(std::size_t positions, std::size_t headings) {
  detail::check_count(positions, "positions");
  if (positions != headings) {
    throw Error(fmt::format("there are {} positions, but room for {} headings", positions, headings));
  }
}

}  // namespace

std::string to_string(FieldStatus status) {
  constexpr const char* kNames[] = {"ok", "too_far", "stopped"};
  return kNames[static_cast<int>(status)];
}

FlowField::FlowField(const Terrain& terrain, const FlowOptions& options) {
  const detail::Turn turn = Access::state(terrain)->take_turn();
  state_ = std::make_shared<FlowState>(FlowState{Access::state(terrain)});
  state_->any_angle = options.any_angle;
}

Size FlowField::size() const { return state_->distances.size(); }
bool FlowField::any_angle() const { return state_->any_angle; }

void FlowField::integrate(const CostMap& costs, Cell goal) {
  const Goal only{goal};
  integrate(costs, std::span(&only, 1));
}
void FlowField::integrate(const CostMap& costs, std::span<const Goal> goals) { integrate_one(*state_, costs, {goals}); }
void FlowField::integrate(const CostMap& costs, DeviceSpan<const Goal> goals) {
  integrate_one(*state_, costs, {{goals.data(), goals.size()}, Transfer::on_device});
}
void FlowField::integrate(const CostMap& costs, std::span<const Goal> goals, const FieldOptions& options) {
  integrate_one(*state_, costs, {goals, Transfer::to_device, options});
}

void FlowField::orient() {
  const detail::Turn turn = state_->terrain->take_turn();
  if (state_->oriented_yet) return;
  if (stale()) {
    throw Error("the costs were blended anew after the distances were found: integrate again before orient");
  }
  state_->orient();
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

void FlowField::solve(const CostMap& costs, Cell goal, const FieldOptions& options) {
  const Goal only{goal};
  solve(costs, std::span(&only, 1), options);
}
void FlowField::solve(const CostMap& costs, std::span<const Goal> goals, const FieldOptions& options) {
  const detail::Turn turn = state_->terrain->take_turn();
  integrate(costs, goals, options);
  orient();
}

void FlowField::solve_retreat(const CostMap& costs, const Layer& threat, Influence bearable) {
  const detail::Turn turn = state_->terrain->take_turn();
  layer_on(*state_->terrain, threat, "the threat");
  integrate_one(*state_, costs, {}, FlowState::Retreat{Access::state(threat), bearable});
  orient();
}

bool FlowField::stale() const {
  const detail::Turn turn = state_->terrain->take_turn();
  return state_->stale();
}

void solve_fields(std::span<const FieldRequest> requests) {
  if (requests.empty()) return;
  const auto state_of = [&](std::size_t index) -> FlowState& { return *Access::state(requests[index].field.get()); };
  const detail::TerrainState& terrain = *state_of(0).terrain;
  const detail::Turn turn = terrain.take_turn();
  for (std::size_t i = 0; i < requests.size(); ++i) {
    detail::check_in_batch(i, state_of);
    if (requests[i].device_goals && !requests[i].goals.empty())
      throw Error(fmt::format("field {} has both goals and device_goals, but takes one of the two", i));
    state_of(i).prepare(*Access::state(requests[i].costs.get()), input_of(requests[i]));
  }

  std::vector<kernels::Field>& batch = terrain.device->scratch.fields;
  batch.clear();
  for (std::size_t i = 0; i < requests.size(); ++i) {
    state_of(i).accept(Access::state(requests[i].costs.get()), input_of(requests[i]));
    batch.push_back(state_of(i).field());
  }
  terrain.backend().solve(batch);
  for (std::size_t i = 0; i < requests.size(); ++i) {
    state_of(i).note_integrated();
    state_of(i).oriented_yet = true;
  }
}

void FlowField::steer(DeviceSpan<const Cell> positions, DeviceSpan<Direction> headings) const {
  const detail::Turn turn = state_->terrain->take_turn();
  check_headings(positions.size(), headings.size());
  kernels::Backend& backend = state_->terrain->backend();
  const kernels::Steer plain{state_->oriented().view(), positions.data(), headings.data()};
  if (!state_->leave_walls) return backend.for_each(positions.size(), plain);
  backend.for_each(positions.size(), kernels::SteerOutOfWalls{state_->field(), positions.data(), headings.data()});
}

void FlowField::steer(std::span<const Cell> positions, std::span<Direction> headings) const {
  const detail::Turn turn = state_->terrain->take_turn();
  check_headings(positions.size(), headings.size());
  detail::DeviceScratch& scratch = state_->terrain->device->scratch;
  scratch.readback(headings, [&](Direction* out) {
    steer(DeviceSpan(scratch.cells(positions).data(), positions.size()), DeviceSpan(out, headings.size()));
  });
}

void FlowField::headings(DeviceSpan<const Vec2> positions, DeviceSpan<Vec2> out) const {
  const detail::Turn turn = state_->terrain->take_turn();
  check_headings(positions.size(), out.size());
  std::ignore = state_->oriented();
  state_->terrain->backend().for_each(
      positions.size(), kernels::FindHeadings{state_->field(), state_->leave_walls, positions.data(), out.data()});
}

void FlowField::headings(std::span<const Vec2> positions, std::span<Vec2> out) const {
  const detail::Turn turn = state_->terrain->take_turn();
  check_headings(positions.size(), out.size());
  detail::DeviceScratch& scratch = state_->terrain->device->scratch;
  scratch.readback(out, [&](Vec2* staged) {
    headings(DeviceSpan(scratch.positions(positions).data(), positions.size()), DeviceSpan(staged, out.size()));
  });
}

std::vector<Distance> FlowField::distance_at(std::span<const Cell> cells) const {
  const detail::Turn turn = state_->terrain->take_turn();
  return ask_at<Distance>(*state_, cells, [&](const Cell* staged, Distance* out) {
    return kernels::GatherDistances{state_->distances.view(), staged, out};
  });
}

std::vector<Crossing> FlowField::link_at(std::span<const Cell> cells) const {
  const detail::Turn turn = state_->terrain->take_turn();
  std::ignore = state_->oriented();
  return ask_at<Crossing>(*state_, cells, [&](const Cell* staged, Crossing* out) {
    return kernels::FindCrossings{state_->field(), staged, out};
  });
}

bool FlowField::goals_blocked() const {
  const detail::Turn turn = state_->terrain->take_turn();
  if (!state_->has_input) return false;
  const std::size_t own = state_->goals.size() - (state_->planned ? state_->plan.stand_ins().size() : 0);
  return own > 0 && reduce(state_->terrain->backend(), own, kernels::CountOpenGoals{{}, state_->field()}).sum == 0;
}

FieldSummary FlowField::summary() const {
  const detail::Turn turn = state_->terrain->take_turn();
  kernels::Backend& backend = state_->terrain->backend();
  const kernels::Field field = state_->field();
  const auto counts = reduce(backend, size().cells(), kernels::SummarizeField{field.costs, field.distances});
  const std::size_t arcs = field.links.by_start.size();
  const bool cut_off =
      counts.cut_off > 0 || (arcs > 0 && reduce(backend, arcs, kernels::CountCutOffArcs{{}, field}).sum > 0);
  return {!cut_off              ? FieldStatus::ok
          : field.until.empty() ? FieldStatus::too_far
                                : FieldStatus::stopped,
          counts.reached};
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
