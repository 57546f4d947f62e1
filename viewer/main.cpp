// `warfield-view`: watches or plays a battle in a window.
#include <fmt/core.h>

#include <algorithm>

#include "battle_origin.hpp"
#include "pacing.hpp"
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
    cli::Arguments arguments("warfield-view", "Watch or play a battle. Press H in the window for the controls.");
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
    runner.call([&](Session& session) { finish(session, report); });
    report.set("renderer", window.renderer());
    report.print(as_json_);
    return cli::Status::done;
  }

 private:
  void declare(cli::Flags flags) {
    constexpr int kMax = std::numeric_limits<int>::max();
    origin_.declare(flags, "A TOML file, a save or a replay. Without one, two equal armies fight on a map");
    flags.count("--ticks", ticks_, 0, kMax, "Run N ticks before showing the battle");
    flags.count("--speed", speed_, 0, kMax, "Ticks a second (default 30, or 10 with a player); 0 starts paused");
    flags.output("--save", start_options_.save_file, cli::Output::save,
                 "Where the Save button writes (default warfield.save)");
    flags.output("--record", record_, cli::Output::replay, "Write a replay, with your orders, on leaving");
    const auto accept_overlay = [this](const std::string& name) {
      const auto* const found = std::ranges::find(kOverlayNames, name, &OverlayName::flag);
      start_options_.overlay = static_cast<Overlay>(found - kOverlayNames.begin());
      return found != kOverlayNames.end();
    };
    std::string overlays;
    for (const OverlayName& name : kOverlayNames) overlays += (overlays.empty() ? "" : ", ") + std::string(name.flag);
    flags.custom("--overlay", "NAME", "one of " + overlays, accept_overlay,
                 "One of " + overlays + " (default territory)");
    flags.text("--faction", start_options_.faction, "Whose overlay it is (default: the first)");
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
    flags.count("--frames", frames_, 1, kMax, "Draw N frames of the running battle, print their times, and leave");
    choice_.declare(flags);
    flags.toggle("--json", as_json_, "Print one JSON object on leaving, and nothing else");
  }

  std::unique_ptr<Session> open_session() {
    if (const auto replay = origin_.replay()) {
      if (!record_.empty())
        throw Error(replay->string() + ": this is a replay already, so there is nothing to --record");
      return std::make_unique<Session>(Playback(Replay(choice_.open(), *replay)), choice_.options());
    }
    Battle battle = origin_.open(choice_);
    if (!record_.empty()) battle.record();
    return std::make_unique<Session>(Playback(std::move(battle)), choice_.options());
  }

  /// Runs the ticks that --ticks asks for, and leaves the session paused.
  void fast_forward(Session& session, const cli::Pacing& pacing) const {
    if (speed_ > 0) session.set_speed(speed_);
    const Battle& battle = session.playback().battle();
    const auto advance = [&](int ticks) {
      for (int tick = 0; tick < ticks; ++tick) session.step();
    };
    std::ignore = pacing.run(
        {battle.device(), battle, battle.tick() + ticks_, advance, [&] { return session.playback().over(); }, {}});
  }

  void show(App& app, Runner& runner, const cli::Pacing& pacing, cli::Report& report) const {
    app.open();
    const std::int64_t first_tick = app.scene().tick;
    runner.post([this](Session& session) {
      // A battle with a player starts paused by default, so that the player can look at the map first.
      session.pause(speed_ == 0 || (speed_ < 0 && frames_ == 0 && session.playback().has_player()));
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

  void finish(Session& session, cli::Report& report) const {
    const Battle& battle = session.playback().battle();
    if (!record_.empty()) battle.save_replay(record_);
    const std::string hash = fmt::format("{:016x}", battle.hash());
    report.set("tick", battle.tick());
    report.set("hash", hash);
    report.set("backend", to_string(battle.device().backend()));
    report.say(fmt::format("tick {} (hash {})", battle.tick(), hash));
  }

  cli::BattleOrigin origin_;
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
