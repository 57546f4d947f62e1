// `warfield-view`: watches or plays a battle or a crowd in a window.
#include <fmt/core.h>

#include <algorithm>

#include "battle_origin.hpp"
#include "core/battle_session.hpp"
#include "core/crowd_session.hpp"
#include "crowd_origin.hpp"
#include "pacing.hpp"
#include "sight_flags.hpp"
#include "warfield/error.hpp"
#include "window/app.hpp"

namespace wf::view {
namespace {

/// Parses exactly `count` numbers from 0 to `kMaxSide`, with `separator` between them.
std::optional<std::vector<float>> parse_numbers(std::string_view text, char separator, std::size_t count) {
  std::vector<float> numbers;
  for (std::size_t end = 0; end != std::string_view::npos; text.remove_prefix(end + 1)) {
    end = text.find(separator);
    const std::optional<float> number = cli::parse_number<float>(text.substr(0, end));
    if (!number || !(*number >= 0 && *number <= kMaxSide)) return std::nullopt;
    numbers.push_back(*number);
  }
  return numbers.size() == count ? std::optional(numbers) : std::nullopt;
}

class Program {
 public:
  cli::Status run(int argc, const char* const* argv) {
    cli::Arguments arguments("warfield-view",
                             "Watch or play a battle or a crowd. Press H in the window for the controls.");
    declare(arguments.own_flags());
    if (!arguments.parse(argc, argv)) return cli::Status::done;

    Window window(window_size_);
    Runner runner([this] { return open_session(); });
    App app(window, runner, start_options_);
    const cli::Pacing pacing;
    runner.call([&](Session& session) { fast_forward(session, pacing); });
    cli::Report report;
    if (!screenshot_.empty() && frames_ == 0) {
      save_png(screenshot_, app.screenshot());
    } else {
      show(app, runner, pacing, report);
    }
    runner.call([&](Session& /*session*/) { finish(report); });
    report.set("renderer", window.renderer());
    report.print(as_json_);
    return cli::Status::done;
  }

 private:
  void declare(cli::Flags flags) {
    constexpr int kMax = std::numeric_limits<int>::max();
    const auto [map, seed, of_battle] =
        origin_.declare(flags, "A TOML file, a save or a replay. Without one, two equal armies fight on a map");
    flags.count("--ticks", ticks_, 0, kMax, "Run N ticks, or steps of a crowd, before showing anything");
    flags.count("--speed", speed_, 0, kMax,
                "Ticks a second (default 30, 10 with a player, or 60 for a crowd); 0 starts paused");
    const cli::Flag save = flags.output("--save", start_options_.save_file, cli::Output::save,
                                        "Where the Save button writes (default warfield.save)");
    const cli::Flag record =
        flags.output("--record", record_, cli::Output::replay, "Write a replay, with your orders, on leaving");
    const auto accept_overlay = [this](const std::string& name) {
      const auto* const found = std::ranges::find(kOverlayNames, name, &OverlayName::flag);
      start_options_.overlay = static_cast<Overlay>(found - kOverlayNames.begin());
      return found != kOverlayNames.end();
    };
    std::string overlays;
    for (const OverlayName& name : kOverlayNames) overlays += (overlays.empty() ? "" : ", ") + std::string(name.flag);
    const cli::Flag overlay = flags.custom("--overlay", "NAME", "one of " + overlays, accept_overlay,
                                           "One of " + overlays + " (default territory)");
    const cli::Flag faction =
        flags.text("--faction", start_options_.faction, "Whose overlay it is (default: the first)");
    std::vector<cli::Flag> only_for_battles = of_battle;
    only_for_battles.insert(only_for_battles.end(), {save, record, overlay, faction});
    std::ranges::copy(sight_.declare(flags), std::back_inserter(only_for_battles));
    crowd_origin_.declare(flags, map, seed, only_for_battles);
    const auto accept_view = [this](const std::string& text) {
      const auto numbers = parse_numbers(text, ',', 3);
      if (numbers) start_options_.view = {{(*numbers)[0], (*numbers)[1]}, (*numbers)[2]};
      return numbers.has_value();
    };
    flags.custom("--view", "X,Y,ZOOM", "a place and the pixels to a cell, such as 100,80,12", accept_view,
                 "Start on this place, with ZOOM pixels to a cell (default: the whole map)");
    const auto accept_window = [this](const std::string& text) {
      const auto numbers = parse_numbers(text, 'x', 2);
      if (numbers) window_size_ = {static_cast<int>((*numbers)[0]), static_cast<int>((*numbers)[1])};
      return numbers && window_size_.cells() > 0;
    };
    flags.custom("--window", "WxH", "a size such as 1920x1080", accept_window, "The window's size (default 1280x720)");
    flags.output("--screenshot", screenshot_, cli::Output::png, "Write a PNG of the window, and leave");
    flags.count("--frames", frames_, 1, kMax, "Draw N frames as it runs, print their times, and leave");
    choice_.declare(flags);
    flags.toggle("--json", as_json_, "Print one JSON object on leaving, and nothing else");
  }

