// A battle's tick.
#include <chrono>

#include "job.hpp"

namespace wf::bench {
namespace {

constexpr int kLongestMarch = 3000;

std::string save_of_opening(const Scene& scene, bool fighting) {
  Battle battle(Device::cpu(), skirmish(scene.map, scene.units));
  const auto losses = [&] { return battle.factions()[0].fallen + battle.factions()[1].fallen; };
  while (fighting && !battle.decided() && battle.tick() < kLongestMarch && 100 * losses() < std::size_t(scene.units)) {
    battle.run(20);
  }
  return battle.save();
}

}  // namespace

Job tick_job(int ticks, bool fighting) {
  struct Opening {
    std::string scene;
    std::string save;
  };
  const auto ours = [=, opening = std::make_shared<Opening>()](const Scene& scene, const Column& column) -> Contender {
    if (opening->scene != scene.name) *opening = {scene.name, save_of_opening(scene, fighting)};
    const auto battle = std::make_shared<Battle>(Battle::restore(column.device, opening->save));
    battle->run();  // It allocates.
    const auto times = std::make_shared<std::vector<StageTimes>>();
    const auto run = [=] {
      while (std::ssize(*times) < ticks && !battle->decided()) {
        battle->run();
        StageTimes& stages = times->emplace_back(battle->last_tick_times());
        if (!column.transfers) continue;
        const auto start = std::chrono::steady_clock::now();
        std::ignore = battle->units();
        stages.upkeep += std::chrono::duration<double>(std::chrono::steady_clock::now() - start).count();
      }
    };
    return {run, [=] { return battle->hash(); }, times};
  };
  return {"tick", {}, ours};
}

}  // namespace wf::bench
