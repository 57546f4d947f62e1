#pragma once

#include <chrono>
#include <utility>

#include "kernels/backend.hpp"
#include "warfield/battle.hpp"

namespace wf::detail {

/// Adds up where a tick's time goes. Work that is done early, for someone who looks, counts towards the next tick.
class StageClock {
 public:
  explicit StageClock(kernels::Backend& backend) : backend_(backend) {}

  /// Waits for the work. A stage that runs within another is not counted for that one too.
  template <class Work>
  void time(double StageTimes::*stage, const Work& work) {
    const auto start = std::chrono::steady_clock::now();
    const double counted = running_.total();
    work();
    backend_.synchronize();
    const std::chrono::duration<double> taken = std::chrono::steady_clock::now() - start;
    running_.*stage += taken.count() - (running_.total() - counted);
  }

  void end_tick() { last_ = std::exchange(running_, {}); }
  [[nodiscard]] StageTimes last() const { return last_; }

 private:
  kernels::Backend& backend_;
  StageTimes running_;
  StageTimes last_;
};

}  // namespace wf::detail
