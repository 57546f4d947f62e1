// What the benchmarks run on.
#pragma once

#include <memory>
#include <string>
#include <vector>

#include "warfield/paths.hpp"

namespace wf::bench {

struct Scene {
  std::string name;
  Grid<Cost> map;
  std::vector<PathQuery> queries;  ///< Short to long. Fields lead to the goal of the last.
  Grid<Cost> threatened;           ///< The map plus a `disc` source of strength 24 and reach 24 per 3,000 cells.
  std::vector<Source> crowd;       ///< 100,000 `walk` sources of reach 7, on open cells, in no order.
};

/// The speed set of Moving AI maps if WARFIELD_MAPS names their folder, else generated maps.
std::vector<std::shared_ptr<const Scene>> load_scenes();

/// A generated map of 200 x 200 cells, with 10 queries and a crowd of 200 sources of reach 10.
std::shared_ptr<const Scene> bot_scene();

}  // namespace wf::bench
