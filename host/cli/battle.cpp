// `warfield battle`: two armies cross a map and fight.
#include "warfield/battle.hpp"

#include <fmt/core.h>

#include <atomic>
#include <csignal>

#include "command.hpp"
#include "progress.hpp"
#include "timing.hpp"
#include "warfield/error.hpp"
#include "warfield/maps.hpp"
#include "warfield/picture.hpp"

namespace wf::cli {
namespace {

constexpr int kDemoSide = 512;
constexpr int kDemoUnits = 20'000;
constexpr int kDemoTicks = 1000;
constexpr double kStretchSeconds = 0.1;  // Between looks at Ctrl-C and the progress line.

/// Set by Ctrl-C, on whichever thread gets the signal.
std::atomic<bool>& interrupted() {
  static constinit std::atomic<bool> flag{false};
  return flag;
}

/// The demo's armies, or smaller ones that leave a small map room to move.
int units_to_suit(const Grid<Cost>& map) {
  const auto open = std::ssize(map.values()) - std::ranges::count(map.values(), kWall);
  return static_cast<int>(std::clamp<std::ptrdiff_t>(open / 10, 2, kDemoUnits));
}

/// Runs the battle in stretches until `last_tick`, its decision or Ctrl-C. Returns the seconds that the ticks took.
double fight(const Device& device, Battle& battle, int last_tick) {
  const Progress progress;
  double seconds = 0;
  for (int stretch = 1; battle.tick() < last_tick && !battle.decided() && !interrupted();) {
    const int ticks = std::min(stretch, last_tick - static_cast<int>(battle.tick()));
    const double taken = seconds_for(device, [&] { battle.run(ticks); });
    seconds += taken;
    stretch = static_cast<int>(std::clamp(ticks * kStretchSeconds / taken, 1.0, 2.0 * ticks));

    if (!progress.visible()) continue;
    std::string line = fmt::format("tick {} of {}", battle.tick(), last_tick);
    for (const FactionStatus& faction : battle.factions()) line += fmt::format(", {} {}", faction.name, faction.alive);
    progress.show(line);
  }
  return seconds;
}

void describe(const Battle& battle, Report& report) {
  const std::vector<FactionStatus> factions = battle.factions();
  const std::string hash = fmt::format("{:016x}", battle.hash());
  report.set("tick", battle.tick());
  report.set("hash", hash);

  std::string outcome = interrupted() ? "interrupted" : "undecided";
  report.set_null("winner");
  if (const std::optional<int> winner = battle.winner()) {
    const std::string& name = factions[static_cast<std::size_t>(*winner)].name;
    report.set("winner", name);
    outcome = name + " has won";
  } else if (battle.decided()) {
    report.set("winner", "draw");
    outcome = "a draw";
  }
  report.say(fmt::format("tick {}: {} (hash {})", battle.tick(), outcome, hash));

  for (std::size_t index = 0; index < factions.size(); ++index) {
    const FactionStatus& faction = factions[index];
    const std::string key = fmt::format("factions/{}/", index);
    report.set(key + "name", faction.name);
    report.set(key + "alive", faction.alive);
    report.set(key + "fallen", faction.fallen);
    report.set(key + "territory", faction.territory);
    report.say(fmt::format("{}: {} alive, {} fallen, {} cells held", faction.name, faction.alive, faction.fallen,
                           faction.territory));
  }
  report.set_truth("interrupted", interrupted());
}

/// Catches a mistyped folder before a long battle rather than after it.
void check_folder_of(const std::filesystem::path& file) {
  std::error_code ignored;
  if (file.has_parent_path() && !std::filesystem::is_directory(file.parent_path(), ignored)) {
    throw Error(fmt::format("{}: cannot be written: there is no folder {}", file.string(), file.parent_path().string()),
                Error::Cause::disk);
  }
}

class BattleCommand final : public Command {
 public:
  void declare(Flags& flags) override {
    const Flag map = flags.file("--map", map_, "Fight on a .map, .txt, .png or .npy file");
    flags
        .count("--size", side_, 1, kMaxSide,
               fmt::format("Fight on a generated map, N cells a side (default {})", kDemoSide))
        .excludes(map);
    flags.count("--units", units_, 2, static_cast<int>(kMaxCount),
                fmt::format("Units in both armies together (default {}, or fewer on a small map)", kDemoUnits));
    flags.count("--ticks", ticks_, 0, std::numeric_limits<int>::max(),
                fmt::format("Stop after N ticks if the battle is still undecided (default {})", kDemoTicks));
    const auto accept_seed = [this](const std::string& text) {
      const std::optional<std::uint64_t> seed = parse_number<std::uint64_t>(text);
      if (seed) seed_ = *seed;
      return seed.has_value();
    };
    flags.custom("--seed", "N", "a whole number from 0 to 2^64 - 1", accept_seed,
                 "Decides the generated map and the battle (default 1)");
    flags.file("--png", png_, "Draw the battle as it ends");
  }

  Status run(DeviceChoice& choice, Report& report) override {
    check_folder_of(png_);
    Grid<Cost> map = map_.empty() ? generate_map({side_, side_}, seed_) : load_map(map_);
    std::signal(SIGINT, [](int /*signal*/) { interrupted() = true; });
    const int units = units_ > 0 ? units_ : units_to_suit(map);
    const Scenario scenario = skirmish(std::move(map), units, seed_);

    const Device& device = choice.open();
    Battle battle(device, scenario);
    const double seconds = fight(device, battle, ticks_);
    if (!png_.empty()) {
      Picture picture(scenario.map);
      picture.draw_territory(battle.territory());
      picture.draw_units(battle.units());
      picture.save(png_);
    }

    describe(battle, report);
    report.set("seconds/ticks", seconds);
    if (battle.tick() > 0) {
      const double rate = static_cast<double>(battle.tick()) / seconds;
      report.say(fmt::format("{:.2f} s, {:.0f} ticks a second, on {}", seconds, rate, device.name()));
    }
    return Status::done;
  }

 private:
  std::filesystem::path map_;
  int side_ = kDemoSide;
  int units_ = 0;  ///< 0 to suit the map.
  int ticks_ = kDemoTicks;
  std::uint64_t seed_ = 1;
  std::filesystem::path png_;
};

}  // namespace

std::unique_ptr<Command> battle_command() { return std::make_unique<BattleCommand>(); }

}  // namespace wf::cli
