// A process is bound by its own control group and by every group above it. A container may see its group as the root of
// the hierarchy, whatever path the kernel reports, so the root is always read too.
#include "kernels/cpu/container.hpp"

#include <algorithm>
#include <fstream>
#include <string>

namespace wf::cpu {
namespace {

namespace fs = std::filesystem;

/// The number at `index` in a file. It is not above 0 for no limit, which is a missing file, "max" or -1.
std::int64_t number_in(const fs::path& file, int index = 0) {
  std::ifstream in(file);
  std::int64_t number = 0;
  for (int i = 0; i <= index; ++i) in >> number;
  return in ? number : 0;
}

void limit_cores(ContainerLimits& limits, std::int64_t quota, std::int64_t period) {
  if (quota <= 0 || period <= 0) return;
  limits.cores = static_cast<int>(std::min<std::int64_t>(limits.cores, (quota - 1) / period + 1));
}

void limit_bytes(ContainerLimits& limits, std::int64_t bytes) {
  if (bytes > 0) limits.bytes = std::min<std::size_t>(limits.bytes, bytes);
}

void read_group(const fs::path& folder, ContainerLimits& limits) {
  limit_cores(limits, number_in(folder / "cpu.max"), number_in(folder / "cpu.max", 1));
  limit_cores(limits, number_in(folder / "cpu.cfs_quota_us"), number_in(folder / "cpu.cfs_period_us"));
  limit_bytes(limits, number_in(folder / "memory.max"));
  limit_bytes(limits, number_in(folder / "memory.limit_in_bytes"));
}

}  // namespace

ContainerLimits read_container_limits(const fs::path& root) {
  ContainerLimits limits;
  std::ifstream groups(root / "proc/self/cgroup");
  // A line is "id:controllers:path". Version 2 names no controller; version 1 has a folder for each set of them.
  for (std::string id, controllers, path;
       std::getline(groups, id, ':') && std::getline(groups, controllers, ':') && std::getline(groups, path);) {
    fs::path folder = root / "sys/fs/cgroup" / controllers;
    read_group(folder, limits);
    for (const fs::path& part : fs::path(path).relative_path()) read_group(folder /= part, limits);
  }
  return limits;
}

const ContainerLimits& container_limits() {
  static const ContainerLimits limits = read_container_limits("/");
  return limits;
}

}  // namespace wf::cpu
