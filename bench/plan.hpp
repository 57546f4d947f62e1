// Which jobs run on which scenes.
#pragma once

#include "job.hpp"

namespace wf::bench {

struct Suite {
  std::string name;
  std::function<Scene()> make;  ///< Called when a job first needs it. One scene is in memory at a time.
  std::vector<Job> jobs;
  double size = 0;  ///< In a series of growing scenes, this scene's number of cells or units.
  /// Writes a folder for bench/peers, if they run on this scene.
  void (*export_for_peers)(const Scene&, const std::filesystem::path&) = nullptr;
};

/// Builds the suites for the given maps. With none, it uses the speed set of Moving AI maps if WARFIELD_MAPS names
/// their folder, and generated maps otherwise. The series of growing scenes are always generated.
std::vector<Suite> make_plan(std::vector<std::filesystem::path> maps);

/// Matches the names, as job/scene/column, of the benchmarks that run unless others are asked for.
inline constexpr const char* kUsualJobs =
    "^(influence|influence_reach24|field|fields64|paths|paths_level|paths_frame|update_near|repair_building|sight|"
    "bot_frame|bot_frame_python|game_frame|tick|tick_rules2|tick_turrets|crowd)/";

/// The columns that this machine can run: one thread with the best instruction set, and with AVX2 where that is not the
/// best; all threads; and, if there is a GPU, the GPU without and with transfers.
std::vector<Column> usable_columns();

}  // namespace wf::bench
