// `warfield replay`: fights a recorded battle again, and checks each tick's hash.
#include "warfield/replay.hpp"

#include <fmt/core.h>

#include "battle_origin.hpp"
#include "battle_report.hpp"
#include "command.hpp"

namespace wf::cli {
namespace {

class ReplayCommand final : public Command {
 public:
  void declare(Flags& flags) override {
    flags.file("file", file_, "A replay, from `warfield battle --record`").required();
    flags.count("--ticks", ticks_, 0, std::numeric_limits<int>::max(), "Play at most N ticks (default: all)");
    flags.count("--rules", rules_version_, 1, std::numeric_limits<int>::max(),
                "Refused: a replay is played by its own rules");
    outputs_.declare(flags);
  }

  Status run(DeviceChoice& choice, Report& report) override {
    refuse_rules(file_, rules_version_);
    outputs_.open();
    Replay replay(choice.open(), file_);
    const Pacing pacing;
    const std::int64_t last_tick = std::min(replay.last_tick(), replay.first_tick() + ticks_);
    const double seconds =
        pacing.run(outputs_.watched({choice.open(), replay.battle(), last_tick, [&](int ticks) { replay.run(ticks); },
                                     [&] { return replay.finished(); }}));
    outputs_.finish(replay.battle(), pacing.interrupted(), report);
    report.set("seconds/ticks", seconds);

    if (const std::optional<std::int64_t> tick = replay.diverged_at()) {
      report.set("diverged_at", *tick);
      report.say(fmt::format("the battle DIFFERS from the record at tick {}", *tick));
      return Status::no;
    }
    report.set_null("diverged_at");
    report.say(fmt::format("ticks {} to {} match the record", replay.first_tick(), replay.battle().tick()));
    return Status::done;
  }

 private:
  std::filesystem::path file_;
  int ticks_ = std::numeric_limits<int>::max();
  int rules_version_ = 0;
  BattleReport outputs_;
};

}  // namespace

std::unique_ptr<Command> replay_command() { return std::make_unique<ReplayCommand>(); }

}  // namespace wf::cli
