#pragma once

#include <memory>
#include <string>
#include <vector>

#include "scene.hpp"

namespace wf::bench {

/// The first column of every job. A benchmark is named "job/scene/column".
inline constexpr const char* kBaseline = "baseline";

struct Column {
  std::string name;
  Device device;
};

/// Each benchmark compares its result with the baseline's before it is timed, and fails if they differ.
void register_jobs(const std::vector<std::shared_ptr<const Scene>>& scenes, const std::vector<Column>& columns);

}  // namespace wf::bench
