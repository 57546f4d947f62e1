// `warfield-view`: watches or plays a battle or a crowd in a window.
#include <fmt/ranges.h>

#include <algorithm>

#include "battle_origin.hpp"
#include "core/battle_session.hpp"
#include "core/crowd_session.hpp"
#include "core/replay_files.hpp"
#include "crowd_origin.hpp"
#include "pacing.hpp"
#include "picture_flags.hpp"
#include "progress.hpp"
#include "sight_flags.hpp"
#include "warfield/error.hpp"
#include "window/app.hpp"

namespace wf::view {
namespace {

using File = std::filesystem::path;

/// The examples lie at a fixed place relative to the program, in a build folder as in an installation.
File examples_folder() {
  std::error_code ignored;
  return std::filesystem::read_symlink("/proc/self/exe", ignored).parent_path() / WARFIELD_EXAMPLES;
}

class Program {
 public:
  cli::Status run(int argc, const char* const* argv) {
    cli::Arguments arguments("warfield-view",
                             "Watch or play a battle or a crowd. Press H in the window for the controls.");
    declare(arguments.own_flags());
    if (!arguments.parse(argc, argv)) return cli::Status::done;
    if (filming_.every() && !filming_.wanted()) throw Error("--every needs --video");
    filming_.open();
    if (!record_.empty()) replays_.emplace(record_);

    Window window(window_size_);
    Loader loader({[this](const std::optional<File>& file) { return open_session(file); },
                   [this](const std::optional<File>& file) { return watched_files(file); },
                   [this](Session& session) { write_record(session); }});
    start_options_.choose_overlay = std::bind_front(&cli::OverlayFlags::apply_to, &overlay_);
    start_options_.examples = examples_folder();
    start_options_.panels = !no_panels_;
    App app(window, loader, start_options_);
    const cli::Pacing pacing;
    loader.runner().call([&](Session& session) { fast_forward(session, pacing); });
    cli::Report report;
    if (screenshot_.empty() || frames_ > 0 || filming_.wanted()) show(app, loader, pacing, report);
    if (!screenshot_.empty()) save_png(screenshot_, app.screenshot());
    loader.runner().call([&](Session& session) { finish(session, report); });
    filming_.finish(report);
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
    std::vector<cli::Flag> only_for_battles = of_battle;
    only_for_battles.insert(only_for_battles.end(), {save, record});
    std::ranges::copy(overlay_.declare(flags), std::back_inserter(only_for_battles));
    std::ranges::copy(sight_.declare(flags), std::back_inserter(only_for_battles));
    crowd_origin_.declare(flags, map, seed, only_for_battles);
    const auto accept_view = [this](const std::string& text) {
      const auto numbers = cli::parse_numbers<float>(text, ',', 3, kMaxSide);
      if (numbers) start_options_.view = {{(*numbers)[0], (*numbers)[1]}, (*numbers)[2]};
      return numbers.has_value();
    };
    flags.custom("--view", "X,Y,ZOOM", "a place and the pixels to a cell, such as 100,80,12", accept_view,
                 "Start on this place, with ZOOM pixels to a cell (default: the whole map)");
    const auto accept_window = [this](const std::string& text) {
      const auto numbers = cli::parse_numbers<float>(text, 'x', 2, kMaxSide);
      if (numbers) window_size_ = {static_cast<int>((*numbers)[0]), static_cast<int>((*numbers)[1])};
      return numbers && window_size_.cells() > 0;
    };
    flags.custom("--window", "WxH", "a size such as 1920x1080", accept_window, "The window's size (default 1280x720)");
    flags.output("--screenshot", screenshot_, cli::Output::png, "Write a PNG of the window, and leave");
    flags.toggle("--no-panels", no_panels_, "Start with the panels hidden, as after Tab");
    filming_.declare(flags, "Film every Nth tick (default 1)");
    flags.count("--frames", frames_, 1, kMax,
                "Draw N frames as it runs, print their times, and leave; or film N frames");
    choice_.declare(flags);
    flags.toggle("--json", as_json_, "Print one JSON object on leaving, and nothing else");
  }

  /// A file that is opened later is read with none of the command line's flags.
  std::unique_ptr<Session> open_session(const std::optional<File>& file) {
    if (!file && crowd_origin_.given()) {
      scenes::CrowdSetup setup = crowd_origin_.load(origin_.map(), origin_.seed());
      return std::make_unique<CrowdSession>(open_device(), std::move(setup));
    }
    const cli::BattleOrigin origin = file ? cli::BattleOrigin::of_file(*file) : origin_;
    if (const auto replay = origin.replay(); replay && !file && !record_.empty())
      throw Error(replay->string() + ": this is a replay already, so there is nothing to --record");
    cli::DeviceChoice choice = choice_;
    Playback playback =
        origin.replay() ? Playback(Replay(choice.open(), *origin.replay())) : Playback(origin.open(choice), recorder());
    auto [elevation, opacity, options] =
        (file ? cli::SightFlags{} : sight_).load(playback.battle().scenario().map.size());
    return std::make_unique<BattleSession>(
        std::move(playback), choice_.options(),
        SightGround{std::move(elevation), std::move(opacity), options, origin.generates_map()});
  }

