// The first pass of a step: where each agent wants to go. Aiming twice in one cell changes nothing more than aiming
// once, so an agent aims only when its cell or the world has changed.
#pragma once

#include "kernels/rules/crowd/crowd_view.hpp"
#include "kernels/rules/crowd/outlook.hpp"
#include "kernels/rules/headings.hpp"
#include "kernels/rules/sight.hpp"

namespace wf::kernels {

/// Aims an agent, and counts it in its bin.
struct AimAgents {
  CrowdView crowd;
  View<const Cost> path_costs;  ///< Widened for the crowd's mover.
  bool world_changed;

  WARFIELD_RULE void operator()(std::uint32_t index) const {
    AgentState& agent = crowd.agents[index];
    if (agent.removed()) return;
    if (world_changed || agent.has(AgentState::in_new_cell)) enter_cell(agent);
    if (agent.status == AgentStatus::arrived && agent.flags >= AgentState::kOneReturn) return_to_point(agent);
    if (agent.under_way() && agent.order != AgentOrder::field) head_for_target(agent);

    crowd.bins.count(index, agent);
  }

 private:
  static constexpr int kNearGoalInRadii = 4;
  static constexpr int kLookAhead = 5;  ///< An agent heads for a waypoint that is more cells away than this, if it can.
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
    // These set agents on different fields apart in a hash.
    agent.target = {static_cast<int>(field.distances[at]), 2 * route.unit_size + (field.any_angle ? 1 : 0)};
    const Direction direction = field.directions[at];
    if (direction == kNoDirection || (direction == kArrived && detour == Cell{})) {
      const AgentStatus status = direction == kArrived ? AgentStatus::arrived : AgentStatus::stranded;
      if (agent.status != status) agent.become(status);
      return;
    }

    // On a retreat, one who is jostled just out of safety stays there, or its return would jostle the next.
    if (agent.status == AgentStatus::arrived && length_to_goal(field, at, agent) <= kOneCell) return;
    if (!agent.under_way()) agent.become(AgentStatus::moving);
    if (detour != Cell{}) {
      const Fixed2 onward = cell_heading(field, at);
      agent.head(unit_vector(unit_vector({detour.x, detour.y}) + Fixed2{onward.x / 2, onward.y / 2}));
      return pace(agent, length_to_goal(field, at, agent) + kOneCell, kOneCell / 2);
    }
    if (direction == kTakeLink) {
      // A stale field may have lost the link. The agent then waits there.
      const Arc* arc = field.links.first_within(field.distances, at, field.distances[at]);
      if (arc != nullptr) take_link(agent, at, arc->to);
      at = cell_on(route, agent);
    }
    agent.head(cell_heading(field, at));
    pace(agent, length_to_goal(field, at, agent), straight_run(field, at, agent));
  }

  /// About how far the goal is, if that is near enough for the agent to brake or to settle.
  WARFIELD_RULE static int length_to_goal(const Field& field, Cell at, const AgentState& agent) {
    constexpr int kFar = 1 << 30;
    constexpr int kLongestWalk = 256;
    const int steps_to_stop = agent.acceleration == 0 ? 2 : min(agent.speed / agent.acceleration + 1, 1 << 10);
    const int range = max(agent.speed * steps_to_stop, kNearGoalInRadii * agent.radius << kCoarseShift);
    const int cells = min(range / kOneCell + 1, kLongestWalk);
    // Nearly always it is far, even if the rest of the way costs several times what this cell does.
    if (field.distances[at] > std::int64_t{4} * cells * kCellDistance * field.costs[at]) return kFar;
    for (int steps = 0; steps <= cells; ++steps) {
      const Direction direction = field.directions[at];
      if (direction >= kDirections) return direction == kArrived ? max(steps, 1) * kOneCell : kFar;
      at = at + step_of(direction);
    }
    return kFar;
  }

