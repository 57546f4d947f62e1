// A map with groups of agents and their goals: what the program, the viewer, the benchmark and the tests all play.
#pragma once

#include <string>
#include <vector>

#include "warfield/crowd.hpp"

namespace wf::scenes {

/// Agents with one order. With neither goals nor points they are idle.
struct AgentGroup {
  std::vector<Agent> agents;
  std::vector<Goal> goals{};   ///< They share an any-angle field to these.
  std::vector<Vec2> points{};  ///< Or they head straight for these: one for each agent, or one for all.
  bool hold = false;
};

struct CrowdScene {
  Grid<Cost> map;
  std::vector<AgentGroup> groups{};
  bool leave_on_arrival = true;
};

/// "circle", "counterflow", "crossing", "door", "two-way-door", "corner", "gather" and "large".
std::vector<std::string> crowd_scene_names();
/// The seed shifts each agent a little. Throws for an unknown name.
CrowdScene crowd_scene(const std::string& name, std::uint64_t seed = 1);
/// The scene turned clockwise by 90 degrees.
CrowdScene turned(const CrowdScene& scene);

/// A scene in play. Agents have the ids 1, 2, 3 and so on, in the order of the groups.
struct CrowdPlay {
  CrowdPlay(const Device& device, const CrowdScene& scene, const CrowdOptions& options = {});

  /// Takes one step, and returns the agents that arrived and left in it.
  std::vector<AgentId> step();
  /// Whether any agent is still on its way.
  [[nodiscard]] bool under_way() const;

  Terrain terrain;
  CostMap costs;
  CrowdSimulator crowd;
  bool leave_on_arrival;
};

}  // namespace wf::scenes
