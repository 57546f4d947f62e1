// Heights and woods, from noise.
#include <cstdlib>

#include "host/maps/generator/plan.hpp"

namespace wf::generator {

void raise_ridges(Plan& plan, Chance chance) {
  const Chance crests = chance.of(0);
  const Chance ranges = chance.of(1);
  const Chance crags = chance.of(2);
  for_each_cell(plan.size, [&](Cell at) {
    // A ridge follows the line where one noise crosses zero. A second breaks it into ranges with gaps between.
    const int crest = std::max(0, kOne - 4 * std::abs(crests.rough_noise(at, 280, 2)));
    const int range = ramp(ranges.noise(at, 190), -kOne * 3 / 5, 0);
    const int valley = ramp(plan.shore[at], 2 * kFine, kValley * kFine);
    const int height = crest * range / kOne * 3 / 4 + crags.rough_noise(at, 28, 3) / 6;
    plan.height[at] = height * valley / kOne;
  });
}

void open_passes(Plan& plan) {
  for_each_cell(plan.size, [&](Cell at) {
    const int share = between(kOne / 5, kOne, ramp(plan.road[at], 2 * kFine, kPass * kFine));
    plan.height[at] = plan.height[at] * share / kOne;
  });
}

void plant_woods(Plan& plan, Chance chance) {
  const Chance forests = chance.of(0);
  const Chance edges = chance.of(1);
  for_each_cell(plan.size, [&](Cell at) {
    const int by_water = (kOne - ramp(plan.shore[at], 0, 16 * kFine)) / 8;
    const int above_tree_line = ramp(plan.height[at], kHillLine, kScreeLine);
    plan.trees[at] =
        forests.rough_noise(at, 110, 3) + edges.rough_noise(at, 12, 2) / 5 + by_water - above_tree_line - kOne / 3;
  });

  // Towns have cleared the land round them.
  for (const Town& town : plan.towns) {
    const int clearing = 2 * town.radius;
    for_each_cell({2 * clearing, 2 * clearing}, [&](Cell within) {
      const Cell offset = within - Cell{clearing, clearing};
      if (!plan.size.contains(town.centre + offset)) return;
      const int distance = root(offset.x * offset.x + offset.y * offset.y);
      plan.trees[town.centre + offset] -= kOne - ramp(distance, town.radius, clearing);
    });
  }
}

}  // namespace wf::generator