  /// How far a cell's heading leads straight down the field, so that a fast agent misses no turn, link or goal.
  WARFIELD_RULE static int straight_run(const Field& field, Cell at, const AgentState& agent) {
    constexpr int kShortestRun = kOneCell * 3 / 4;
    const Fixed2 stride{agent.heading_x * (kOneCell / kUnitLength), agent.heading_y * (kOneCell / kUnitLength)};
    Fixed2 point = centre_of(at) + stride;
    int run = kShortestRun;
    for (; run < agent.speed; run += kOneCell) {
      const Cell from = cell_of(point);
      point = point + stride;
      if (field.directions[from] >= kDirections || field.distances[cell_of(point)] > field.distances[from]) break;
    }
    return run;
  }

  /// It slows so as to stop at its goal, and takes no longer step than `run`.
  WARFIELD_RULE static void pace(AgentState& agent, int to_goal, int run) {
    const std::int64_t braking = std::int64_t{agent.actual_acceleration()} * to_goal;
    const int speed = min(agent.speed, run);
    agent.wanted_speed = braking < std::int64_t{speed} * speed ? floor_sqrt(braking) : speed;
    agent.set(AgentState::near_goal, to_goal <= kNearGoalInRadii * agent.radius << kCoarseShift);
  }

  WARFIELD_RULE void follow_path(AgentState& agent, const Route& route) const {
    const Cell at = cell_on(route, agent);
    const Waypoint* waypoints = route.waypoints.data();
    const auto sees = [&](int index) {
      return agent.has(AgentState::flying) || in_sight(path_costs, at, waypoints[index].cell);
    };

    // It takes more to choose a waypoint than to keep it, or the agent could go to and fro at a corner.
    const auto reaches = [&](int index) {
      return sees(index) && (agent.has(AgentState::flying) || walks_straight(path_costs, at, waypoints[index].cell));
    };

    int next = agent.target.x;
    for (int back = next; back >= max(next - kLookBack, 0); --back) {
      if (back != next && waypoints[back].takes_link != 0) break;
      if (back == next ? !sees(back) : !reaches(back)) continue;
      next = back;
      break;
    }
    for (; next + 1 < static_cast<int>(route.waypoints.size()); ++next) {
      const Cell cell = waypoints[next].cell;
      if (waypoints[next].takes_link != 0) {
        if (cell == at) take_link(agent, at, waypoints[++next].cell);
        break;
      }
      if (cell != at && (chebyshev(cell - at) > kLookAhead + agent.speed / kOneCell || !reaches(next + 1))) break;
    }
    agent.target.x = next;
  }

  /// It waits until it has been left in peace for a while.
  WARFIELD_RULE static void return_to_point(AgentState& agent) {
    const Fixed2 offset = agent.target - agent.position;
    const std::int64_t radius = agent.radius << kCoarseShift;
    const bool waits = dot(offset, offset) > radius * radius && agent.heading() == Fixed2{};
    agent.held = static_cast<std::uint8_t>(waits ? agent.held + 1 : 0);
    if (agent.held < tuning::kStepsBeforeReturn) return;
    agent.flags -= AgentState::kOneReturn;
    agent.become(AgentStatus::moving);
  }

  WARFIELD_RULE void head_for_target(AgentState& agent) const {
    if (agent.order == AgentOrder::drive) {
      agent.wanted_speed = min(agent.speed, length_of(agent.target));
      return agent.head(unit_vector(agent.target));
    }
    Fixed2 point = agent.target;
    int waypoints_left = 0;
    if (agent.order == AgentOrder::path) {
      const Route& route = crowd.routes[agent.route];
      point = centre_of(route.waypoints[agent.target.x].cell) + route.offset();
      waypoints_left = min(static_cast<int>(route.waypoints.size()) - 1 - agent.target.x, kMaxSide / 4);
    }
    const int run = length_of(point - agent.position);
    if (waypoints_left == 0 && run <= (agent.radius << kCoarseShift) / 8) {
      agent.velocity = {};
      return agent.become(AgentStatus::arrived);
    }
    agent.head(unit_vector(point - agent.position));
    pace(agent, run + waypoints_left * kOneCell, run);
  }
};

}  // namespace wf::kernels
