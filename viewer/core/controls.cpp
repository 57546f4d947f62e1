#include "controls.hpp"

#include <algorithm>
#include <cmath>

namespace wf::view {

Controls::Controls(Theatre& theatre) : theatre_(theatre) {
  for (int faction = static_cast<int>(theatre.battle().scenario().factions.size()) - 1; faction >= 0; --faction) {
    if (theatre.commands(faction)) side_ = faction;
  }
}

std::optional<std::string> Controls::handle(const Event& event) {
  review();
  return std::visit([this](const auto& happened) { return on(happened); }, event);
}

void Controls::review() {
  if (!focus_ || theatre_.battle().unit(*focus_)) return;
  focus_.reset();
  if (std::holds_alternative<UnitChosen>(mode_)) mode_ = Idle{};
}

Controls::Reason Controls::on(const Click& click) {
  const Battle& battle = theatre_.battle();
  if (!battle.scenario().map.size().contains(click.cell)) return std::nullopt;
  std::optional<Unit> unit = click.unit ? battle.unit(*click.unit) : std::nullopt;
  if (!unit) unit = battle.unit_at(click.cell);

  if (const auto* card = std::get_if<CardChosen>(&mode_))
    return give({side_, Summon{card->kind, click.cell}}, click.keep);
  if (const auto* brush = std::get_if<BrushChosen>(&mode_)) return paint({click.cell, click.cell}, brush->builds);
  if (const auto* group = std::get_if<GroupChosen>(&mode_)) {
    return give({side_, MoveGroup{.units = group->units, .to = click.cell}}, click.keep);
  }
  if (const auto* chosen = std::get_if<UnitChosen>(&mode_)) {
    if (unit && unit->id == chosen->unit) return on(Cancel{});
    const Unit self = *battle.unit(chosen->unit);
    if (theatre_.commands(self.faction)) return command(self, click, unit);
  }
  if (const auto* chosen = std::get_if<CellChosen>(&mode_); chosen != nullptr && chosen->cell == click.cell) {
    mode_ = Idle{};
    return std::nullopt;
  }
  return look_at(click.cell, unit);
}

Controls::Reason Controls::look_at(Cell cell, const std::optional<Unit>& unit) {
  mode_ = unit ? Mode{UnitChosen{unit->id}} : Mode{CellChosen{cell}};
  if (unit) focus_ = unit->id;
  return std::nullopt;
}

Controls::Reason Controls::command(const Unit& self, const Click& click, const std::optional<Unit>& other) {
  if (!other) return give({self.faction, Move{self.id, click.cell}}, click.keep);
  if (other->faction == self.faction) return give({self.faction, Follow{self.id, other->id}}, click.keep);
  return give({self.faction, Attack{self.id, other->id}}, click.keep);
}

Controls::Reason Controls::give(const Order& order, bool keep) {
  Reason reason = theatre_.order(order);
  if (!reason && !keep) mode_ = Idle{};
  return reason;
}

Controls::Reason Controls::on(const Drag& drag) {
  if (const auto* brush = std::get_if<BrushChosen>(&mode_)) return paint(drag, brush->builds);
  return box(drag);
}

Controls::Reason Controls::paint(const Drag& stroke, bool builds) {
  const Cell way = stroke.to - stroke.from;
  const int steps = std::max({std::abs(way.x), std::abs(way.y), 1});
  Reason reason;
  const auto dab = [&](Cell at) {
    const Grid<Cost>& map = theatre_.battle().scenario().map;
    if (!map.size().contains(at) || (map[at] == kWall) == builds) return;
    const Area area{at, {1, 1}};
    if (Reason refused = theatre_.order(builds ? Order{side_, BuildWall{area}} : Order{side_, RemoveWall{area}})) {
      reason = std::move(refused);
    }
  };
  Cell last = stroke.from;
  for (int step = 0; step <= steps; ++step) {
    const auto along = [&](int length) { return static_cast<int>(std::lround(1.0 * length * step / steps)); };
    const Cell at = stroke.from + Cell{along(way.x), along(way.y)};
    // No step cuts a corner, so an erased diagonal needs a cell beside it to be a way.
    if (!builds) dab({at.x, last.y});
    dab(last = at);
  }
  return reason;
}

Controls::Reason Controls::box(const Drag& drag) {
  const Battle& battle = theatre_.battle();
  const Size map = battle.scenario().map.size();
  const Cell first{std::max(std::min(drag.from.x, drag.to.x), 0), std::max(std::min(drag.from.y, drag.to.y), 0)};
  const Size size{std::min(std::max(drag.from.x, drag.to.x) + 1, map.width) - first.x,
                  std::min(std::max(drag.from.y, drag.to.y) + 1, map.height) - first.y};
  mode_ = Idle{};
  if (size.width < 1 || size.height < 1) return std::nullopt;

  // The box takes the side's units, or if it holds none, those of another faction that may be commanded.
  std::vector<std::vector<UnitId>> caught(battle.scenario().factions.size());
  for (const AnimatedUnit& figure : battle.animated_units({first, size}))
    caught[figure.unit.faction].push_back(figure.unit.id);
  for (int faction = 0; faction < std::ssize(caught) && caught[side_].empty(); ++faction) {
    if (theatre_.commands(faction) && !caught[faction].empty()) side_ = faction;
  }
  if (theatre_.commands(side_) && !caught[side_].empty()) mode_ = GroupChosen{std::move(caught[side_])};
  return std::nullopt;
}

Controls::Reason Controls::on(PickCard pick) {
  const auto* card = std::get_if<CardChosen>(&mode_);
  mode_ = card != nullptr && card->kind == pick.kind ? Mode{} : CardChosen{pick.kind};
  return std::nullopt;
}

Controls::Reason Controls::on(PickBrush pick) {
  const auto* brush = std::get_if<BrushChosen>(&mode_);
  mode_ = brush != nullptr && brush->builds == pick.builds ? Mode{} : BrushChosen{pick.builds};
  return std::nullopt;
}

Controls::Reason Controls::on(PickSide pick) {
  if (pick.faction == side_ || !theatre_.commands(pick.faction)) return std::nullopt;
  side_ = pick.faction;
  return on(Cancel{});
}

Controls::Reason Controls::on(Stop /*stop*/) {
  const auto* chosen = std::get_if<UnitChosen>(&mode_);
  if (chosen == nullptr) return std::nullopt;
  const int faction = theatre_.battle().unit(chosen->unit)->faction;
  return theatre_.commands(faction) ? give({faction, Halt{chosen->unit}}, true) : std::nullopt;
}

Controls::Reason Controls::on(Cancel /*cancel*/) {
  mode_ = Idle{};
  focus_.reset();
  return std::nullopt;
}

}  // namespace wf::view
