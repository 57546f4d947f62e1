#include "host/fields/flow_state.hpp"

#include <array>

#include "kernels/tasks/fields.hpp"

namespace wf::detail {

void check_field_input(const CostState& costs, const FieldInput& input) {
  check_count(input.goals.size(), "goals");
  const DeviceState& device = *costs.terrain->device;
  const bool on_device = input.transfer == kernels::Transfer::on_device;
  if (on_device && widens_goals(input.options))
    throw Error("goals in device memory take no footprint, within or nearest");
  kernels::Backend& holder = on_device ? device.backend() : device.host();
  const Size map = costs.costs.size();
  const std::uint32_t fault =
      reduce(holder, input.goals.size(), kernels::CheckGoals{input.goals.data(), map}).first_fault;
  if (fault == kernels::kNoFault) return check_field_options(input.options, input.goals, map);
  const Goal goal = fetch(holder, &input.goals[fault]);
  checked_cell(goal.cell, map, "the goal");
  throw Error(fmt::format("the goal ({}, {}) starts at {}, but the greatest distance is {}", goal.cell.x, goal.cell.y,
                          goal.start, kMaxDistance));
}

void check_flow_options(const CostState& costs, const FlowOptions& options) {
  if (options.any_angle && !costs.diagonals())
    throw Error("the mover has 4 neighbours, but an any-angle field needs one with 8");
}

void FlowState::prepare(CostState& new_costs, const FieldInput& input) {
  if (new_costs.terrain != terrain) throw Error("the costs are on another terrain than the field");
  check_flow_options(new_costs, {any_angle});
  check_field_input(new_costs, input);
  if (!widens_goals(input.options)) return;
  next_plan.set_goals(input.goals, input.options, new_costs.mover.unit_size, distances.size());
  if (next_plan.wants_regions()) next_plan.set_regions(new_costs.snapshot()->regions(), table_of(new_costs.links()));
}

namespace {

void start_over(FlowState& state, std::shared_ptr<CostState> costs, const FieldOptions& options) {
  state.costs = std::move(costs);
  state.costs_version = 0;
  state.oriented_yet = state.has_input = state.planned = false;
  state.retreat.reset();
  state.margin = options.margin;
  state.leave_walls = options.leave_walls;
  state.until.assign(options.until);
}

}  // namespace

void FlowState::accept(std::shared_ptr<CostState> new_costs, const FieldInput& input) {
  std::shared_ptr<const DeviceLinks> mover_links = new_costs->links();
  if (widens_goals(input.options)) return accept_plan(std::move(new_costs), input.options, std::move(mover_links));
  start_over(*this, std::move(new_costs), input.options);
  goals.assign(input.goals, input.transfer);
  links = std::move(mover_links);
  has_input = true;
}

void FlowState::accept_plan(std::shared_ptr<CostState> new_costs, const FieldOptions& options,
                            std::shared_ptr<const DeviceLinks> mover_links) {
  start_over(*this, std::move(new_costs), options);
  std::swap(plan, next_plan);
  follow_plan(std::move(mover_links));
  planned = has_input = true;
}

void FlowState::follow_plan(std::shared_ptr<const DeviceLinks> mover_links) {
  goals.assign(plan.goals());
  const bool all_links = !plan.wants_regions() || plan.links() == table_of(mover_links);
  links = all_links ? std::move(mover_links) : to_device(terrain->backend(), plan.links());
}

void FlowState::seed_retreat() {
  if (!retreat) return;
  const kernels::FactionLayers sides{1, {retreat->threat->values.view().data}};
  terrain->backend().for_each(
      kernels::RowRuns::grid(distances.size()).cells(),
      kernels::SeedSafeGround{costs->costs.view(), distances.view(), sides, -1, retreat->bearable});
}

void FlowState::orient() {
  terrain->backend().orient(std::array{field()});
  oriented_yet = true;
}

kernels::Field FlowState::field() const {
  return {costs ? costs->costs.view() : terrain->costs.view(),
          goals.span(),
          distances.view(),
          directions.view(),
          retreat.has_value(),
          !costs || costs->diagonals(),
          links ? links->view : kernels::Links{},
          until.span(),
          margin,
          any_angle};
}

const Plane<Direction>& FlowState::oriented() const {
  if (oriented_yet) return directions;
  throw Error("the field has distances but no directions: call orient after integrate, or call solve");
}

}  // namespace wf::detail
