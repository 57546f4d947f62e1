#include "controls.hpp"

#include <algorithm>
#include <cmath>
#include <set>

namespace wf::view {

std::vector<Cell> cells_of(const Drag& stroke, bool builds) {
  const Cell delta = stroke.to - stroke.from;
  const int steps = std::max({std::abs(delta.x), std::abs(delta.y), 1});
  std::vector<Cell> cells;
  Cell last = stroke.from;
  for (int step = 0; step <= steps; ++step) {
    const auto along = [&](int length) { return static_cast<int>(std::lround(1.0 * length * step / steps)); };
    const Cell at = stroke.from + Cell{along(delta.x), along(delta.y)};
    // Units cannot cut corners, so a diagonal stroke also erases a cell beside each step to make it walkable.
    if (!builds) cells.push_back({at.x, last.y});
    cells.push_back(last = at);
  }
  return cells;
}

Area box_of(const Drag& drag, Size map) {
  const Cell first{std::max(std::min(drag.from.x, drag.to.x), 0), std::max(std::min(drag.from.y, drag.to.y), 0)};
  return {first,
          {std::max(std::min(std::max(drag.from.x, drag.to.x) + 1, map.width) - first.x, 0),
           std::max(std::min(std::max(drag.from.y, drag.to.y) + 1, map.height) - first.y, 0)}};
}

Mode toggled(const Mode& mode, PickBrush pick) {
  const auto* brush = std::get_if<BrushSelected>(&mode);
  return brush != nullptr && brush->builds == pick.builds ? Mode{} : BrushSelected{pick.builds};
}

Controls::Controls(Playback& playback) : playback_(playback) {
  for (int faction = static_cast<int>(playback.battle().scenario().factions.size()) - 1; faction >= 0; --faction) {
    if (playback.can_command(faction)) active_faction_ = faction;
  }
}

std::optional<std::string> Controls::handle(const ControlEvent& event) {
  drop_the_fallen();
  return std::visit([&](const auto& alternative) { return on(alternative); }, event);
}

void Controls::drop_the_fallen() {
  const Battle& battle = playback_.battle();
  if (auto* selected = std::get_if<RegimentsSelected>(&mode_)) {
    const std::vector<Banner> alive = selected_regiments(battle, mode_);
    selected->regiments.resize(alive.size());
    std::ranges::transform(alive, selected->regiments.begin(), &Banner::regiment);
    if (alive.empty()) mode_ = Idle{};
  }
  if (!focus_ || battle.unit(*focus_)) return;
  focus_.reset();
  if (std::holds_alternative<UnitSelected>(mode_)) mode_ = Idle{};
}

std::optional<Unit> Controls::unit_under(const Click& click) const {
  const Battle& battle = playback_.battle();
  if (const std::optional<Unit> drawn = click.unit ? battle.unit(*click.unit) : std::nullopt) return drawn;
  if (!battle.scenario().map.size().contains(click.cell)) return std::nullopt;
  const std::optional<Unit> unit = battle.unit_at(click.cell);
  if (!unit || !playback_.has_player() || are_friends(battle.scenario(), unit->faction, active_faction_)) return unit;
  return battle.sample(Sample::visibility, active_faction_, {{click.cell, {1, 1}}})[{}] == kCellInView ? unit
                                                                                                       : std::nullopt;
}

std::optional<int> Controls::regiment_to_select(const Click& click, const std::optional<Unit>& unit) const {
  if (click.units_only) return std::nullopt;
  if (click.banner || !unit || unit->regiment < 0) return click.banner;
  const bool formed = playback_.battle().regiments()[unit->regiment].formation != Formation::none;
  return formed ? std::optional(unit->regiment) : std::nullopt;
}

RegimentOrders Controls::regiment_orders() const { return {playback_, mode_}; }

void Controls::select_regiments(std::vector<int> regiments, bool adds) {
  const std::vector<RegimentStatus> all = playback_.battle().regiments();
  if (regiments.back() >= std::ssize(all)) return;  // Its banner was drawn before a seek.
  const int faction = all[regiments.front()].faction;
  if (playback_.can_command(faction)) active_faction_ = faction;
  const auto* before = std::get_if<RegimentsSelected>(&mode_);
  if (adds && before != nullptr && all[before->regiments.front()].faction == faction) {
    std::vector<int> both;
    // One that is named again leaves the selection.
    if (regiments.size() == 1) {
      std::ranges::set_symmetric_difference(before->regiments, regiments, std::back_inserter(both));
    } else {
      std::ranges::set_union(before->regiments, regiments, std::back_inserter(both));
    }
    regiments = std::move(both);
  }
  focus_.reset();
  mode_ = regiments.empty() ? Mode{} : RegimentsSelected{std::move(regiments)};
}

Controls::Reason Controls::on(const Send& send) {
  const std::vector<Banner> selected = selected_regiments(playback_.battle(), mode_);
  if (selected.empty()) return on(Cancel{});
  const Scenario& scenario = playback_.battle().scenario();
  const std::vector<RegimentStatus> all = playback_.battle().regiments();
  const int other = send.at.banner.value_or(unit_under(send.at).value_or(Unit{}).regiment);
  if (other >= 0 && other < std::ssize(all) &&
      !are_friends(scenario, all[other].faction, selected.front().status.faction))
    return regiment_orders().attack(other, send.at.keep);
  return scenario.map.size().contains(send.at.cell) ? regiment_orders().send(send.at.cell, send.at.keep) : std::nullopt;
}

Controls::Reason Controls::on(const DrawUp& line) { return regiment_orders().draw_up(line); }
Controls::Reason Controls::on(PickFormation pick) { return regiment_orders().form(pick.formation); }

Controls::Reason Controls::on(PickManoeuvre pick) {
  if (auto* selected = std::get_if<RegimentsSelected>(&mode_)) selected->manoeuvre = pick.manoeuvre;
  return std::nullopt;
}

Controls::Reason Controls::on(const Click& click) {
  const Battle& battle = playback_.battle();
  if (!battle.scenario().map.size().contains(click.cell)) return std::nullopt;
  const std::optional<Unit> unit = unit_under(click);

  if (const auto* card = std::get_if<CardSelected>(&mode_))
    return issue({active_faction_, Summon{card->kind, click.cell}}, click.keep);
  if (const auto* brush = std::get_if<BrushSelected>(&mode_)) return paint({click.cell, click.cell}, brush->builds);
  if (const auto* group = std::get_if<GroupSelected>(&mode_)) {
    return issue({active_faction_, MoveGroup{.units = group->units, .to = click.cell}}, click.keep);
  }
  if (const auto* selected = std::get_if<UnitSelected>(&mode_)) {
    if (unit && unit->id == selected->unit) return on(Cancel{});
    const Unit self = *battle.unit(selected->unit);
    if (playback_.can_command(self.faction)) return command(self, click, unit);
  }
  if (const auto* selected = std::get_if<CellSelected>(&mode_); selected != nullptr && selected->cell == click.cell) {
    mode_ = Idle{};
    return std::nullopt;
  }
  if (const std::optional<int> regiment = regiment_to_select(click, unit)) {
    select_regiments({*regiment}, click.keep);
    return std::nullopt;
  }
  return std::holds_alternative<RegimentsSelected>(mode_) && !unit ? on(Cancel{}) : select(click.cell, unit);
}

Controls::Reason Controls::select(Cell cell, const std::optional<Unit>& unit) {
  mode_ = unit ? Mode{UnitSelected{unit->id}} : Mode{CellSelected{cell}};
  if (unit) focus_ = unit->id;
  return std::nullopt;
}

Controls::Reason Controls::command(const Unit& self, const Click& click, const std::optional<Unit>& other) {
  if (!other) return issue({self.faction, Move{self.id, click.cell}}, click.keep);
  if (other->faction == self.faction) return issue({self.faction, Follow{self.id, other->id}}, click.keep);
  return issue({self.faction, Attack{self.id, other->id}}, click.keep);
}

Controls::Reason Controls::issue(const Order& order, bool keep) {
  Reason reason = playback_.order(order);
  if (!reason && !keep) mode_ = Idle{};
  return reason;
}

Controls::Reason Controls::on(const Drag& drag) {
  if (const auto* brush = std::get_if<BrushSelected>(&mode_)) return paint(drag, brush->builds);
  return select_box(drag);
}

Controls::Reason Controls::paint(const Drag& stroke, bool builds) {
  Reason reason;
  for (const Cell at : cells_of(stroke, builds)) {
    const Grid<Cost>& map = playback_.battle().scenario().map;
    if (!map.size().contains(at) || (map[at] == kWall) == builds) continue;
    const Area area{at, {1, 1}};
    if (Reason refused = playback_.order(builds ? Order{active_faction_, BuildWall{area}}
                                                : Order{active_faction_, RemoveWall{area}})) {
      reason = std::move(refused);
    }
  }
  return reason;
}

Controls::Reason Controls::select_box(const Drag& drag) {
  const Battle& battle = playback_.battle();
  const Area box = box_of(drag, battle.scenario().map.size());
  if (!drag.keep) mode_ = Idle{};
  if (box.size.cells() == 0) return std::nullopt;

  // The box selects the active faction's units. If it holds none, another commandable faction with units in the box
  // becomes active.
  std::vector<std::vector<Unit>> boxed(battle.scenario().factions.size());
  for (const AnimatedUnit& animated : battle.animated_units(box)) boxed[animated.unit.faction].push_back(animated.unit);
  for (int faction = 0; faction < std::ssize(boxed) && boxed[active_faction_].empty(); ++faction) {
    if (playback_.can_command(faction) && !boxed[faction].empty()) active_faction_ = faction;
  }
  if (!playback_.can_command(active_faction_) || boxed[active_faction_].empty()) return std::nullopt;

  // A unit in a formation stands for its regiment, and so then do all others.
  const std::vector<RegimentStatus> all = battle.regiments();
  std::vector<UnitId> units;
  std::set<int> regiments;
  for (const Unit& unit : boxed[active_faction_]) {
    units.push_back(unit.id);
    if (unit.regiment >= 0 && !drag.units_only) regiments.insert(unit.regiment);
  }
  if (std::ranges::any_of(regiments, [&](int index) { return all[index].formation != Formation::none; })) {
    select_regiments({regiments.begin(), regiments.end()}, drag.keep);
  } else {
    mode_ = GroupSelected{std::move(units)};
  }
  return std::nullopt;
}

Controls::Reason Controls::on(PickCard pick) {
  const auto* card = std::get_if<CardSelected>(&mode_);
  mode_ = card != nullptr && card->kind == pick.kind ? Mode{} : CardSelected{pick.kind};
  return std::nullopt;
}

Controls::Reason Controls::on(PickBrush pick) {
  mode_ = toggled(mode_, pick);
  return std::nullopt;
}

Controls::Reason Controls::on(PickFaction pick) {
  if (pick.faction == active_faction_ || !playback_.can_command(pick.faction)) return std::nullopt;
  active_faction_ = pick.faction;
  return on(Cancel{});
}

Controls::Reason Controls::on(Stop /*stop*/) {
  const auto* selected = std::get_if<UnitSelected>(&mode_);
  if (selected == nullptr) return regiment_orders().halt();
  const int faction = playback_.battle().unit(selected->unit)->faction;
  return playback_.can_command(faction) ? issue({faction, Halt{selected->unit}}, true) : std::nullopt;
}

Controls::Reason Controls::on(Cancel /*cancel*/) {
  mode_ = Idle{};
  focus_.reset();
  return std::nullopt;
}

}  // namespace wf::view
