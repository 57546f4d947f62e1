#include "pacing.hpp"

#include <fmt/core.h>

#include <atomic>
#include <csignal>

#include "progress.hpp"
#include "timing.hpp"

namespace wf::cli {
namespace {

constexpr double kStretchSeconds = 0.1;

/// Set on whichever thread gets the signal.
constinit std::atomic<bool> asked_to_stop{false};

}  // namespace

Pacing::Pacing() {
  constexpr auto kAskToStop = [](int /*signal*/) { asked_to_stop = true; };
  for (const int number : {SIGINT, SIGTERM}) std::signal(number, kAskToStop);
#ifdef SIGHUP
  if (std::signal(SIGHUP, kAskToStop) == SIG_IGN) std::signal(SIGHUP, SIG_IGN);  // As under nohup.
#endif
}

bool Pacing::interrupted() const { return asked_to_stop; }

double Pacing::run(const Run& run) const {
  Progress progress;
  double seconds = 0;
  for (int stretch = 1; run.battle.tick() < run.last_tick && !run.over() && !interrupted();) {
    const auto ticks = static_cast<int>(std::min<std::int64_t>(stretch, run.last_tick - run.battle.tick()));
    const double taken = seconds_for(run.device, [&] { run.advance(ticks); });
    seconds += taken;
    if (run.after_tick) {
      run.after_tick();
    } else {
      stretch = static_cast<int>(std::clamp(ticks * kStretchSeconds / taken, 1.0, 2.0 * ticks));
    }

    if (!progress.due()) continue;
    std::string line = fmt::format("tick {} of {}", run.battle.tick(), run.last_tick);
    for (const FactionStatus& faction : run.battle.factions())
      line += fmt::format(", {} {}", faction.name, faction.alive);
    progress.show(run.more_progress ? line + run.more_progress() : line);
  }
  return seconds;
}

}  // namespace wf::cli