  /// Each session has a device of its own, since one may be loading while another runs.
  [[nodiscard]] Device open_device() const { return cli::DeviceChoice(choice_).open(); }

  [[nodiscard]] std::vector<File> watched_files(const std::optional<File>& file) const {
    if (file) return cli::BattleOrigin::of_file(*file).sources();
    return origin_.sources();
  }

  /// Runs the ticks that --ticks asks for, and leaves the session paused.
  void fast_forward(Session& session, const cli::Pacing& pacing) const {
    if (speed_ > 0) session.set_speed(speed_);
    const auto advance = [&](int ticks) {
      for (int tick = 0; tick < ticks && !pacing.interrupted(); ++tick) session.step();
    };
    auto* const of_battle = dynamic_cast<BattleSession*>(&session);
    if (of_battle == nullptr) return advance(ticks_);
    const Playback& playback = of_battle->playback();
    const Battle& battle = playback.battle();
    std::ignore =
        pacing.run({battle.device(), battle, battle.tick() + ticks_, advance, [&] { return playback.over(); }});
  }

  /// Unless a person is playing, it ends with the battle, or when nobody in the crowd is on the way.
  void film(App& app, const cli::Pacing& pacing) {
    cli::Progress progress;
    for (int frames = 0; !app.closed() && !pacing.interrupted() && (frames_ == 0 || frames < frames_);) {
      const std::optional<Grid<Colour>> pixels = app.film_frame(filming_.every().value_or(1));
      if (!pixels) continue;
      filming_.add(*pixels);
      ++frames;
      const Scene& scene = app.scene();
      if (progress.due())
        progress.show(fmt::format("{} {}{}", scene.crowd ? "step" : "tick", scene.tick, filming_.progress()));
      if (scene.crowd ? !scene.crowd->under_way : scene.over && !app.has_player()) return;
    }
  }

  void show(App& app, Loader& loader, const cli::Pacing& pacing, cli::Report& report) {
    app.open();
    const std::int64_t first_tick = app.scene().tick;
    loader.runner().call([&](Session& session) {
      if (filming_.wanted()) session.take_over_ticks();
      if (filming_.wanted() && speed_ < 0 && !app.has_player()) session.set_speed(kSpeeds.back());
      // A battle with a player starts paused by default, so that the player can look at the map first.
      session.pause(speed_ == 0 || (speed_ < 0 && frames_ == 0 && app.has_player()));
    });
    std::vector<double> times;
    const Clock::time_point start = Clock::now();
    if (filming_.wanted()) film(app, pacing);
    while (!filming_.wanted() && !app.closed() && !pacing.interrupted() &&
           (frames_ == 0 || std::ssize(times) < frames_)) {
      const std::optional<double> seconds = app.frame(frames_ > 0);
      if (seconds && frames_ > 0) times.push_back(*seconds);
    }
    const double total = seconds_since(start);
    const auto ticks = static_cast<double>(app.scene().tick - first_tick);
    loader.runner().call([](Session& session) { session.pause(true); });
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

  std::function<void(const Playback&)> recorder() {
    if (!replays_) return {};
    return [this](const Playback& playback) { replays_->write(playback); };
  }

  void write_record(Session& session, bool last = false) {
    auto* const of_battle = dynamic_cast<BattleSession*>(&session);
    if (replays_ && of_battle != nullptr) replays_->write(of_battle->playback(), last);
  }

  void finish(Session& session, cli::Report& report) {
    const auto describe = [&](const char* unit, auto tick, std::uint64_t hash, const Device& device) {
      report.set("tick", tick);
      report.set("hash", fmt::format("{:016x}", hash));
      report.set("backend", to_string(device.backend()));
      report.say(fmt::format("{} {} (hash {:016x})", unit, tick, hash));
    };
    if (const auto* const of_crowd = dynamic_cast<CrowdSession*>(&session)) {
      const scenes::RoutedCrowd& routed = of_crowd->routed();
      return describe("step", routed.crowd().steps(), routed.crowd().hash(), routed.terrain().device());
    }
    write_record(session, true);
    if (replays_ && replays_->written().size() > 1)
      report.say(fmt::format("replays: {}", fmt::join(replays_->written(), ", ")));
    const Battle& battle = dynamic_cast<BattleSession&>(session).playback().battle();
    describe("tick", battle.tick(), battle.hash(), battle.device());
  }

  cli::CrowdOrigin crowd_origin_;
  cli::BattleOrigin origin_;
  cli::SightFlags sight_;
  cli::DeviceChoice choice_;
  cli::OverlayFlags overlay_;
  cli::Filming filming_;
  StartOptions start_options_;
  bool no_panels_ = false;
  Size window_size_{1280, 720};
  int ticks_ = 0;
  int speed_ = -1;  ///< Negative for the default.
  int frames_ = 0;  ///< 0 for no limit.
  std::filesystem::path screenshot_;
  std::filesystem::path record_;
  std::optional<ReplayFiles> replays_;
  bool as_json_ = false;
};

}  // namespace
}  // namespace wf::view

int main(int argc, char** argv) {
  return wf::cli::exit_status_of("warfield-view", [&] { return wf::view::Program().run(argc, argv); });
}
