#include "battle_session.hpp"

#include <fmt/core.h>

#include "details.hpp"
#include "drawing/caption.hpp"
#include "warfield/error.hpp"

namespace wf::view {
namespace {

constexpr int kWatchingSpeed = 30;
constexpr int kPlayingSpeed = 10;
/// While the battle runs, `refresh_summary` takes at most 1 / kSummaryTimeShare of the time.
constexpr int kSummaryTimeShare = 20;
/// Stage times are averaged over about this many ticks, since flow fields are not solved in every tick.
constexpr int kTicksAveraged = 32;
/// A seek stops after this long to show where it has got to, and to hear of a new target.
constexpr double kSeekSliceSeconds = 0.15;

Ground ground_of(const Scenario& scenario, const SightGround& given) {
  return Ground(scenario.map, given.elevation.values().empty() ? scenario.elevation : given.elevation);
}

}  // namespace

BattleSession::BattleSession(Playback playback, DeviceOptions options, SightGround ground)
    : Session(ground_of(playback.battle().scenario(), ground)),
      playback_(std::move(playback)),
      layers_(playback_.battle(), std::move(ground)),
      options_(std::move(options)) {
  set_speed(playback_.has_player() ? kPlayingSpeed : kWatchingSpeed);
  const std::vector<Refusal> earlier = playback_.battle().refusals();
  if (!earlier.empty()) last_refusal_ = earlier.back();
  refresh_summary();
}

SessionInfo BattleSession::info() const {
  const Scenario& scenario = playback_.battle().scenario();
  SessionInfo info{.map = scenario.map.size(),
                   .kinds = scenario.kinds,
                   .factions = scenario.factions,
                   .terrain = ground().texture(),
                   .palette = Palette(scenario),
                   .rules = scenario.rules,
                   .replay = playback_.replay() != nullptr};
  for (int faction = 0; faction < std::ssize(scenario.factions); ++faction) {
    info.commandable.push_back(playback_.can_command(faction));
    if (!info.player && playback_.has_player() && info.commandable.back()) info.player = faction;
  }
  return info;
}

std::optional<Clock::time_point> BattleSession::next_tick() const {
  return seeking() ? ticked_at() : Session::next_tick();
}

void BattleSession::step() {
  if (seeking()) {
    seek_on();
  } else if (!over()) {
    run_tick();
  }
  summary_stale_ = true;
  refresh_summary();
}

void BattleSession::seek_on() {
  const Clock::time_point start = Clock::now();
  if (wanted_seek_) playback_.seek(*std::exchange(wanted_seek_, std::nullopt));
  while (playback_.seeking() && seconds_since(start) < kSeekSliceSeconds) {
    playback_.step();
    layers_.observe(playback_.battle());
  }
  const std::vector<Refusal> refusals = playback_.battle().refusals();
  last_refusal_ = refusals.empty() ? std::nullopt : std::optional(refusals.back());
}

void BattleSession::run_tick() {
  begin_tick();
  playback_.step();
  layers_.observe(playback_.battle());
  if (const std::vector<Refusal> refusals = playback_.battle().refusals();
      !refusals.empty() && refusals.back() != last_refusal_) {
    last_refusal_ = refusals.back();
    notify(last_refusal_->reason);
  }

  const StageTimes times = playback_.battle().last_tick_times();
  ticks_timed_ = std::min(ticks_timed_ + 1, kTicksAveraged);
  for (const auto stage : {&StageTimes::orders, &StageTimes::influence, &StageTimes::fields, &StageTimes::decisions,
                           &StageTimes::moves, &StageTimes::upkeep}) {
    times_.*stage += (times.*stage - times_.*stage) / ticks_timed_;
  }
  end_tick(times_.total());
}

void BattleSession::handle(const ControlEvent& event) {
  const std::int64_t newest = playback_.newest_tick();
  if (std::optional<std::string> reason = controls_.handle(event)) notify(std::move(*reason));
  if (const auto* asked = std::get_if<Restart>(&event)) {
    restart(asked->other_luck);
  } else if (playback_.newest_tick() < newest) {
    notify(fmt::format("The battle takes a new course from tick {}", with_commas(tick())));
  }
  layers_.forget_after(playback_.newest_tick());
  summary_stale_ = true;
}

void BattleSession::restart(bool other_luck) {
  try {
    playback_.restart(other_luck);
  } catch (const Error& error) {
    if (error.cause() != Error::Cause::disk) throw;
    return notify(error.what());
  }
  wanted_seek_.reset();
  if (playback_.has_player()) set_speed(kPlayingSpeed);
  pause(playback_.has_player());
  notify(other_luck ? "A rematch, with other luck" : "From the start");
}

void BattleSession::save(const std::filesystem::path& file) {
  try {
    playback_.battle().save(file);
    notify(fmt::format("Saved tick {} in {}", playback_.battle().tick(), file.string()));
  } catch (const Error& error) {
    notify(error.what());
  }
}

void BattleSession::switch_backend() {
  try {
    const bool on_cpu = playback_.battle().device().backend() == Backend::cpu;
    playback_.move_to(on_cpu ? Device::cuda(options_) : Device::cpu(options_));
    ticks_timed_ = 0;
    notify("Now on " + playback_.battle().device().name());
  } catch (const Error& error) {
    notify(error.what());
  }
}

void BattleSession::refresh_summary() {
  const Battle& battle = playback_.battle();
  const Clock::time_point start = Clock::now();
  if (!summary_stale_ || (start < next_summary_at_ && next_tick())) return;
  factions_ = battle.factions();
  tallies_ = layers_.tallies(battle);
  accounts_ = battle.accounts();
  // The plots and the timeline keep what is ahead while the battle has gone back.
  if (tick() == playback_.newest_tick() || history_.entries().back().tick < tick()) {
    history_.record(tick(), factions_);
    marks_ = std::make_shared<const std::vector<TimelineMark>>(marks_of(playback_, layers_.first_casualty()));
  }
  const ViewRequest whole{.grid = minimap_grid(battle.scenario().map.size()),
                          .faction = fog_of_.value_or(0),
                          .fog = fog_of_.has_value(),
                          .banners = false};
  minimap_ = std::make_shared<const TintImage>(layers_.compose(battle, ground(), whole, {}).tint_image);
  summary_stale_ = false;
  next_summary_at_ = start + (Clock::now() - start) * kSummaryTimeShare;
}

Scene BattleSession::capture(const ViewRequest& request) {
  const Battle& battle = playback_.battle();
  set_overlay(request.overlay, request.faction);
  controls_.drop_the_fallen();
  const std::optional<int> fog_of = request.fog ? std::optional(request.faction) : std::nullopt;
  if (std::exchange(fog_of_, fog_of) != fog_of) summary_stale_ = true;
  refresh_summary();

  Scene scene = blank_scene(request);
  static_cast<Layers&>(scene) = layers_.compose(battle, ground(), request, controls_.focus());
  scene.minimap = minimap_;

  scene.mode = controls_.mode();
  scene.active_faction = controls_.active_faction();
  scene.selected = selected_regiments(battle, scene.mode);
  if (controls_.focus()) scene.focus = details_of(battle, *controls_.focus());
  if (const auto* selected = std::get_if<CellSelected>(&scene.mode))
    scene.cell = details_of(battle, selected->cell, controls_.focus());
  if (const auto* card = std::get_if<CardSelected>(&scene.mode); card != nullptr && request.hover) {
    scene.preview = {*request.hover, card->kind,
                     playback_.check({scene.active_faction, Summon{card->kind, *request.hover}})};
  }

  const bool diverged = playback_.replay() != nullptr && playback_.replay()->diverged_at();
  scene.outcome = diverged ? "The battle differs from its record here" : outcome_of(battle);
  scene.ending = diverged ? Ending::none : battle.ending();
  scene.timeline = timeline_of(playback_);
  scene.timeline.marks = marks_;
  if (seeking()) scene.timeline.target = wanted_seek_.value_or(playback_.seek_target());
  scene.factions = factions_;
  scene.tallies = tallies_;
  scene.accounts = accounts_;
  scene.history = history_;
  scene.times = times_;
  scene.backend = battle.device().backend();
  scene.device = battle.device().name();
  return scene;
}

}  // namespace wf::view
