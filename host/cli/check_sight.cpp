// The stages of `warfield check` for sight, slopes and the fog of war.
#include "check_stages.hpp"
#include "warfield/fog.hpp"
#include "warfield/live.hpp"

namespace wf::cli {

std::vector<Stage> sight_stages(const Device& device, const Landscape& land) {
  Terrain terrain(device, land.costs);
  std::vector<Source> viewers = sources_of(Spread::sight);
  viewers.push_back({{90, 9}, 70, 120, 20, Spread::sight});
  LiveInfluence seen(terrain, {.sight = {.eye_height = 6, .target_height = 3}});
  for (SourceId id = 0; id < viewers.size(); ++id) seen.set(id, viewers[id]);
  seen.set(viewers.size(), {{40, 30}, 50, 14, 0, Spread::sight}, {5, 3});
  seen.apply();
  FogOfWar fog(terrain);
  fog.update(seen);
  std::vector<Stage> stages{stage_of("sight", seen.read())};

  terrain.edit_elevation({}, land.elevation);
  terrain.fill_opacity({{20, 20}, {40, 9}}, Opacity::opaque);
  terrain.fill_opacity({{45, 0}, {30, 60}}, Opacity::clear);
  fog.update(seen, 5);
  stages.push_back(stage_of("sight with heights", seen.read()));
  for (int index = 0; index < 200; ++index)
    stages.back().numbers.push_back(terrain.sees(scattered(index), scattered(index + 3)) ? 1 : 0);
  stages.push_back(stage_of("fog of war", fog.read()));
  stages.push_back(stage_of("slopes", CostMap(terrain, {.slope_cost = 0.75, .max_slope = 6}).read()));
  return stages;
}

}  // namespace wf::cli
