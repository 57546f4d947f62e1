#include "controls.hpp"

#include <algorithm>
#include <cmath>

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
  drop_dead_focus();
  return std::visit([&](const auto& alternative) { return on(alternative); }, event);
}

void Controls::drop_dead_focus() {
  if (!focus_ || playback_.battle().unit(*focus_)) return;
  focus_.reset();
  if (std::holds_alternative<UnitSelected>(mode_)) mode_ = Idle{};
}

Controls::Reason Controls::on(const Click& click) {
  const Battle& battle = playback_.battle();
  if (!battle.scenario().map.size().contains(click.cell)) return std::nullopt;
  std::optional<Unit> unit = click.unit ? battle.unit(*click.unit) : std::nullopt;
  if (!unit) unit = battle.unit_at(click.cell);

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
  return select(click.cell, unit);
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
  mode_ = Idle{};
  if (box.size.cells() == 0) return std::nullopt;

  // The box selects the active faction's units. If it holds none, another commandable faction with units in the box
  // becomes active.
  std::vector<std::vector<UnitId>> boxed(battle.scenario().factions.size());
  for (const AnimatedUnit& animated : battle.animated_units(box))
    boxed[animated.unit.faction].push_back(animated.unit.id);
  for (int faction = 0; faction < std::ssize(boxed) && boxed[active_faction_].empty(); ++faction) {
    if (playback_.can_command(faction) && !boxed[faction].empty()) active_faction_ = faction;
  }
  if (playback_.can_command(active_faction_) && !boxed[active_faction_].empty())
    mode_ = GroupSelected{std::move(boxed[active_faction_])};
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
  if (selected == nullptr) return std::nullopt;
  const int faction = playback_.battle().unit(selected->unit)->faction;
  return playback_.can_command(faction) ? issue({faction, Halt{selected->unit}}, true) : std::nullopt;
}

Controls::Reason Controls::on(Cancel /*cancel*/) {
  mode_ = Idle{};
  focus_.reset();
  return std::nullopt;
}

}  // namespace wf::view
