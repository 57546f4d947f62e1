// What the benchmarks run on.
#pragma once

#include <filesystem>
#include <string>
#include <vector>

#include "warfield/paths.hpp"

namespace wf::bench {

inline constexpr std::size_t kQueries = 64;

struct Scene {
  std::string name;
  Grid<Cost> map;
  std::vector<PathQuery> queries{};  ///< All are reachable. The single-field job uses the last one's goal.
  Grid<Cost> threatened{};           ///< The map plus a `disc` source of strength 24 and reach 24 per 3,000 cells.
  std::vector<Source> sources{};     ///< `walk` sources of reach 7, on open cells, in no order.
  int units = 0;                     ///< The number of units in a battle, or of agents in a crowd.
};

/// The scene has `source_count` sources, and as many units if the largest region has room. The queries are from the
/// `.scen` file beside the map, or random ones if there is none.
Scene load_scene(const std::filesystem::path& map, int source_count);
Scene generate_scene(int side, int source_count);

/// `sight` sources of strength 1 and reach 20, on the cells of the scene's first 1,000 sources.
std::vector<Source> viewers_of(const Scene& scene);

/// A generated map of 200 x 200 cells, with 10 queries and 200 sources of reach 10.
Scene bot_scene();

/// Writes a folder for bench/peers: the costs with and without threat, and warfield's fields, paths and sight to check
/// the peer libraries against.
void export_scene(const Scene& scene, const std::filesystem::path& folder);
void export_bot_scene(const std::filesystem::path& folder);

}  // namespace wf::bench