  std::unique_ptr<Session> open_session() {
    if (crowd_origin_.given()) {
      scenes::CrowdSetup setup = crowd_origin_.load(origin_.map(), origin_.seed());
      auto session = std::make_unique<CrowdSession>(choice_.open(), std::move(setup));
      crowd_ = session.get();
      return session;
    }
    Playback playback = open_playback();
    auto [elevation, opacity, options] = sight_.load(playback.battle().scenario().map.size());
    auto session = std::make_unique<BattleSession>(
        std::move(playback), choice_.options(),
        SightGround{std::move(elevation), std::move(opacity), options, origin_.generates_map()});
    playback_ = &session->playback();
    return session;
  }

  Playback open_playback() {
    if (const auto replay = origin_.replay()) {
      if (!record_.empty())
        throw Error(replay->string() + ": this is a replay already, so there is nothing to --record");
      return Playback(Replay(choice_.open(), *replay));
    }
    Battle battle = origin_.open(choice_);
    if (!record_.empty()) battle.record();
    return Playback(std::move(battle));
  }

  /// Runs the ticks that --ticks asks for, and leaves the session paused.
  void fast_forward(Session& session, const cli::Pacing& pacing) const {
    if (speed_ > 0) session.set_speed(speed_);
    const auto advance = [&](int ticks) {
      for (int tick = 0; tick < ticks && !pacing.interrupted(); ++tick) session.step();
    };
    if (crowd_ != nullptr) return advance(ticks_);
    const Battle& battle = playback_->battle();
    std::ignore =
        pacing.run({battle.device(), battle, battle.tick() + ticks_, advance, [&] { return playback_->over(); }, {}});
  }

  void show(App& app, Runner& runner, const cli::Pacing& pacing, cli::Report& report) const {
    app.open();
    const std::int64_t first_tick = app.scene().tick;
    runner.post([this](Session& session) {
      // A battle with a player starts paused by default, so that the player can look at the map first.
      const bool has_player = playback_ != nullptr && playback_->has_player();
      session.pause(speed_ == 0 || (speed_ < 0 && frames_ == 0 && has_player));
    });
    std::vector<double> times;
    const Clock::time_point start = Clock::now();
    while (!app.closed() && !pacing.interrupted() && (frames_ == 0 || std::ssize(times) < frames_)) {
      const std::optional<double> seconds = app.frame(frames_ > 0);
      if (seconds && frames_ > 0) times.push_back(*seconds);
    }
    const double total = seconds_since(start);
    const auto ticks = static_cast<double>(app.scene().tick - first_tick);
    runner.call([](Session& session) { session.pause(true); });
    if (!screenshot_.empty()) save_png(screenshot_, app.screenshot());
    if (times.empty()) return;

    std::ranges::sort(times);
    const double median = times[times.size() / 2];
    const double rate = static_cast<double>(times.size()) / total;
    report.set("frames", times.size());
    report.set("seconds/frame", median);
    report.set("seconds/total", total);
    report.say(fmt::format("{} frames, of {:.1f} ms in the median; {:.1f} frames and {:.1f} ticks a second",
                           times.size(), median * 1000, rate, ticks / total));
  }

  void finish(cli::Report& report) const {
    const auto describe = [&](const char* unit, auto tick, std::uint64_t hash, const Device& device) {
      report.set("tick", tick);
      report.set("hash", fmt::format("{:016x}", hash));
      report.set("backend", to_string(device.backend()));
      report.say(fmt::format("{} {} (hash {:016x})", unit, tick, hash));
    };
    if (crowd_ != nullptr) {
      const scenes::RoutedCrowd& routed = crowd_->routed();
      return describe("step", routed.crowd().steps(), routed.crowd().hash(), routed.terrain().device());
    }
    const Battle& battle = playback_->battle();
    if (!record_.empty()) battle.save_replay(record_);
    describe("tick", battle.tick(), battle.hash(), battle.device());
  }

  // One of these two is set. They are for the session's thread alone.
  const Playback* playback_ = nullptr;
  const CrowdSession* crowd_ = nullptr;

  cli::CrowdOrigin crowd_origin_;
  cli::BattleOrigin origin_;
  cli::SightFlags sight_;
  cli::DeviceChoice choice_;
  StartOptions start_options_;
  Size window_size_{1280, 720};
  int ticks_ = 0;
  int speed_ = -1;  ///< Negative for the default.
  int frames_ = 0;  ///< 0 for no limit.
  std::filesystem::path screenshot_;
  std::filesystem::path record_;
  bool as_json_ = false;
};

}  // namespace
}  // namespace wf::view

int main(int argc, char** argv) {
  return wf::cli::exit_status_of("warfield-view", [&] { return wf::view::Program().run(argc, argv); });
}
