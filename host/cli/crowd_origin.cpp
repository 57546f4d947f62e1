#include "crowd_origin.hpp"

#include <fmt/ranges.h>

#include <algorithm>

#include "report.hpp"
#include "warfield/error.hpp"

namespace wf::cli {

void CrowdOrigin::declare(Flags& flags, Flag map, Flag seed, const std::vector<Flag>& rivals) {
  const std::string names = fmt::to_string(fmt::join(scenes::crowd_scene_names(), ", "));
  const auto accept_scene = [this](const std::string& name) {
    return std::ranges::count(scenes::crowd_scene_names(), scene_ = name) > 0;
  };
  const Flag agents = flags.file("--agents", agents_, "A CSV file with the columns x, y, goal_x and goal_y");
  const Flag scene = flags.custom("--scene", "NAME", "one of " + names, accept_scene, "A standard crowd: " + names);
  const Flag leave =
      flags.toggle("--leave", leave_, "Agents leave when they arrive, rather than settle round the goal");
  const Flag avoid_jams =
      flags.toggle("--avoid-jams", avoid_jams_, "Raise the costs round jams, so that agents look for another way");
  const Flag squeeze_after =
      flags.count("--squeeze-after", squeeze_after_, 0, UINT8_MAX,
                  fmt::format("Squeeze through opposers after being held up for N steps (default {}; 0 for never)",
                              CrowdOptions{}.squeeze_after));
  agents.needs(map);
  agents.excludes(seed);
  for (const Flag other : {agents, map}) scene.excludes(other);
  for (const Flag flag : {agents, scene, leave, avoid_jams, squeeze_after}) {
    flag.list_under("The crowd");
    for (const Flag rival : rivals) flag.excludes(rival);
  }
}

bool CrowdOrigin::given() const {
  return !scene_.empty() || !agents_.empty() || leave_ || avoid_jams_ || squeeze_after_ >= 0;
}

scenes::CrowdSetup CrowdOrigin::read_files(const MapFlags& map) const {
  if (agents_.empty()) throw Error("a crowd needs a map and --agents, or --scene");
  scenes::CrowdSetup setup{{.map = map.load(), .leave_on_arrival = false}};
  setup.rows = load_agents(agents_, setup.scene.map);

  const auto in_wall = [&](const AgentRow& row) {
    return !row.agent.flying && setup.scene.map[scenes::cell_of(row.agent.position)] == kWall;
  };
  if (const auto first = std::ranges::find_if(setup.rows, in_wall); first != setup.rows.end()) {
    warn(fmt::format("{}: agents that start inside a wall are put outside it: {} of {}, the first at ({}, {})",
                     agents_.string(), std::ranges::count_if(setup.rows, in_wall), setup.rows.size(),
                     first->agent.position.x, first->agent.position.y));
  }
  return setup;
}

scenes::CrowdSetup CrowdOrigin::load(const MapFlags& map, std::optional<std::uint64_t> seed) const {
  scenes::CrowdSetup setup =
      scene_.empty() ? read_files(map) : scenes::CrowdSetup{scenes::crowd_scene(scene_, seed.value_or(1))};
  if (leave_) setup.scene.leave_on_arrival = true;
  if (squeeze_after_ >= 0) setup.options.squeeze_after = squeeze_after_;
  setup.avoid_jams = avoid_jams_;
  return setup;
}

}  // namespace wf::cli
