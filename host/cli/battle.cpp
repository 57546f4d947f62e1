// `warfield battle`: fights a scenario, a saved battle, or two armies on a map.
#include <fmt/core.h>

#include "battle_origin.hpp"
#include "battle_report.hpp"

namespace wf::cli {
namespace {

constexpr int kDefaultTicks = 10'000;

class BattleCommand final : public Command {
 public:
  void declare(Flags& flags) override {
    origin_.declare(flags, "A TOML file or a save. Without one, two equal armies fight on a map");
    flags.count("--ticks", ticks_, 0, std::numeric_limits<int>::max(),
                fmt::format("Run at most N more ticks (default: to the time limit, or {})", kDefaultTicks));
    flags.output("--save", save_, Output::save, "Save the battle as it ends, for --resume");
    flags.output("--record", record_, Output::replay, "Write a replay, for `warfield replay`");
    outputs_.declare(flags);
  }

  Status run(DeviceChoice& choice, Report& report) override {
    outputs_.open();
    Battle battle = origin_.open(choice);
    const Pacing pacing;
    if (!record_.empty()) battle.record();

    const std::int64_t first_tick = battle.tick();
    const int limit = battle.scenario().victory.time_limit;
    const std::int64_t last_tick = ticks_ >= 0 ? first_tick + ticks_ : limit > 0 ? limit : first_tick + kDefaultTicks;
    const double seconds = pacing.run(outputs_.watched(
        {choice.open(), battle, last_tick, [&](int ticks) { battle.run(ticks); }, [&] { return battle.decided(); }}));
    if (!save_.empty()) battle.save(save_);
    if (!record_.empty()) battle.save_replay(record_);

    report.set("seconds/ticks", seconds);
    if (battle.tick() > first_tick) {
      const double rate = static_cast<double>(battle.tick() - first_tick) / seconds;
      report.say(fmt::format("{:.2f} s, {:.0f} ticks a second, on {}", seconds, rate, choice.open().name()));
    }
    outputs_.finish(battle, pacing.interrupted(), report);
    return Status::done;
  }

 private:
  BattleOrigin origin_;
  BattleReport outputs_;
  int ticks_ = -1;  ///< Negative for the default.
  std::filesystem::path save_;
  std::filesystem::path record_;
};

}  // namespace

std::unique_ptr<Command> battle_command() { return std::make_unique<BattleCommand>(); }

}  // namespace wf::cli
