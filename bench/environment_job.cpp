// An environment's step.
#include <random>

#include "job.hpp"
#include "warfield/columns.hpp"
#include "warfield/environment.hpp"

namespace wf::bench {
namespace {

/// Two square blocks on a plain, with a free cell between any two soldiers, who step or strike in every tick.
Scenario two_blocks(int agents) {
  int files = 1;
  while (2 * files * files < agents) ++files;
  const int side = 5 * files + 8;
  Scenario scenario{.map = Grid<Cost>({side, side}, kOpenGround),
                    .kinds = {{.name = "soldier", .damage = 20, .move_ticks = 1, .reload_ticks = 1}},
                    .factions = {{"red"}, {"blue"}}};
  for (int unit = 0; unit < agents / 2; ++unit) {
    const Cell at{side / 2 - 1 - 2 * (unit / files), side / 2 - files + 2 * (unit % files)};
    scenario.factions[0].units.push_back({at});
    scenario.factions[1].units.push_back({{side - 1 - at.x, at.y}});
  }
  return scenario;
}

/// The arrays of a step, on the device and on the host.
struct SteppedEnvironment {
  SteppedEnvironment(const Device& device, int agents)
      : environment(device, two_blocks(agents)),
        actions_there(device),
        windows_there(device, windows.size()),
        rewards_there(device, rewards.size()) {}

  Environment environment;
  std::vector<UnitAction> actions = std::vector<UnitAction>(environment.agents().size());
  std::vector<std::uint8_t> windows = std::vector<std::uint8_t>(actions.size() * WindowOptions{}.bytes());
  std::vector<float> rewards = std::vector<float>(actions.size());
  DeviceArray<UnitAction> actions_there;
  DeviceArray<std::uint8_t> windows_there;
  DeviceArray<float> rewards_there;
  std::mt19937 rng{1};

  double seconds_for_step(bool transfers) {
    for (UnitAction& action : actions) action = static_cast<UnitAction>(rng() % kUnitActions);
    actions_there.assign(actions);
    return seconds_for([&] {
      if (transfers) return environment.step(actions, {.windows = windows, .rewards = rewards});
      environment.step(actions_there.span(),
                       {.windows = windows_there.mutable_span(), .rewards = rewards_there.mutable_span()});
    });
  }
};

}  // namespace

Job environment_job(int steps) {
  const auto ours = [steps](const Scene& scene, const Column& column) -> Workload {
    const auto stepped = std::make_shared<SteppedEnvironment>(column.device, scene.units);
    stepped->seconds_for_step(column.transfers);  // The first step allocates, so it is not timed.
    const auto times = std::make_shared<std::vector<Step>>();
    const auto run = [=] {
      while (std::ssize(*times) < steps) times->push_back({stepped->seconds_for_step(column.transfers)});
    };
    const auto result = [=] {
      return digest_of(column.transfers ? stepped->windows : stepped->windows_there.read(),
                       stepped->environment.battle(0).hash());
    };
    return {run, result, times};
  };
  return {"grow_environment", {}, ours};
}

}  // namespace wf::bench
