// The stages of `warfield check` for very many sources, for sums past 32 bits, and for tactical questions.
#include "check_stages.hpp"
#include "warfield/live.hpp"
#include "warfield/tactics.hpp"

namespace wf::cli {
namespace {

/// On one cell, this many sources of the greatest strength pass the range of `Influence`.
constexpr std::size_t kOverflowing = 131'100;

/// Sources of every spread and of every size of window.
std::vector<Source> sources_of_each_spread() {
  std::vector<Source> sources;
  for (const Spread spread : {Spread::walk, Spread::disc, Spread::square, Spread::sight}) {
    const std::vector<Source> some = sources_of(spread);
    sources.insert(sources.end(), some.begin() + 6, some.begin() + 20);
  }
  return sources;
}

/// So many that even a large GPU sorts them into tiles first.
Stage many_sources_of(const Terrain& terrain) {
  std::vector<Source> sources = sources_of_each_spread();
  for (int index = 0; index < 5000; ++index) sources.push_back({scattered(index), 1 + index % 9, index % 3});
  InfluenceMap layer(terrain);
  layer.spread(sources);
  return stage_of("many sources", layer.read());
}

Stage wide_sums_of(const Terrain& terrain) {
  const Source strongest{{50, 40}, kMaxStrength, 1, 0, Spread::disc};
  std::vector<Source> sources = sources_of_each_spread();
  const std::size_t mixed = sources.size();
  sources.resize(mixed + kOverflowing, strongest);
  const std::vector<AreaSource> towers{{{{47, 37}, 60, 6}, {3, 2}}};
  InfluenceMap at_once(terrain, {.over_walls = true});
  at_once.spread(sources, towers);
  Stage stage = stage_of("sums past 32 bits", at_once.read());

  // A few updates take other kernels than many.
  LiveInfluence live(terrain, {.over_walls = true});
  for (SourceId id = 0; id < sources.size(); ++id) live.set(id, sources[id]);
  live.apply();
  for (SourceId id = 0; id < mixed; id += 6) live.move(id, scattered(static_cast<int>(id)));
  live.apply();
  stage.add(live.read().values());
  return stage;
}

Stage questions_of(const Terrain& terrain) {
  InfluenceMap own(terrain);
  InfluenceMap enemy(terrain);
  own.spread(sources_of(Spread::disc));
  enemy.spread(sources_of(Spread::square));
  PotentialField front(terrain);
  front.front(own, enemy);
  Stage stage = stage_of("tactical questions", front.read());
  stage.add(own.sample({{{}, kFieldSize}, 4}).values());
  stage.add(enemy.at(cells_in({{30, 30}, {9, 5}})));

  InfluenceMemory memory(terrain);
  Forecast forecast(terrain);
  for (int tick = 0; tick < 3; ++tick) {
    own.spread({{{20 + 3 * tick, 40 - tick}, 90, 9, 0, Spread::disc}});
    memory.remember(own, 0.75);
    forecast.observe(own, tick);
  }
  forecast.predict(5);
  stage.add(memory.read().values());
  stage.add(forecast.read().values());
  return stage;
}

}  // namespace

std::vector<Stage> layer_stages(const Device& device, const Grid<Cost>& map) {
  const Terrain terrain(device, map);
  return {many_sources_of(terrain), wide_sums_of(terrain), questions_of(terrain)};
}

}  // namespace wf::cli
