#include "battle_session.hpp"

#include <fmt/core.h>

#include <cmath>

#include "warfield/error.hpp"

namespace wf::view {
namespace {

constexpr int kWatchingSpeed = 30;
constexpr int kPlayingSpeed = 10;
constexpr int kTicksPerObservation = 4;
constexpr int kTicksPerLook = 8;
/// While the battle runs, `refresh_summary` takes at most 1 / kSummaryTimeShare of the time.
constexpr int kSummaryTimeShare = 20;
/// Stage times are averaged over about this many ticks, since flow fields are not solved in every tick.
constexpr int kTicksAveraged = 32;

SampleGrid on_cell(Cell cell) { return {{cell, {1, 1}}}; }

std::string outcome_of(const Playback& playback) {
  if (playback.replay() != nullptr && playback.replay()->diverged_at())
    return "The battle differs from its record here";
  const Battle& battle = playback.battle();
  if (!battle.decided()) return "";
  return battle.winner() ? battle.scenario().factions[*battle.winner()].name + " has won" : "A draw";
}

}  // namespace

BattleSession::BattleSession(Playback playback, DeviceOptions options, SightGround ground)
    : Session(playback.battle().scenario().map),
      playback_(std::move(playback)),
      options_(std::move(options)),
      sight_(std::move(ground)) {
  set_speed(playback_.has_player() ? kPlayingSpeed : kWatchingSpeed);
  const std::vector<Refusal> earlier = playback_.battle().refusals();
  if (!earlier.empty()) last_refusal_ = earlier.back();
  refresh_summary();
}

SessionInfo BattleSession::info() const {
  const Scenario& scenario = playback_.battle().scenario();
  SessionInfo info{scenario.map.size(), scenario.kinds, scenario.factions, {}, terrain_texture()};
  for (int faction = 0; faction < std::ssize(scenario.factions); ++faction) {
    info.commandable.push_back(playback_.can_command(faction));
  }
  if (const Replay* replay = playback_.replay()) info.replay = {replay->first_tick(), replay->last_tick()};
  return info;
}

std::optional<Clock::time_point> BattleSession::next_tick() const {
  if (playback_.seeking()) return ticked_at();
  return playback_.over() ? std::nullopt : Session::next_tick();
}

void BattleSession::step() {
  if (playback_.over()) return;
  begin_tick();
  playback_.step();
  if (forecast_for_ && playback_.battle().tick() % kTicksPerObservation == 0)
    derived_layers_.observe(playback_.battle(), *forecast_for_);
  if (sight_for_ && playback_.battle().tick() % kTicksPerLook == 0) sight_.observe(playback_.battle(), *sight_for_);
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
  summary_stale_ = true;
  refresh_summary();
}

void BattleSession::handle(const ControlEvent& event) {
  if (std::optional<std::string> reason = controls_.handle(event)) notify(std::move(*reason));
  summary_stale_ = true;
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
  const bool rewound = !history_.entries().empty() && history_.entries().back().tick > battle.tick();
  const Clock::time_point start = Clock::now();
  if (!rewound && (!summary_stale_ || (start < next_summary_at_ && next_tick()))) return;
  factions_ = battle.factions();
  history_.record(battle.tick(), factions_);
  const Grid<Cost>& map = battle.scenario().map;
  TintImage minimap = changed_walls(map, minimap_grid(map.size()));
  paint_occupancy(battle, minimap);
  minimap_ = std::make_shared<const TintImage>(std::move(minimap));
  summary_stale_ = false;
  next_summary_at_ = start + (Clock::now() - start) * kSummaryTimeShare;
}

UnitDetails BattleSession::details_of(UnitId id) const {
  const Battle& battle = playback_.battle();
  UnitDetails details{*battle.unit(id), battle.intention(id), {}, {}};
  details.here = battle.potential(id, on_cell(details.unit.cell))[{}];
  if (details.intention.goal) details.at_goal = battle.potential(id, on_cell(*details.intention.goal))[{}];
  return details;
}

CellDetails BattleSession::details_of(Cell cell) const {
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

Scene BattleSession::capture(const ViewRequest& request) {
  const Battle& battle = playback_.battle();
  set_overlay(request.overlay, request.faction);
  controls_.drop_dead_focus();
  summary_stale_ = summary_stale_ || history_.entries().back().tick != battle.tick();
  refresh_summary();

  Scene scene = blank_scene(request);
  scene.tint_image = changed_walls(battle.scenario().map, request.grid);
  scene.legend = paint_overlay(
      {battle, derived_layers_, sight_, request.overlay, request.faction, controls_.focus(), request.fine},
      scene.tint_image);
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

  scene.tick = battle.tick();
  scene.over = playback_.over();
  scene.outcome = outcome_of(playback_);
  scene.factions = factions_;
  scene.history = history_;
  scene.times = times_;
  scene.backend = battle.device().backend();
  scene.device = battle.device().name();
  return scene;
}

}  // namespace wf::view
