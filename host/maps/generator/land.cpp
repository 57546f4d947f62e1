// Heights and woods, from noise.
#include <cstdlib>

#include "host/maps/generator/terrain_model.hpp"

namespace wf::generator {

void raise_ridges(TerrainModel& model, HashRng rng) {
  const HashRng crests = rng.fork(0);
  const HashRng ranges = rng.fork(1);
  const HashRng crags = rng.fork(2);
  for_each_cell(model.size, [&](Cell at) {
    // A ridge follows the line where one noise function crosses zero. A second one breaks it into ranges with gaps.
    const int crest = std::max(0, kOne - 4 * std::abs(crests.fractal_noise(at, 280, 2)));
    const int range = smoothstep(ranges.noise(at, 190), -kOne * 3 / 5, 0);
    const int valley = smoothstep(model.shore[at], 2 * kSubcells, kValleyRadius * kSubcells);
    const int height = crest * range / kOne * 3 / 4 + crags.fractal_noise(at, 28, 3) / 6;
    model.height[at] = height * valley / kOne;
  });
}

void open_passes(TerrainModel& model) {
  for_each_cell(model.size, [&](Cell at) {
    const int fraction = lerp(kOne / 5, kOne, smoothstep(model.road[at], 2 * kSubcells, kPassRadius * kSubcells));
    model.height[at] = model.height[at] * fraction / kOne;
  });
}

void plant_woods(TerrainModel& model, HashRng rng) {
  const HashRng forests = rng.fork(0);
  const HashRng edges = rng.fork(1);
  for_each_cell(model.size, [&](Cell at) {
    const int by_water = (kOne - smoothstep(model.shore[at], 0, 16 * kSubcells)) / 8;
    const int above_tree_line = smoothstep(model.height[at], kHillLine, kScreeLine);
    model.trees[at] =
        forests.fractal_noise(at, 110, 3) + edges.fractal_noise(at, 12, 2) / 5 + by_water - above_tree_line - kOne / 3;
  });

  // Towns have cleared the land round them.
  for (const Town& town : model.towns) {
    const int clearing = 2 * town.radius;
    for_each_cell({2 * clearing, 2 * clearing}, [&](Cell within) {
      const Cell offset = within - Cell{clearing, clearing};
      if (!model.size.contains(town.centre + offset)) return;
      const int distance = isqrt(offset.x * offset.x + offset.y * offset.y);
      model.trees[town.centre + offset] -= kOne - smoothstep(distance, town.radius, clearing);
    });
  }
}

}  // namespace wf::generator
