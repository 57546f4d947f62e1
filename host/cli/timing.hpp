#pragma once

#include <algorithm>
#include <array>
#include <chrono>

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

  /// Runs the stages in turn, again and again, and returns the least seconds of each.
  template <class... Stages>
  [[nodiscard]] std::array<double, sizeof...(Stages)> fastest(const Device& device, Stages... stages) const {
    std::array least{seconds_for(device, stages)...};
    for (int time = 1; time < times_; ++time) {
      const std::array seconds{seconds_for(device, stages)...};
      std::ranges::transform(least, seconds, least.begin(), std::ranges::min);
    }
    return least;
  }

 private:
  int times_ = 1;
};

}  // namespace wf::cli
