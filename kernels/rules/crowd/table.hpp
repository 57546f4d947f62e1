// The rules that add, find, change and read agents between steps.
#pragma once

#include "kernels/rules/crowd/crowd_view.hpp"

#include "kernels/rules/sight.hpp"
namespace wf::kernels {

/// What the checks of a call have found. It starts as zeros.
struct CrowdReport {
  static constexpr std::int32_t kEnd = 0x7FFFFFFF;

  std::int32_t before_end = 0;  ///< How far before `kEnd` the index of the first bad element lies.
  std::uint32_t repeated_id = 0;
  std::int32_t largest_radius[kBinLayers] = {};
  std::int64_t hash = 0;

  WARFIELD_RULE void note_fault(std::uint32_t index) {
    atomic_max(before_end, kEnd - static_cast<std::int32_t>(index));
  }
  [[nodiscard]] bool has_fault() const { return before_end != 0; }
  [[nodiscard]] std::size_t first_fault() const { return kEnd - before_end; }
};

// NaN passes none of these tests.
WARFIELD_RULE bool lies_in(float value, float low, float high) { return value >= low && value <= high; }
WARFIELD_RULE bool lies_on(Size map, Vec2 at) {
  return at.x >= 0 && at.y >= 0 && at.x < static_cast<float>(map.width) && at.y < static_cast<float>(map.height);
}
WARFIELD_RULE bool is_velocity(Vec2 velocity) {
  return lies_in(velocity.x, -kMaxAgentSpeed, kMaxAgentSpeed) && lies_in(velocity.y, -kMaxAgentSpeed, kMaxAgentSpeed);
}

enum class AgentFault { none, position, radius, speed, acceleration, velocity };

WARFIELD_RULE AgentFault fault_of(const Agent& agent, Size map) {
  if (!lies_on(map, agent.position)) return AgentFault::position;
  if (!lies_in(agent.radius, kMinAgentRadius, kMaxAgentRadius)) return AgentFault::radius;
  if (!lies_in(agent.speed, 0, kMaxAgentSpeed)) return AgentFault::speed;
  if (!lies_in(agent.acceleration, 0, kMaxAgentSpeed)) return AgentFault::acceleration;
  return is_velocity(agent.velocity) ? AgentFault::none : AgentFault::velocity;
}

/// Rounded up, so that a radius that was read from a crowd is still in range.
WARFIELD_RULE int coarse_radius(float radius) { return static_cast<int>(std::ceil(radius * kCoarseCell)); }

/// Rounds down, so that a position stays in its cell where a float cannot hold all its bits.
WARFIELD_RULE float to_cells(int fixed) {
  const int spare_bits = fixed > 0 ? max(8 - countl_zero(static_cast<std::uint32_t>(fixed)), 0) : 0;
  return static_cast<float>(fixed >> spare_bits << spare_bits) / kOneCell;
}
WARFIELD_RULE Vec2 to_cells(Fixed2 fixed) { return {to_cells(fixed.x), to_cells(fixed.y)}; }

struct CheckAgents {
  const Agent* given;
  Size map;
  CrowdReport* report;

  WARFIELD_RULE void operator()(std::uint32_t index) const {
    const Agent& agent = given[index];
    if (fault_of(agent, map) != AgentFault::none) return report->note_fault(index);
    const int radius = coarse_radius(agent.radius);
    std::int32_t& largest = report->largest_radius[layer_of(radius, agent.flying)];
    if (atomic_load(largest) < radius) atomic_max(largest, radius);
  }
};

/// Checks points, or else velocities.
struct CheckVectors {
  const Vec2* vectors;
  bool points;
  Size map;
  CrowdReport* report;

  WARFIELD_RULE void operator()(std::uint32_t index) const {
    if (!(points ? lies_on(map, vectors[index]) : is_velocity(vectors[index]))) report->note_fault(index);
  }
};

/// Finds the index of each id.
struct FindAgents {
  std::span<const AgentState> agents;
  const AgentId* ids;
  std::uint32_t* indices;
  std::uint32_t* stamps;  ///< By agent: the last call that named it. Null if an id may come twice.
  std::uint32_t stamp;
  CrowdReport* report;

  WARFIELD_RULE void operator()(std::uint32_t index) const {
    const AgentId id = ids[index];
    if (agents.empty() || id < agents.front().id || id > agents.back().id) return report->note_fault(index);
    // Ids rise by at least 1, which leaves little to search unless many have gone.
    const auto last = static_cast<std::uint32_t>(agents.size() - 1);
    std::uint32_t low = last - min(last, agents.back().id - id);
    for (std::uint32_t high = min(last, id - agents.front().id); low < high;) {
      const std::uint32_t middle = (low + high) / 2;
      if (agents[middle].id < id) {
        low = middle + 1;
      } else {
        high = middle;
      }
    }
    if (agents[low].id != id || agents[low].removed()) return report->note_fault(index);
    indices[index] = low;
    if (stamps != nullptr && atomicExch(&stamps[low], stamp) == stamp) atomicMax(&report->repeated_id, id);
  }
};

/// Makes new agents from `first_id` on, or else changes those at `indices`.
struct WriteAgents {
  const Agent* given;
  AgentState* agents;
  const std::uint32_t* indices;
  AgentId first_id;

