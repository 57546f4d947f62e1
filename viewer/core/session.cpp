#include "session.hpp"

#include <fmt/core.h>

#include <cmath>

#include "warfield/error.hpp"

namespace wf::view {
namespace {

constexpr int kWatchingSpeed = 30;
constexpr int kPlayingSpeed = 10;
constexpr int kMaxTextureSide = 4096;  // Pixels.
constexpr int kMinTextureSide = 690;
constexpr int kTicksPerObservation = 4;
constexpr int kMinimapSide = 220;
/// While the battle runs, `refresh_summary` takes at most 1 / kSummaryTimeShare of the time.
constexpr int kSummaryTimeShare = 20;
/// Stage times are averaged over about this many ticks, since flow fields are not solved in every tick.
constexpr int kTicksAveraged = 32;

/// The map, subsampled if it is too large for a texture.
Grid<Cost> downsampled(const Grid<Cost>& map) {
  const int stride = (std::max(map.width(), map.height()) + kMaxTextureSide - 1) / kMaxTextureSide;
  const SampleGrid grid{{{}, map.size()}, stride};
  Grid<Cost> base_map(grid.blocks());
  for (int y = 0; y < base_map.height(); ++y) {
    for (int x = 0; x < base_map.width(); ++x) base_map[{x, y}] = map[grid.cell_of({x, y})];
  }
  return base_map;
}

SampleGrid on_cell(Cell cell) { return {{cell, {1, 1}}}; }

std::string outcome_of(const Playback& playback) {
  if (playback.replay() != nullptr && playback.replay()->diverged_at())
    return "The battle differs from its record here";
  const Battle& battle = playback.battle();
  if (!battle.decided()) return "";
  return battle.winner() ? battle.scenario().factions[*battle.winner()].name + " has won" : "A draw";
}

}  // namespace

Session::Session(Playback playback, DeviceOptions options)
    : playback_(std::move(playback)),
      options_(std::move(options)),
      base_map_(downsampled(playback_.battle().scenario().map)) {
  set_speed(playback_.has_player() ? kPlayingSpeed : kWatchingSpeed);
  const std::vector<Refusal> earlier = playback_.battle().refusals();
  if (!earlier.empty()) last_refusal_ = earlier.back();
  refresh_summary();
}

BattleInfo Session::info() const {
  const Scenario& scenario = playback_.battle().scenario();
  const int texels_per_cell = std::clamp(kMinTextureSide / std::max(base_map_.width(), base_map_.height()), 1, 8);
  BattleInfo info{scenario.map.size(),
                  scenario.kinds,
                  scenario.factions,
                  {},
                  shade_terrain(base_map_, {base_map_.width() * texels_per_cell, base_map_.height() * texels_per_cell}),
                  {}};
  for (int faction = 0; faction < std::ssize(scenario.factions); ++faction) {
    info.commandable.push_back(playback_.can_command(faction));
  }
  if (const Replay* replay = playback_.replay()) info.replay = {replay->first_tick(), replay->last_tick()};
  return info;
}

std::optional<Clock::time_point> Session::next_tick() const {
  if (playback_.seeking()) return ticked_at_;
  return paused_ || playback_.over() ? std::nullopt : std::optional(due_at_);
}

void Session::step() {
  if (playback_.over()) return;
  const auto period = std::chrono::duration_cast<Clock::duration>(std::chrono::seconds(1)) / kSpeeds[speed_];
  // The schedule catches up after a late tick, but not after a pause.
  due_at_ = std::clamp(due_at_ + period, Clock::now() - period, Clock::now() + period);
  if (Clock::now() - ticked_at_ > 3 * period) due_at_ = Clock::now() + period;
  playback_.step();
  if (forecast_for_ && playback_.battle().tick() % kTicksPerObservation == 0)
    derived_layers_.observe(playback_.battle(), *forecast_for_);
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
  const double longest = 1.0 / kSpeeds[speed_] + 4 * times.total() + 0.02;
  tick_seconds_ += (std::min(seconds_since(ticked_at_), longest) - tick_seconds_) / std::min(ticks_timed_, 8);
  ticked_at_ = Clock::now();
  summary_stale_ = true;
  refresh_summary();
}

void Session::set_speed(int ticks_per_second) {
  speed_ =
      std::min<std::size_t>(std::ranges::lower_bound(kSpeeds, ticks_per_second) - kSpeeds.begin(), kSpeeds.size() - 1);
  tick_seconds_ = std::max(1.0 / kSpeeds[speed_], times_.total());
  due_at_ = Clock::now();
}

void Session::change_speed(int notches) {
  set_speed(kSpeeds[std::clamp<std::ptrdiff_t>(static_cast<int>(speed_) + notches, 0, std::ssize(kSpeeds) - 1)]);
}

void Session::notify(std::string notice) {
  notice_ = std::move(notice);
  noticed_at_ = Clock::now();
}

void Session::handle(const ControlEvent& event) {
  if (std::optional<std::string> reason = controls_.handle(event)) notify(std::move(*reason));
  summary_stale_ = true;
}

void Session::save(const std::filesystem::path& file) {
  try {
    playback_.battle().save(file);
    notify(fmt::format("Saved tick {} in {}", playback_.battle().tick(), file.string()));
  } catch (const Error& error) {
    notify(error.what());
  }
}

void Session::switch_backend() {
  try {
    const bool on_cpu = playback_.battle().device().backend() == Backend::cpu;
    playback_.move_to(on_cpu ? Device::cuda(options_) : Device::cpu(options_));
    ticks_timed_ = 0;
    notify("Now on " + playback_.battle().device().name());
  } catch (const Error& error) {
    notify(error.what());
  }
}

void Session::refresh_summary() {
  const Battle& battle = playback_.battle();
  const bool rewound = !history_.entries().empty() && history_.entries().back().tick > battle.tick();
  const Clock::time_point start = Clock::now();
  if (!rewound && (!summary_stale_ || (start < next_summary_at_ && next_tick()))) return;
  factions_ = battle.factions();
  history_.record(battle.tick(), factions_);
  const Size map = battle.scenario().map.size();
  const SampleGrid grid{{{}, map}, (std::max(map.width, map.height) + kMinimapSide - 1) / kMinimapSide};
  TintImage minimap{grid, Grid<Tint>(grid.blocks())};
  paint_changed_walls(battle.scenario().map, base_map_, minimap);
  paint_occupancy(battle, minimap);
  minimap_ = std::make_shared<const TintImage>(std::move(minimap));
  summary_stale_ = false;
  next_summary_at_ = start + (Clock::now() - start) * kSummaryTimeShare;
}

UnitDetails Session::details_of(UnitId id) const {
  const Battle& battle = playback_.battle();
  UnitDetails details{*battle.unit(id), battle.intention(id), {}, {}};
  details.here = battle.potential(id, on_cell(details.unit.cell))[{}];
  if (details.intention.goal) details.at_goal = battle.potential(id, on_cell(*details.intention.goal))[{}];
  return details;
}

CellDetails Session::details_of(Cell cell) const {
  const Battle& battle = playback_.battle();
  const Size map = battle.scenario().map.size();
  CellDetails details{.cell = cell, .cost = battle.scenario().map[cell], .unit = controls_.focus()};
  if (const int owner = battle.sample(Sample::territory, 0, on_cell(cell))[{}]; owner != kNobody) details.owner = owner;
  for (int faction = 0; faction < std::ssize(factions_); ++faction) {
    details.influence.push_back(battle.sample(Sample::influence, faction, on_cell(cell))[{}]);
  }

  // Potential is defined per unit. If no unit has the focus, use the nearest one.
  for (int extent = 8; !details.unit && extent < 4 * std::max({map.width, map.height, 8}); extent *= 4) {
    const Cell first{std::max(cell.x - extent, 0), std::max(cell.y - extent, 0)};
    const std::vector<AnimatedUnit> near = battle.animated_units(
        {first,
         {std::min(cell.x + extent + 1, map.width) - first.x, std::min(cell.y + extent + 1, map.height) - first.y}});
    const auto distance = [cell](const AnimatedUnit& animated) {
      return std::hypot(animated.unit.cell.x - cell.x, animated.unit.cell.y - cell.y);
    };
    if (!near.empty()) details.unit = std::ranges::min(near, {}, distance).unit.id;
  }
  if (details.unit) details.potential = battle.potential(*details.unit, on_cell(cell))[{}];
  return details;
}

Scene Session::capture(const ViewRequest& request) {
  const Battle& battle = playback_.battle();
  set_overlay(request.overlay, request.faction);
  controls_.drop_dead_focus();
  summary_stale_ = summary_stale_ || history_.entries().back().tick != battle.tick();
  refresh_summary();

  Scene scene;
  scene.request = request;
  scene.tint_image = {request.grid, Grid<Tint>(request.grid.blocks())};
  paint_changed_walls(battle.scenario().map, base_map_, scene.tint_image);
  scene.legend = paint_overlay(
      {battle, derived_layers_, request.overlay, request.faction, controls_.focus(), request.fine}, scene.tint_image);
  if (request.overlay == Overlay::flow)
    scene.arrows = battle.sample(Sample::direction, request.faction, request.arrows);
  if (request.close_up) {
    scene.units = battle.animated_units(request.grid.area);
  } else {
    paint_occupancy(battle, scene.tint_image);
  }
  scene.minimap = minimap_;

  scene.mode = controls_.mode();
  scene.active_faction = controls_.active_faction();
  if (controls_.focus()) scene.focus = details_of(*controls_.focus());
  if (const auto* selected = std::get_if<CellSelected>(&scene.mode)) scene.cell = details_of(selected->cell);
  if (const auto* card = std::get_if<CardSelected>(&scene.mode); card != nullptr && request.hover) {
    scene.preview = {*request.hover, card->kind,
                     playback_.check({scene.active_faction, Summon{card->kind, *request.hover}})};
  }
  scene.notice = notice_;
  scene.noticed_at = noticed_at_;

  scene.tick = battle.tick();
  scene.ticked_at = ticked_at_;
  scene.tick_seconds = tick_seconds_;
  scene.paused = paused_;
  scene.over = playback_.over();
  scene.speed = speed_;
  scene.outcome = outcome_of(playback_);
  scene.factions = factions_;
  scene.history = history_;
  scene.times = times_;
  scene.backend = battle.device().backend();
  scene.device = battle.device().name();
  return scene;
}

}  // namespace wf::view
