// The calls that change a crowd.
#include "host/crowd/crowd_state.hpp"

namespace wf {
namespace {

using detail::CrowdState;
using kernels::AgentOrder;

/// `complete(rule)` checks and fills in what the order needs besides its kind.
template <class Complete>
void give_order(CrowdState& crowd, CrowdSimulator::Ids ids, AgentOrder order, const Complete& complete) {
  const detail::Turn turn = crowd.take_turn();
  kernels::GiveOrders rule{crowd.agents.all().data(),
                           crowd.agents.indices_of(ids, detail::AgentTable::Repeats::refused), order};
  complete(rule);
  rule.routes = crowd.routes.on_device();
  rule.path_costs = crowd.costs->costs.view();
  crowd.backend.for_each(ids.size(), rule);
  crowd.note_changes();
}

void check_one_or_each(std::size_t count, std::size_t ids, const char* what) {
  if (count == 1 || count == ids) return;
  throw Error(fmt::format("there are {} ids, but {} {}: give one for each id, or one for all", ids, count, what));
}

/// The lines of a smoothed path are filled in, so that an agent who is pushed off one finds it again.
std::vector<kernels::Waypoint> waypoints_of(const Path& path, Size map) {
  if (path.cells.empty()) throw Error("the path has no cells: a search that finds no way leaves it so");
  std::vector<kernels::Waypoint> waypoints{{checked_cell(path.cells.front(), map, "the path's cell")}};
  auto link = path.links.begin();
  for (const Cell cell : std::span{path.cells}.subspan(1)) {
    const Cell from = waypoints.back().cell;
    const int length = kernels::chebyshev(checked_cell(cell, map, "the path's cell") - from);
    detail::check_count(waypoints.size() + length, "cells along the path");
    if (link != path.links.end() && link->from == from && link->to == cell) {
      waypoints.back().takes_link = 1;
      waypoints.push_back({cell});
      ++link;
    } else {
      for (int steps = 1; steps <= length; ++steps) waypoints.push_back({kernels::cell_on_line(from, cell, steps)});
    }
  }
  if (link != path.links.end())
    throw Error(
        fmt::format("the ends of the path's link {} are not side by side in its cells", link - path.links.begin()));
  return waypoints;
}

}  // namespace

CrowdSimulator::CrowdSimulator(const CostMap& costs, const CrowdOptions& options) {
  const detail::Turn turn = detail::Access::state(costs)->terrain->take_turn();
  state_ = std::make_shared<CrowdState>(detail::Access::state(costs), options);
}

std::vector<AgentId> CrowdSimulator::add(AnySpan<const Agent> agents) {
  const detail::Turn turn = state_->take_turn();
  state_->note_changes();
  return state_->agents.add(agents);
}

void CrowdSimulator::remove(Ids ids) {
  const detail::Turn turn = state_->take_turn();
  if (ids.size() == 0) return;
  state_->note_changes();
  state_->agents.remove(ids);
}

void CrowdSimulator::update(Ids ids, AnySpan<const Agent> agents) {
  const detail::Turn turn = state_->take_turn();
  state_->note_changes();
  state_->agents.update(ids, agents);
}

void CrowdSimulator::follow(Ids ids, const FlowField& field) {
  give_order(*state_, ids, AgentOrder::field, [&](kernels::GiveOrders& rule) {
    rule.route = state_->routes.add(state_->checked_field(field, "the field"));
  });
}

void CrowdSimulator::follow(Ids ids, const Path& path) {
  give_order(*state_, ids, AgentOrder::path, [&](kernels::GiveOrders& rule) {
    rule.route = state_->routes.add(waypoints_of(path, state_->terrain().costs.size()));
  });
}

void CrowdSimulator::go_to(Ids ids, AnySpan<const Vec2> points) {
  check_one_or_each(points.size(), ids.size(), "points");
  give_order(*state_, ids, AgentOrder::point,
             [&](kernels::GiveOrders& rule) { rule.targets = state_->agents.checked_points(points); });
}

void CrowdSimulator::drive(Ids ids, AnySpan<const Vec2> velocities) {
  check_one_or_each(velocities.size(), ids.size(), "velocities");
  give_order(*state_, ids, AgentOrder::drive,
             [&](kernels::GiveOrders& rule) { rule.targets = state_->agents.checked_velocities(velocities); });
}

void CrowdSimulator::stop(Ids ids) {
  give_order(*state_, ids, AgentOrder::stop, [](kernels::GiveOrders&) {});
}

void CrowdSimulator::hold(Ids ids) {
  give_order(*state_, ids, AgentOrder::hold, [](kernels::GiveOrders&) {});
}

void CrowdSimulator::step(int steps) {
  if (steps < 0) throw Error(fmt::format("the number of steps is {}, but must be 0 or more", steps));
  const detail::Turn turn = state_->take_turn();
  for (; steps > 0; --steps) state_->step();
}

}  // namespace wf