  WARFIELD_RULE void operator()(std::uint32_t index) const {
    AgentState& agent = agents[indices != nullptr ? indices[index] : index];
    if (indices == nullptr) agent = {.id = first_id + index};
    const Agent& record = given[index];
    // What was read and comes back unchanged keeps its bits: a float cannot hold all those of a position.
    const bool same_motion = record.velocity == to_cells(agent.velocity) && record.speed == to_cells(agent.speed);
    const Fixed2 before = agent.position;
    if (record.position.x != to_cells(agent.position.x)) agent.position.x = to_fixed(record.position.x);
    if (record.position.y != to_cells(agent.position.y)) agent.position.y = to_fixed(record.position.y);
    if (agent.status == AgentStatus::arrived && length_of(agent.position - before) > kOneCell)
      agent.become(AgentStatus::moving);
    agent.radius = static_cast<std::uint16_t>(coarse_radius(record.radius));
    agent.speed = to_fixed(record.speed);
    agent.acceleration = static_cast<int>(std::ceil(record.acceleration * kOneCell));
    const Fixed2 velocity = agent.order == AgentOrder::hold ? Fixed2{} : to_fixed(record.velocity);
    const int length = length_of(velocity);
    if (!same_motion) agent.velocity = length > agent.speed ? scaled(velocity, agent.speed, length) : velocity;
    agent.priority = record.priority;
    agent.team = record.team;
    agent.set(AgentState::flying, record.flying);
    agent.set(AgentState::in_new_cell, true);
  }
};

struct GiveOrders {
  AgentState* agents;
  const std::uint32_t* indices;
  AgentOrder order;
  std::span<const Vec2> targets{};  ///< For each agent, or for all.
  const Route* routes = nullptr;
  std::uint32_t route = 0;
  View<const Cost> path_costs{};

  WARFIELD_RULE void operator()(std::uint32_t index) const {
    AgentState& agent = agents[indices[index]];
    agent.order = order;
    agent.route = route;
    agent.target = targets.empty() ? Fixed2{} : to_fixed(targets[targets.size() == 1 ? 0 : index]);
    agent.set(AgentState::in_new_cell, true);
    agent.set(AgentState::half_cells, agent.has_route() && routes[route].unit_size % 2 == 0);
    const std::uint32_t group = agent.has_route()            ? routes[route].group
                                : order == AgentOrder::point ? group_of(agent.target)
                                                             : kNoGroup;
    if (order == AgentOrder::path) agent.target = {nearest_waypoint(agent, routes[route]), routes[route].path_hash};
    if (order == AgentOrder::hold) agent.velocity = {};
    agent.flags = static_cast<std::uint8_t>(order == AgentOrder::point ? agent.flags | AgentState::kReturns
                                                                       : agent.flags & ~AgentState::kReturns);

    // An engine may give orders at every step, so an agent that stays under way remembers how its way has gone.
    const bool stands = order == AgentOrder::stop || order == AgentOrder::hold;
    if (stands) agent.become(order == AgentOrder::hold ? AgentStatus::holding : AgentStatus::idle);
    if (!stands && !agent.under_way()) agent.become(AgentStatus::moving);
    agent.group = group;
  }

 private:
  /// It joins the path before the first link, at the nearest cell in range that it can walk straight to; or else at the
  /// start.
  WARFIELD_RULE int nearest_waypoint(const AgentState& agent, const Route& path) const {
    constexpr int kRange = 64;
    const Cell at = cell_of(Walls{path_costs}.onto_map(agent.position - path.offset()));
    int nearest = 0;
    int least = kRange * kRange;
    for (std::size_t index = 0; index < path.waypoints.size(); ++index) {
      const Cell cell = path.waypoints[index].cell;
      const int square = (cell.x - at.x) * (cell.x - at.x) + (cell.y - at.y) * (cell.y - at.y);
      if (square < least && (agent.has(AgentState::flying) || walks_straight(path_costs, at, cell))) {
        nearest = static_cast<int>(index);
        least = square;
      }
      if (path.waypoints[index].takes_link != 0) break;
    }
    return nearest;
  }
};

/// Fills whichever arrays are not null.
struct ReadAgents {
  const AgentState* agents;
  const std::uint32_t* indices;
  Vec2* positions = nullptr;
  Vec2* velocities = nullptr;
  AgentStatus* statuses = nullptr;
  Agent* records = nullptr;

  WARFIELD_RULE void operator()(std::uint32_t index) const {
    const AgentState& agent = agents[indices[index]];
    if (positions != nullptr) positions[index] = to_cells(agent.position);
    if (velocities != nullptr) velocities[index] = to_cells(agent.velocity);
    if (statuses != nullptr) statuses[index] = agent.status;
    if (records == nullptr) return;
    records[index] = {to_cells(agent.position),
                      to_cells(agent.radius << kCoarseShift),
                      to_cells(agent.speed),
                      to_cells(agent.acceleration),
                      to_cells(agent.velocity),
                      agent.priority,
                      agent.team,
                      agent.has(AgentState::flying)};
  }
};

struct MarkRoutesInUse {
  const AgentState* agents;
  std::int32_t* in_use;

  WARFIELD_RULE void operator()(std::uint32_t index) const {
    if (agents[index].has_route()) atomic_set_flag(in_use[agents[index].route]);
  }
};

}  // namespace wf::kernels
