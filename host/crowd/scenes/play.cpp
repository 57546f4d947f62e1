#include "scenes/scene.hpp"

namespace wf::scenes {

CrowdPlay::CrowdPlay(const Device& device, const CrowdScene& scene, const CrowdOptions& options)
    : terrain(device, scene.map), costs(terrain), crowd(costs, options), leave_on_arrival(scene.leave_on_arrival) {
  for (const AgentGroup& group : scene.groups) {
    const std::vector<AgentId> ids = crowd.add(group.agents);
    if (group.hold) {
      crowd.hold(ids);
    } else if (!group.goals.empty()) {
      FlowField field(terrain, {.any_angle = true});
      field.solve(costs, group.goals);
      crowd.follow(ids, field);
    } else if (!group.points.empty()) {
      crowd.go_to(ids, group.points);
    }
  }
}

std::vector<AgentId> CrowdPlay::step() {
  crowd.step();
  if (!leave_on_arrival) return {};
  std::vector<AgentId> arrived = crowd.ids({.status = AgentStatus::arrived});
  crowd.remove(arrived);
  return arrived;
}

bool CrowdPlay::under_way() const {
  const auto any = [&](AgentStatus status) { return !crowd.ids({.status = status}).empty(); };
  return any(AgentStatus::moving) || any(AgentStatus::jammed) || any(AgentStatus::squeezing);
}

}  // namespace wf::scenes
