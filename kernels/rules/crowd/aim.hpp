// The first pass of a step: where each agent wants to go. Aiming twice in one cell changes nothing more than aiming
// once, so an agent aims only when its cell or the world has changed.
#pragma once

#include "kernels/rules/crowd/avoidance.hpp"
#include "kernels/rules/crowd/crowd_view.hpp"
#include "kernels/rules/headings.hpp"
#include "kernels/rules/sight.hpp"

namespace wf::kernels {

/// Aims an agent, and counts it in its bin.
struct AimAgents {
  CrowdView crowd;
  View<const Cost> path_costs;  ///< Widened for the crowd's mover.
  bool world_changed;
  bool areas_cleared;

  WARFIELD_RULE void operator()(std::uint32_t index) const {
    AgentState& agent = crowd.agents[index];
    if (agent.removed()) return;
    if (world_changed || agent.has(AgentState::in_new_cell)) enter_cell(agent);
    if (agent.under_way() && agent.order != AgentOrder::field) head_for_target(agent);

    const bool settled = agent.status == AgentStatus::arrived && agent.group != kNoGroup;
    if (settled && (areas_cleared || !agent.has(AgentState::counted)))
      atomic_add(crowd.settled_area(agent), std::int64_t{agent.radius} * agent.radius);
    agent.set(AgentState::counted, settled);
    crowd.bins.count(index, agent);
  }

 private:
  static constexpr int kLookAhead = 3;  ///< An agent heads for a waypoint that is more cells away than this, if it can.
  static constexpr int kLookBack = 16;  ///< One that is pushed out of sight of its waypoint tries so many before it.

  WARFIELD_RULE void enter_cell(AgentState& agent) const {
    agent.set(AgentState::in_new_cell, false);
    leave_wall(agent);
    if (agent.order == AgentOrder::field) follow_field(agent, crowd.routes[agent.route]);
    if (agent.order == AgentOrder::path && agent.under_way()) follow_path(agent, crowd.routes[agent.route]);
    agent.set(AgentState::near_wall,
              !agent.has(AgentState::flying) && crowd.walls.near(cell_of(agent.position), reach_for_walls(agent)));
  }

  WARFIELD_RULE void leave_wall(AgentState& agent) const {
    if (agent.has(AgentState::flying) || !crowd.walls.at(cell_of(agent.position))) return;
    agent.position = crowd.walls.outside(agent.position, agent.radius << kCoarseShift);
  }

  WARFIELD_RULE Cell cell_on(const Route& route, const AgentState& agent) const {
    return cell_of(crowd.walls.onto_map(agent.position - route.offset()));
  }

  /// It keeps its place within the cell, so that a stream does not come out on one point. It aims again next step.
  WARFIELD_RULE void take_link(AgentState& agent, Cell from, Cell to) const {
    agent.position = crowd.walls.onto_map(agent.position + (centre_of(to) - centre_of(from)));
    leave_wall(agent);
    agent.set(AgentState::in_new_cell, true);
  }

  WARFIELD_RULE void follow_field(AgentState& agent, const Route& route) const {
    const Field& field = route.field;
    agent.set(AgentState::half_cells, route.unit_size % 2 == 0);
    if (agent.group != route.group) agent.become(AgentStatus::moving);
    agent.group = route.group;
    if (agent.status == AgentStatus::arrived && agent.group != kNoGroup) return;

    Cell at = cell_on(route, agent);
    // A disc can stand closer to a wall than its mover's square can. It then joins the field at the closest cell.
    const Cell detour = field.costs[at] == kWall ? way_out(field, at, 2 * route.unit_size) : Cell{};
    at = at + detour;
    const Direction direction = field.directions[at];
    if (direction == kNoDirection || (direction == kArrived && detour == Cell{})) {
      const AgentStatus status = direction == kArrived ? AgentStatus::arrived : AgentStatus::stranded;
      if (agent.status != status) agent.become(status);
      return;
    }

    if (!agent.under_way()) agent.become(AgentStatus::moving);
    const Distance cells_left = field.distances[at] / (max<Distance>(field.costs[at], 1) * kStraight);
    agent.remaining = static_cast<int>(min<Distance>(cells_left, kFarFromGoal / kOneCell)) * kOneCell;
    if (detour != Cell{}) {
      const Fixed2 onward = cell_heading(field, at);
      return agent.head(unit_vector(unit_vector({detour.x, detour.y}) + Fixed2{onward.x / 2, onward.y / 2}));
    }
    if (direction == kTakeLink) {
      // A stale field may have lost the link. The agent then waits there.
      const Arc* arc = field.links.first_within(field.distances, at, field.distances[at]);
      if (arc != nullptr) take_link(agent, at, arc->to);
      at = cell_on(route, agent);
    }
    agent.head(cell_heading(field, at));
  }

  WARFIELD_RULE void follow_path(AgentState& agent, const Route& route) const {
    const Cell at = cell_on(route, agent);
    const Waypoint* waypoints = route.waypoints.data();
    const auto sees = [&](int index) {
      return agent.has(AgentState::flying) || in_sight(path_costs, at, waypoints[index].cell);
    };

    int next = agent.target.x;
    for (int back = next; back >= max(next - kLookBack, 0); --back) {
      if (back != next && waypoints[back].takes_link != 0) break;
      if (!sees(back)) continue;
      next = back;
      break;
    }
    for (; next + 1 < static_cast<int>(route.waypoints.size()); ++next) {
      const Cell cell = waypoints[next].cell;
      if (waypoints[next].takes_link != 0) {
        if (cell == at) take_link(agent, at, waypoints[++next].cell);
        break;
      }
      if (cell != at && (chebyshev(cell - at) > kLookAhead || !sees(next + 1))) break;
    }
    agent.target.x = next;
  }

  WARFIELD_RULE void head_for_target(AgentState& agent) const {
    if (agent.order == AgentOrder::drive) return agent.head(unit_vector(agent.target));
    Fixed2 point = agent.target;
    int waypoints_left = 0;
    if (agent.order == AgentOrder::path) {
      const Route& route = crowd.routes[agent.route];
      point = centre_of(route.waypoints[agent.target.x].cell) + route.offset();
      waypoints_left = min(static_cast<int>(route.waypoints.size()) - 1 - agent.target.x, kMaxSide / 4);
    }
    agent.remaining = min(length_of(point - agent.position) + waypoints_left * kOneCell, kFarFromGoal);
    if (agent.remaining <= (agent.radius << kCoarseShift) / 8) {
      agent.velocity = {};
      return agent.become(AgentStatus::arrived);
    }
    agent.head(unit_vector(point - agent.position));
  }
};

}  // namespace wf::kernels
