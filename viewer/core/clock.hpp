#pragma once

#include <chrono>
#include <deque>

namespace wf::view {

using Clock = std::chrono::steady_clock;

inline double seconds_since(Clock::time_point start) {
  return std::chrono::duration<double>(Clock::now() - start).count();
}

/// How many ticks a second have lately been run.
class RateMeter {
 public:
  void count(Clock::time_point tick) {
    ticks_.push_back(tick);
    while (ticks_.size() > 2 && tick - ticks_[1] >= std::chrono::seconds(1)) ticks_.pop_front();
  }
  /// Call it after a pause, and when the speed is changed.
  void restart() { ticks_.clear(); }

  /// 0 until two ticks have been counted.
  [[nodiscard]] double rate() const {
    if (ticks_.size() < 2 || ticks_.back() == ticks_.front()) return 0;
    return static_cast<double>(ticks_.size() - 1) /
           std::chrono::duration<double>(ticks_.back() - ticks_.front()).count();
  }

 private:
  std::deque<Clock::time_point> ticks_;
};

}  // namespace wf::view
