// A crowd's step.
#include <fmt/core.h>

#include <nlohmann/json.hpp>
#include <stdexcept>

#include "job.hpp"
#include "scenes/scene.hpp"
#include "warfield/columns.hpp"
#include "warfield/maps.hpp"

namespace wf::bench {
namespace {

using scenes::AgentGroup;
using scenes::CrowdScene;

/// Fewer agents are the northern ranks of the large scene's two blocks. More are copies of it, from north to south.
CrowdScene large_scene(std::size_t agents) {
  const CrowdScene large = scenes::crowd_scene("large");
  const std::size_t each = agents / large.groups.size();
  const auto copies = static_cast<int>((each - 1) / large.groups.front().agents.size() + 1);
  CrowdScene scene{Grid<Cost>({large.map.width(), copies * large.map.height()}, kOpenGround)};
  for (const AgentGroup& group : large.groups) {
    AgentGroup& grown = scene.groups.emplace_back();
    for (int south = 0; south < scene.map.height(); south += large.map.height()) {
      for (const Goal& goal : group.goals) grown.goals.push_back({goal.cell + Cell{0, south}});
      for (const Agent& agent : group.agents) grown.agents.emplace_back(agent).position.y += static_cast<float>(south);
    }
    grown.agents.resize(each);
  }
  return scene;
}

/// All that is there before the crowd is: the map, its fields, and the caller's own records of the agents.
struct CrowdGround {
  CrowdGround(const Device& device, std::size_t agents)
      : scene(large_scene(agents)), terrain(device, scene.map), costs(terrain) {
    for (const AgentGroup& group : scene.groups)
      fields.emplace_back(terrain, FlowOptions{.any_angle = true}).solve(costs, group.goals);
  }

  CrowdScene scene;
  Terrain terrain;
  CostMap costs;
  std::vector<FlowField> fields;
};

/// Returns the crowd's hash. Throws if it has got nowhere, since such steps skip most of the work.
Digest time_steps(const CrowdGround& ground, const Column& column, int steps, std::vector<Step>& times) {
  CrowdSimulator crowd(ground.costs);
  for (std::size_t group = 0; group < ground.fields.size(); ++group)
    crowd.follow(crowd.add(ground.scene.groups[group].agents), ground.fields[group]);
  DeviceArray<AgentId> ids(column.device);
  if (column.transfers) ids.assign(crowd.ids());
  std::vector<Vec2> positions(ids.size());
  const auto step = [&] {
    crowd.step();
    if (column.transfers) crowd.positions(ids.span(), positions);
  };
  step();  // The first step allocates, so it is not timed.
  while (std::ssize(times) < steps) {
    const double seconds = seconds_for(column.device, step);
    times.push_back({seconds, {{"a step", seconds}}});
  }
  const auto count = [&](AgentStatus status) { return crowd.ids({.status = status}).size(); };
  if (count(AgentStatus::moving) + count(AgentStatus::jammed) + count(AgentStatus::squeezing) != crowd.size() ||
      4 * count(AgentStatus::moving) < crowd.size())
    throw std::runtime_error(fmt::format("too few agents are on their way at step {}", crowd.steps()));
  return crowd.hash();
}

}  // namespace

Job crowd_job(const std::string& name, int steps, bool notes_rate) {
  const auto ours = [=](const Scene& scene, const Column& column) -> Workload {
    const auto ground = std::make_shared<const CrowdGround>(column.device, scene.units);
    const auto times = std::make_shared<std::vector<Step>>();
    const auto hash = std::make_shared<Digest>();
    const auto note = [=] {
      double seconds = 0;
      for (const Step& step : *times) seconds += step.seconds;
      return fmt::format("{:.0f} steps a second with {}", steps / seconds, column.name);
    };
    return {.run = [=] { *hash = time_steps(*ground, column, steps, *times); },
            .result = [=] { return *hash; },
            .steps = times,
            .note = notes_rate ? std::function(note) : nullptr,
            .counts_set_up_memory = false};
  };
  return {name, {}, ours};
}

void export_crowd_scene(const Scene& scene, const std::filesystem::path& folder) {
  const CrowdGround ground(Device::cpu(), scene.units);
  const Agent& first = ground.scene.groups.front().agents.front();
  const Size size = ground.scene.map.size();
  nlohmann::json metadata{{"name", scene.name},
                          {"steps", kCrowdStepsBesidePeers},
                          {"size", {size.width, size.height}},
                          {"radius", first.radius},
                          {"speed", first.speed}};
  for (std::size_t group = 0; group < ground.fields.size(); ++group) {
    std::vector<Vec2> positions;
    for (const Agent& agent : ground.scene.groups[group].agents) positions.push_back(agent.position);
    std::vector<Vec2> headings(positions.size());
    ground.fields[group].headings(positions, headings);
    for (std::size_t i = 0; i < positions.size(); ++i)
      metadata["agents"].push_back({positions[i].x, positions[i].y, headings[i].x, headings[i].y});
  }
  std::filesystem::create_directories(folder);
  save_file(folder / "scene.json", {metadata.dump()});
}

}  // namespace wf::bench
