#pragma once

#include <algorithm>
#include <cmath>

#include "../samples.hpp"
#include "warfield/warfield.hpp"

namespace wf::test {

inline Vec2 middle_of(Cell at) { return {static_cast<float>(at.x) + 0.5F, static_cast<float>(at.y) + 0.5F}; }
inline Cell cell_holding(Vec2 at) { return {static_cast<int>(std::floor(at.x)), static_cast<int>(std::floor(at.y))}; }
inline float apart(Vec2 a, Vec2 b) { return std::hypot(a.x - b.x, a.y - b.y); }

/// Agents a cell apart, on each cell of an area.
inline std::vector<Agent> agents_on(Area area, Agent like = {}) {
  std::vector<Agent> agents;
  for (const Cell offset : reference::cells_of(area.size)) {
    like.position = middle_of(area.corner + offset);
    agents.push_back(like);
  }
  return agents;
}

struct CrowdWorld {
  explicit CrowdWorld(const Grid<Cost>& map, const Device& device = Device::cpu({.threads = 1}),
                      const Mover& mover = {}, const CrowdOptions& options = {})
      : terrain(device, map), costs(terrain, mover), crowd(costs, options) {}

  AgentId add(const Agent& agent) { return crowd.add({agent}).front(); }
  [[nodiscard]] Vec2 position(AgentId id) const { return crowd.positions({id}).front(); }
  [[nodiscard]] AgentStatus status(AgentId id) const { return crowd.statuses({id}).front(); }

  [[nodiscard]] FlowField field_to(Cell goal) const {
    FlowField field(terrain, {.any_angle = true});
    field.solve(costs, goal);
    return field;
  }

  /// Steps until those agents have arrived, and returns how many steps that took, or else `most`.
  int steps_to_arrive(const std::vector<AgentId>& ids, int most) {
    int steps = 0;
    for (; steps < most && std::ranges::count(crowd.statuses(ids), AgentStatus::arrived) != std::ssize(ids); ++steps)
      crowd.step();
    return steps;
  }

  Terrain terrain;
  CostMap costs;
  CrowdSimulator crowd;
};

}  // namespace wf::test
