#pragma once

#include <functional>

#include "warfield/battle.hpp"

namespace wf::cli {

/// Runs a long battle in stretches, between which it shows progress and looks for Ctrl-C.
class Pacing {
 public:
  /// From here on Ctrl-C only ends the run, and so do SIGTERM and SIGHUP.
  Pacing();

  struct Run {
    const Device& device;
    const Battle& battle;
    std::int64_t last_tick;
    std::function<void(int)> advance;
    std::function<bool()> over;
    std::function<void()> after_tick{};
    std::function<std::string()> more_progress{};  ///< For the end of the line of progress.
  };
  /// Calls `advance(ticks)` until the battle reaches `last_tick`, `over()` holds, or Ctrl-C comes. With `after_tick`,
  /// it does so a tick at a time. Returns the seconds spent in `advance`.
  [[nodiscard]] double run(const Run& run) const;

  [[nodiscard]] bool interrupted() const;
};

}  // namespace wf::cli
