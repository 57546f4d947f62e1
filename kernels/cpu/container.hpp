#pragma once

#include <cstddef>
#include <cstdint>
#include <filesystem>
#include <limits>

namespace wf::cpu {

/// What the process's control groups allow it, as in a container. The defaults stand for no limit.
struct ContainerLimits {
  int cores = std::numeric_limits<int>::max();  ///< The CPU quota, rounded up.
  std::size_t bytes = SIZE_MAX;
};

/// Reads the limits of cgroups 1 and 2 from the `proc` and `sys` under a root folder.
ContainerLimits read_container_limits(const std::filesystem::path& root);

/// This process's, as of the first call.
const ContainerLimits& container_limits();

}  // namespace wf::cpu
