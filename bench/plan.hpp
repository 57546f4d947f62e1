// Which jobs run on which scenes.
#pragma once

#include "job.hpp"

namespace wf::bench {

struct Suite {
  std::string name;
  std::function<Scene()> make;  ///< Called when a job first needs it. One scene is in memory at a time.
  std::vector<Job> jobs;
  double size = 0;  ///< In a series of growing scenes: its cells or units.
  bool for_peers = false;
};

/// On the given maps; else on the speed set of Moving AI maps if WARFIELD_MAPS names their folder; else on generated
/// ones. The series of growing scenes are always generated.
std::vector<Suite> make_plan(std::vector<std::filesystem::path> maps);

/// One thread with the best instruction set, and with AVX2 where that is not the best; all threads; and, where there
/// is one, the GPU without and with transfers.
std::vector<Column> usable_columns();

}  // namespace wf::bench
