#include "session.hpp"

#include <fmt/core.h>

#include <cmath>

#include "warfield/error.hpp"

namespace wf::view {
namespace {

constexpr int kWatchingSpeed = 30;
constexpr int kPlayingSpeed = 10;
constexpr int kLargestPicture = 4096;  // Pixels a side.
constexpr int kSmallestPicture = 690;
constexpr int kTicksPerObservation = 4;
constexpr int kMinimapSide = 220;
/// Taking stock gets one part in this many of the time.
constexpr int kStockShare = 20;
/// Stage times are averaged over about so many ticks, since fields are not solved in each.
constexpr int kTicksAveraged = 32;

/// The map, with cells left out if it is too large for a texture.
Grid<Cost> reduced(const Grid<Cost>& map) {
  const int stride = (std::max(map.width(), map.height()) + kLargestPicture - 1) / kLargestPicture;
  const SampleGrid lens{{{}, map.size()}, stride};
  Grid<Cost> picture(lens.blocks());
  for (int y = 0; y < picture.height(); ++y) {
    for (int x = 0; x < picture.width(); ++x) picture[{x, y}] = map[lens.cell_of({x, y})];
  }
  return picture;
}

SampleGrid on_cell(Cell cell) { return {{cell, {1, 1}}}; }

std::string outcome_of(const Theatre& theatre) {
  if (theatre.replay() != nullptr && theatre.replay()->diverged_at()) return "The battle differs from its record here";
  const Battle& battle = theatre.battle();
  if (!battle.decided()) return "";
  return battle.winner() ? battle.scenario().factions[*battle.winner()].name + " has won" : "A draw";
}

}  // namespace

Session::Session(Theatre theatre, DeviceOptions options)
    : theatre_(std::move(theatre)), options_(std::move(options)), pictured_(reduced(theatre_.battle().scenario().map)) {
  set_speed(theatre_.has_player() ? kPlayingSpeed : kWatchingSpeed);
  const std::vector<Refusal> earlier = theatre_.battle().refusals();
  if (!earlier.empty()) last_refusal_ = earlier.back();
  take_stock();
}

Backdrop Session::backdrop() const {
  const Scenario& setting = theatre_.battle().scenario();
  const int parts = std::clamp(kSmallestPicture / std::max(pictured_.width(), pictured_.height()), 1, 8);
  Backdrop backdrop{setting.map.size(),
                    setting.kinds,
                    setting.factions,
                    {},
                    shade_terrain(pictured_, {pictured_.width() * parts, pictured_.height() * parts}),
                    {}};
  for (int faction = 0; faction < std::ssize(setting.factions); ++faction) {
    backdrop.commanded.push_back(theatre_.commands(faction));
  }
  if (const Replay* replay = theatre_.replay()) backdrop.replay = {replay->first_tick(), replay->last_tick()};
  return backdrop;
}

std::optional<Clock::time_point> Session::next_tick() const {
  if (theatre_.seeking()) return ticked_at_;
  return paused_ || theatre_.over() ? std::nullopt : std::optional(due_at_);
}

void Session::step() {
  if (theatre_.over()) return;
  const auto period = std::chrono::duration_cast<Clock::duration>(std::chrono::seconds(1)) / kSpeeds[speed_];
  // A tick that is late is made up for, but a pause is not.
  due_at_ = std::clamp(due_at_ + period, Clock::now() - period, Clock::now() + period);
  if (Clock::now() - ticked_at_ > 3 * period) due_at_ = Clock::now() + period;
  theatre_.step();
  if (forecast_for_ && theatre_.battle().tick() % kTicksPerObservation == 0)
    analyst_.observe(theatre_.battle(), *forecast_for_);
  if (const std::vector<Refusal> refusals = theatre_.battle().refusals();
      !refusals.empty() && refusals.back() != last_refusal_) {
    last_refusal_ = refusals.back();
    notify(last_refusal_->reason);
  }

  const StageTimes times = theatre_.battle().last_tick_times();
  ticks_timed_ = std::min(ticks_timed_ + 1, kTicksAveraged);
  for (const auto stage : {&StageTimes::orders, &StageTimes::influence, &StageTimes::fields, &StageTimes::decisions,
                           &StageTimes::moves, &StageTimes::upkeep}) {
    times_.*stage += (times.*stage - times_.*stage) / ticks_timed_;
  }
  const double longest = 1.0 / kSpeeds[speed_] + 4 * times.total() + 0.02;
  tick_seconds_ += (std::min(seconds_since(ticked_at_), longest) - tick_seconds_) / std::min(ticks_timed_, 8);
  ticked_at_ = Clock::now();
  stock_is_old_ = true;
  take_stock();
}

void Session::set_speed(int ticks_a_second) {
  speed_ =
      std::min<std::size_t>(std::ranges::lower_bound(kSpeeds, ticks_a_second) - kSpeeds.begin(), kSpeeds.size() - 1);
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

void Session::handle(const Event& event) {
  if (std::optional<std::string> reason = controls_.handle(event)) notify(std::move(*reason));
  stock_is_old_ = true;
}

void Session::save(const std::filesystem::path& file) {
  try {
    theatre_.battle().save(file);
    notify(fmt::format("Saved tick {} in {}", theatre_.battle().tick(), file.string()));
  } catch (const Error& error) {
    notify(error.what());
  }
}

void Session::switch_backend() {
  try {
    const bool on_cpu = theatre_.battle().device().backend() == Backend::cpu;
    theatre_.move_to(on_cpu ? Device::cuda(options_) : Device::cpu(options_));
    ticks_timed_ = 0;
    notify("Now on " + theatre_.battle().device().name());
  } catch (const Error& error) {
    notify(error.what());
  }
}

void Session::take_stock() {
  const Battle& battle = theatre_.battle();
  const bool wound = !history_.entries().empty() && history_.entries().back().tick > battle.tick();
  const Clock::time_point start = Clock::now();
  if (!wound && (!stock_is_old_ || (start < next_stock_ && next_tick()))) return;
  factions_ = battle.factions();
  history_.note(battle.tick(), factions_);
  const Size map = battle.scenario().map.size();
  const SampleGrid lens{{{}, map}, (std::max(map.width, map.height) + kMinimapSide - 1) / kMinimapSide};
  Sheet minimap{lens, Grid<Tint>(lens.blocks())};
  paint_changed_walls(battle.scenario().map, pictured_, minimap);
  paint_crowds(battle, minimap);
  minimap_ = std::make_shared<const Sheet>(std::move(minimap));
  stock_is_old_ = false;
  next_stock_ = start + (Clock::now() - start) * kStockShare;
}

UnitFacts Session::facts_of(UnitId id) const {
  const Battle& battle = theatre_.battle();
  UnitFacts facts{*battle.unit(id), battle.intention(id), {}, {}};
  facts.here = battle.potential(id, on_cell(facts.unit.cell))[{}];
  if (facts.intention.goal) facts.at_goal = battle.potential(id, on_cell(*facts.intention.goal))[{}];
  return facts;
}

CellFacts Session::facts_of(Cell cell) const {
  const Battle& battle = theatre_.battle();
  const Size map = battle.scenario().map.size();
  CellFacts facts{.cell = cell, .cost = battle.scenario().map[cell], .unit = controls_.focus()};
  if (const int owner = battle.sample(Sample::territory, 0, on_cell(cell))[{}]; owner != kNobody) facts.owner = owner;
  for (int faction = 0; faction < std::ssize(factions_); ++faction) {
    facts.influence.push_back(battle.sample(Sample::influence, faction, on_cell(cell))[{}]);
  }

  // Potential is always some unit's: failing a chosen one, the nearest's.
  for (int extent = 8; !facts.unit && extent < 4 * std::max({map.width, map.height, 8}); extent *= 4) {
    const Cell first{std::max(cell.x - extent, 0), std::max(cell.y - extent, 0)};
    const std::vector<AnimatedUnit> near = battle.animated_units(
        {first,
         {std::min(cell.x + extent + 1, map.width) - first.x, std::min(cell.y + extent + 1, map.height) - first.y}});
    const auto distance = [cell](const AnimatedUnit& figure) {
      return std::hypot(figure.unit.cell.x - cell.x, figure.unit.cell.y - cell.y);
    };
    if (!near.empty()) facts.unit = std::ranges::min(near, {}, distance).unit.id;
  }
  if (facts.unit) facts.potential = battle.potential(*facts.unit, on_cell(cell))[{}];
  return facts;
}

Scene Session::capture(const Wish& wish) {
  const Battle& battle = theatre_.battle();
  expect(wish.overlay, wish.faction);
  controls_.review();
  stock_is_old_ = stock_is_old_ || history_.entries().back().tick != battle.tick();
  take_stock();

  Scene scene;
  scene.wish = wish;
  scene.sheet = {wish.lens, Grid<Tint>(wish.lens.blocks())};
  paint_changed_walls(battle.scenario().map, pictured_, scene.sheet);
  scene.legend =
      paint_overlay({battle, analyst_, wish.overlay, wish.faction, controls_.focus(), wish.fine}, scene.sheet);
  if (wish.overlay == Overlay::flow) scene.arrows = battle.sample(Sample::direction, wish.faction, wish.arrows);
  if (wish.close) {
    scene.figures = battle.animated_units(wish.lens.area);
  } else {
    paint_crowds(battle, scene.sheet);
  }
  scene.minimap = minimap_;

  scene.mode = controls_.mode();
  scene.side = controls_.side();
  if (controls_.focus()) scene.focus = facts_of(*controls_.focus());
  if (const auto* chosen = std::get_if<CellChosen>(&scene.mode)) scene.cell = facts_of(chosen->cell);
  if (const auto* card = std::get_if<CardChosen>(&scene.mode); card != nullptr && wish.hover) {
    scene.ghost = {*wish.hover, card->kind, theatre_.check({scene.side, Summon{card->kind, *wish.hover}})};
  }
  scene.notice = notice_;
  scene.noticed_at = noticed_at_;

  scene.tick = battle.tick();
  scene.ticked_at = ticked_at_;
  scene.tick_seconds = tick_seconds_;
  scene.paused = paused_;
  scene.over = theatre_.over();
  scene.speed = speed_;
  scene.outcome = outcome_of(theatre_);
  scene.factions = factions_;
  scene.history = history_;
  scene.times = times_;
  scene.backend = battle.device().backend();
  scene.device = battle.device().name();
  return scene;
}

}  // namespace wf::view
