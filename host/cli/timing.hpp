#pragma once

#include <algorithm>
#include <chrono>
#include <limits>

#include "flags.hpp"
#include "warfield/device.hpp"

namespace wf::cli {

/// The seconds that `work` takes, including whatever it leaves queued on the device.
template <class Work>
double seconds_for(const Device& device, Work work) {
  device.synchronize();
  const auto start = std::chrono::steady_clock::now();
  work();
  device.synchronize();
  return std::chrono::duration<double>(std::chrono::steady_clock::now() - start).count();
}

/// The flag --repeat.
class Repeats {
 public:
  void declare(Flags& flags) {
    flags.count("--repeat", times_, 1, 1'000'000, "Compute N times and report the fastest (default 1)");
  }

  template <class Work>
  [[nodiscard]] double fastest(const Device& device, Work work) const {
    double least = std::numeric_limits<double>::infinity();
    for (int time = 0; time < times_; ++time) least = std::min(least, seconds_for(device, work));
    return least;
  }

 private:
  int times_ = 1;
};

}  // namespace wf::cli
