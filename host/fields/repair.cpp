// Decides for each stale field whether to repair it or to solve it afresh, and what a repair must look at.
#include <algorithm>
#include <iterator>

#include "host/fields/flow_state.hpp"
#include "kernels/tasks/fields.hpp"

namespace wf {
namespace {

using detail::FlowState;

/// Lists the changed squares in the state, and returns whether a repair is likely to beat a fresh solve.
bool find_changes(FlowState& state, std::uint64_t solved_version) {
  if (solved_version == 0 || !state.oriented_yet || state.retreat || state.until.size() > 0) return false;
  const kernels::SquareSet changed =
      detail::Changes::since(solved_version, std::array{&std::as_const(state.costs->changes)}, state.changed_squares);
  return !changed.whole &&
         changed.squares.size() <= std::max<std::size_t>(kernels::squares_of(state.distances.size()).cells() / 8, 25);
}

/// Gives a field with `nearest` the stand-ins and the links that suit the present walls. The distances that relied on
/// the old ones must be looked at too.
void plan_again(FlowState& state, bool plan_is_whole) {
  const std::shared_ptr<const detail::Regions> regions = state.costs->snapshot()->regions();
  if (plan_is_whole && regions == state.plan.regions()) return;
  const std::vector<Goal> old_goals(state.plan.stand_ins().begin(), state.plan.stand_ins().end());
  const std::shared_ptr<const detail::LinkTable> old_links = table_of(state.links);
  state.plan.set_regions(regions, table_of(state.costs->links()));
  state.follow_plan(state.costs->links());

  const auto look_at = [&](Cell at) {
    state.changed_squares.push_back({at.x / kernels::kSquare, at.y / kernels::kSquare});
  };
  std::vector<Cell> dropped;
  for (const Goal& goal : old_goals) {
    if (!std::ranges::binary_search(state.plan.stand_ins(), goal.cell, kernels::reads_before, &Goal::cell))
      dropped.push_back(goal.cell);
  }
  std::ranges::for_each(dropped, look_at);
  const Cell* staged = state.terrain->device->scratch.cells(dropped).data();
  state.terrain->backend().for_each(dropped.size(), kernels::UnmarkGoals{state.directions.view(), staged});
  if (old_links == state.plan.links()) return;
  for (const kernels::Arc& arc : links_of(old_links).by_start) {
    if (!std::ranges::binary_search(links_of(state.plan.links()).by_start, arc, detail::LinkTable::starts_before))
      look_at(arc.from);
  }
}

}  // namespace

void repair_fields(std::span<const std::reference_wrapper<FlowField>> fields) {
  if (fields.empty()) return;
  const auto state_of = [&](std::size_t index) -> FlowState& { return *detail::Access::state(fields[index].get()); };
  detail::TerrainState& terrain = *state_of(0).terrain;
  const detail::Turn turn = terrain.take_turn();
  for (std::size_t i = 0; i < fields.size(); ++i) {
    detail::check_in_batch(i, state_of);
    if (!state_of(i).has_input) throw Error("a field that has not been solved cannot be repaired");
  }

  std::vector<kernels::Field>& afresh = terrain.device->scratch.fields;
  std::vector<kernels::FieldRepair>& repairs = terrain.device->scratch.repairs;
  afresh.clear();
  repairs.clear();
  for (std::size_t i = 0; i < fields.size(); ++i) {
    FlowState& state = state_of(i);
    if (!state.stale()) continue;
    const std::uint64_t solved_version = std::exchange(state.costs_version, 0);
    const bool repairable = find_changes(state, solved_version);
    if (state.planned && state.plan.wants_regions()) {
      plan_again(state, solved_version != 0);
    } else {
      state.links = state.costs->links();
    }
    if (repairable) {
      repairs.push_back({state.field(), state.changed_squares});
    } else {
      state.oriented_yet = false;
      state.seed_retreat();
      afresh.push_back(state.field());
    }
  }
  terrain.backend().repair(repairs);
  terrain.backend().integrate(afresh);
  for (std::size_t i = 0; i < fields.size(); ++i) {
    if (!state_of(i).oriented_yet) state_of(i).orient();
    state_of(i).note_integrated();
  }
}

void FlowField::repair() { repair_fields(std::array{std::ref(*this)}); }

}  // namespace wf
