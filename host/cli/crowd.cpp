// `warfield crowd`: walks agents to their goals.
#include <fmt/ranges.h>

#include "command.hpp"
#include "crowd_origin.hpp"
#include "crowd_painter.hpp"
#include "pacing.hpp"
#include "picture_flags.hpp"
#include "progress.hpp"
#include "timing.hpp"
#include "tracks.hpp"
#include "warfield/error.hpp"
#include "warfield/picture.hpp"

namespace wf::cli {
namespace {

constexpr int kTrackSteps = 10;

class CrowdCommand final : public Command {
 public:
  void declare(Flags& flags) override {
    constexpr int kMost = std::numeric_limits<int>::max();
    const Flag map = map_.declare(flags, "MAP", MapFlags::kHelp);
    origin_.declare(flags, map, flags.seed(seed_, "Shifts the agents of a scene a little (default 1)"));
    flags.count("--steps", steps_, 0, kMost,
                fmt::format("Take at most N steps (default {}); it ends sooner once nobody is on the way", steps_));
    flags.output("--tracks", tracks_, Output::csv, "Write each agent's positions as CSV");
    flags.output("--png", png_, Output::png, "Draw the tracks, and the agents as they end");
    filming_.declare(
        flags, fmt::format("Take every Nth step for --tracks (default {}) and for --video (default 1)", kTrackSteps));
    declare_framing(flags, framing_);
  }

  Status run(DeviceChoice& choice, Report& report) override {
    if (filming_.every() && !filming_.wanted() && tracks_.empty()) throw Error("--every needs --tracks or --video");
    filming_.open();
    const scenes::CrowdSetup setup = origin_.load(map_, seed_);
    const Device& device = choice.open();
    scenes::RoutedCrowd routed(device, setup);
    const Pacing pacing;
    std::optional<CrowdPainter> painter;
    if (!png_.empty()) painter.emplace(routed, framing_);
    const double seconds = walk(routed, pacing);
    if (!tracks_.empty()) table_.save(tracks_);
    if (painter) save_png(png_, painter->paint(sketch_->tracks()));
    filming_.finish(report);

    describe(routed, pacing.interrupted(), report);
    report.set("seconds/steps", seconds);
    if (const auto steps = static_cast<double>(routed.crowd().steps()); steps > 0)
      report.say(fmt::format("{:.2f} s, {:.0f} steps a second, on {}", seconds, steps / seconds, device.name()));
    return Status::done;
  }

 private:
  /// Returns the seconds spent in steps.
  double walk(scenes::RoutedCrowd& routed, const Pacing& pacing) {
    const CrowdSimulator& crowd = routed.crowd();
    const Device device = routed.terrain().device();
    if (!png_.empty()) sketch_.emplace(routed);
    std::optional<CrowdPainter> painter;
    framing_.size = framing_.size.value_or(kFilmSize);
    if (filming_.wanted()) painter.emplace(routed, framing_);
    const int every = filming_.every().value_or(kTrackSteps);
    Progress progress;
    double seconds = 0;
    for (int step = 0;; ++step) {
      if (table_.full()) warn("the tracks have reached 1 GiB, so the run ends here; raise --every to go further");
      // The first step puts agents outside walls and apart, even if none has a goal.
      const bool last = step == steps_ || (step > 0 && !routed.under_way()) || table_.full() || pacing.interrupted();
      if (!tracks_.empty())
        last || step % every == 0 ? table_.add(routed, crowd.ids()) : table_.add(routed, routed.leaving());
      filming_.offer(
          step, [&] { return painter->paint(); }, last);
      if (last) return seconds;

      seconds += seconds_for(device, [&] { routed.step(); });
      if (sketch_) sketch_->extend();
      if (!progress.due()) continue;
      progress.show(fmt::format("step {}, {} arrived{}", step + 1,
                                routed.left() + crowd.ids({.status = AgentStatus::arrived}).size(),
                                filming_.progress()));
    }
  }

  static void describe(const scenes::RoutedCrowd& routed, bool interrupted, Report& report) {
    const CrowdSimulator& crowd = routed.crowd();
    std::array<std::size_t, kAgentStatusNames.size()> counts{};
    for (const AgentStatus status : routed.statuses(crowd.ids())) ++counts.at(static_cast<std::size_t>(status));
    counts[static_cast<std::size_t>(AgentStatus::arrived)] += routed.left();

    const std::string hash = fmt::format("{:016x}", crowd.hash());
    const bool finished = !routed.under_way();
    report.set("steps", crowd.steps());
    report.set("hash", hash);
    report.set_bool("finished", finished);
    report.set_bool("interrupted", interrupted);
    report.set("agents", crowd.size() + routed.left());
    std::vector<std::string> parts;
    for (std::size_t status = 0; status < counts.size(); ++status) {
      const std::string name = kAgentStatusNames.at(status);
      report.set("statuses/" + name, counts.at(status));
      if (counts.at(status) > 0) parts.push_back(fmt::format("{} {}", counts.at(status), name));
    }
    report.say(fmt::format("step {}: {} (hash {})", crowd.steps(),
                           finished      ? "finished"
                           : interrupted ? "interrupted"
                                         : "not finished",
                           hash));
    report.say(fmt::format("agents: {}", fmt::join(parts, ", ")));
    if (counts[static_cast<std::size_t>(AgentStatus::stranded)] > 0)
      report.say("the stranded have no way to their goals, or none that is wide enough");
  }

  MapFlags map_;
  CrowdOrigin origin_;
  std::optional<std::uint64_t> seed_;
  int steps_ = 20'000;
  Filming filming_;
  PictureOptions framing_;
  std::filesystem::path tracks_;
  std::filesystem::path png_;
  TrackTable table_;
  std::optional<TrackSketch> sketch_;
};

}  // namespace

std::unique_ptr<Command> crowd_command() { return std::make_unique<CrowdCommand>(); }

}  // namespace wf::cli
