// A battle's tick.
#include <fmt/core.h>

#include <algorithm>
#include <stdexcept>
#include <utility>

#include "job.hpp"
#include "warfield/film.hpp"
#include "warfield/painter.hpp"
#include "warfield/picture.hpp"

namespace wf::bench {
namespace {

constexpr int kMaxMarchTicks = 3000;

/// Half infantry, 30% archers and 20% cavalry, as in `skirmish`.
constexpr int kKinds[] = {0, 1, 0, 2, 0, 1, 0, 0, 1, 2};

/// Fills every other open cell, a column at a time, from column `front` in steps of `backward`.
std::vector<Placement> army_behind(const Grid<Cost>& map, int front, int backward, int count) {
  std::vector<Placement> units;
  for (int x = front; x >= 0 && x < map.width(); x += backward) {
    for (int y = x % 2; y < map.height() && std::ssize(units) < count; y += 2) {
      if (map[{x, y}] != kWall) units.push_back({{x, y}, kKinds[units.size() % std::size(kKinds)]});
    }
  }
  if (std::ssize(units) < count) throw std::runtime_error(fmt::format("half the map cannot hold {} units", count));
  return units;
}

Scenario armies_in_contact(const Scene& scene, int units, int rules_version) {
  const int middle = scene.map.width() / 2;
  Scenario scenario = default_scenario(rules_version);
  scenario.map = scene.map;
  scenario.factions = {{"red", army_behind(scene.map, middle - 1, -1, units - units / 2)},
                       {"blue", army_behind(scene.map, middle, 1, units / 2)}};
  return scenario;
}

/// The turrets stand on the cells of the scene's sources, and belong to the side whose half of the map that is.
Scenario armies_and_turrets(const Scene& scene, int turrets, int reach) {
  Scenario scenario = armies_in_contact(scene, std::min(scene.units, turrets), 1);
  const auto kind = std::ranges::find(scenario.kinds, "turret", &UnitKind::name);
  kind->influence = {kind->influence.strength, reach};
  Grid<Cost> free = scene.map;
  for (const Faction& faction : scenario.factions) {
    for (const Placement& unit : faction.units) free[unit.cell] = kWall;
  }
  for (const Source& source : scene.sources) {
    if (std::exchange(free[source.cell], kWall) == kWall) continue;
    const int side = source.cell.x < scene.map.width() / 2 ? 0 : 1;
    scenario.factions[side].units.push_back({source.cell, static_cast<int>(kind - scenario.kinds.begin())});
    if (--turrets == 0) return scenario;
  }
  throw std::runtime_error("the map has too little room for the turrets");
}

std::size_t losses(const Battle& battle) {
  std::size_t fallen = 0;
  for (const FactionStatus& faction : battle.factions()) fallen += faction.fallen;
  return fallen;
}

std::string save_of_opening(const Scene& scene, Opening opening, int rules_version) {
  if (opening == Opening::contact)
    return Battle(Device::cpu(), armies_in_contact(scene, scene.units, rules_version)).save();
  Battle battle(Device::cpu(), skirmish(scene.map, scene.units, 1, rules_version));
  while (!battle.decided() && battle.tick() < kMaxMarchTicks && 100 * losses(battle) < std::size_t(scene.units)) {
    battle.run(20);
  }
  return battle.save();
}

Workload next_ticks(const std::shared_ptr<Battle>& battle, int ticks, bool transfers) {
  const auto times = std::make_shared<std::vector<Step>>();
  const auto run = [=] {
    while (std::ssize(*times) < ticks && !battle->decided()) {
      StageTimes stages;
      const double seconds = seconds_for([&] {
        battle->run();
        stages = battle->last_tick_times();
      });
      const double download = transfers ? seconds_for([&] { std::ignore = battle->units(); }) : 0;
      times->push_back({seconds + download,
                        {{"orders", stages.orders},
                         {"influence", stages.influence},
                         {"fields", stages.fields},
                         {"decisions", stages.decisions},
                         {"moves", stages.moves},
                         {"upkeep", stages.upkeep + download},
                         {"whole", stages.total() + download}}});
    }
  };
  const auto result = [=] {
    if (losses(*battle) == 0) throw std::runtime_error(fmt::format("no unit has fallen by tick {}", battle->tick()));
    return battle->hash();
  };
  return {run, result, times};
}

}  // namespace

Job tick_job(int ticks, Opening opening, int rules_version) {
  struct Start {
    std::string scene;
    std::string save;
  };
  const auto ours = [=, start = std::make_shared<Start>()](const Scene& scene, const Column& column) {
    if (start->scene != scene.name) *start = {scene.name, save_of_opening(scene, opening, rules_version)};
    const auto battle = std::make_shared<Battle>(Battle::restore(column.device, start->save));
    battle->run();  // The first tick allocates, so it is not timed.
    return next_ticks(battle, ticks, column.transfers);
  };
  return {"tick", {}, ours};
}

Job turret_job(int ticks, int turrets) {
  const auto with_reach = [=](int reach, const Scene& scene, const Column& column) {
    const auto battle = std::make_shared<Battle>(column.device, armies_and_turrets(scene, turrets, reach));
    battle->run();
    return next_ticks(battle, ticks, column.transfers);
  };
  const auto short_reach = [=](const Scene& scene) { return with_reach(5, scene, baseline_column()); };
  return {"tick_turrets", {{"reach 5", short_reach, false}}, std::bind_front(with_reach, 100)};
}

Job picture_job() {
  const auto ours = [](const Scene& scene, const Column& column) -> Workload {
    const auto battle = std::make_shared<Battle>(column.device, armies_in_contact(scene, scene.units, 2));
    battle->run(8);
    const auto painter =
        std::make_shared<BattlePainter>(*battle, PictureOptions{.size = kFilmSize, .banners = true, .caption = true});
    const auto frame = std::make_shared<Grid<Colour>>();
    return {[=] { *frame = painter->paint(*battle); }, [=] { return digest_of(encode_png(*frame)); }};
  };
  return {"picture", {}, ours};
}

Job scenario_job(const std::string& name, const std::string& toml, int first, int last) {
  const auto ours = [=](const Scene& /*scene*/, const Column& column) {
    const auto battle = std::make_shared<Battle>(column.device, parse_scenario(toml, name));
    battle->run(first);
    return next_ticks(battle, last - first, column.transfers);
  };
  return {name, {}, ours};
}

}  // namespace wf::bench
