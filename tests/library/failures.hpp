#pragma once

#include <cstdint>
#include <functional>

#include "warfield/device.hpp"

namespace wf::test {

struct Injector {
  /// Makes the nth request from now fail, or none with 0. Returns whether an earlier failure was still to come.
  std::function<bool(std::uint64_t nth)> arm;
  /// Anything that must be the same after a workload as before it.
  std::function<std::size_t()> held;
};

/// Fails the program's allocations.
Injector on_the_heap();

/// Runs each of some workloads once for each request that it makes, failing that one. The failure must be a clean
/// error, going on as docs/limits.md allows must give the right results, and nothing may leak. Returns the number of
/// failures.
std::uint64_t fail_each_request(Device (*open)(const DeviceOptions&), const Injector& injector);

}  // namespace wf::test
