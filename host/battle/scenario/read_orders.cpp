#include <algorithm>

#include "host/battle/cells.hpp"
#include "host/battle/scenario/check.hpp"
#include "host/battle/scenario/parts.hpp"

namespace wf::detail {
namespace {

using PublicAction = decltype(Order::action);

/// An id, or the cell that a unit starts on.
UnitId unit_named(const TomlValue& value, const Scenario& scenario) {
  if (!value.is_list()) return static_cast<UnitId>(value.integer(0, INT32_MAX));
  const Cell cell = value.cell();
  std::size_t first = 0;
  for (const Faction& faction : scenario.factions) {
    const auto found = std::ranges::lower_bound(faction.units, reading_order(cell), {},
                                                [](const Placement& unit) { return reading_order(unit.cell); });
    if (found != faction.units.end() && found->cell == cell) {
      return static_cast<UnitId>(first + (found - faction.units.begin()));
    }
    first += faction.units.size();
  }
  for (const Regiment& regiment : scenario.regiments) {
    if (regiment.arrives) continue;
    const auto found = std::ranges::lower_bound(regiment.cells, reading_order(cell), {}, reading_order);
    if (found != regiment.cells.end() && *found == cell)
      return static_cast<UnitId>(first + (found - regiment.cells.begin()));
    first += regiment.cells.size();
  }
  value.fail(fmt::format("no unit starts on {}", text_of(cell)));
}

PublicAction read_move(const TomlValue& move, const Scenario& scenario) {
  move.allow({"unit", "units", "area", "to", "fight"});
  const TomlValue who = move.one_entry_of({"unit", "units", "area"});
  const TomlValue to = move.at("to");
  if (who.key() == "unit") {
    if (const auto fight = move.find("fight")) fight->fail("fight is for a group: name its units or its area");
    return Move{unit_named(who, scenario), to.cell()};
  }
  MoveGroup group;
  if (who.key() == "area") {
    group.area = who.area();
  } else {
    for (const TomlValue& unit : who.list()) group.units.push_back(unit_named(unit, scenario));
  }
  if (!to.is_text() || to.one_of({"weak_spot"}) != 0) group.to = to.cell();
  move.read("fight", group.fight);
  return group;
}

Area read_wall(const TomlValue& wall) {
  wall.allow({"at", "area"});
  const TomlValue where = wall.one_entry_of({"at", "area"});
  return where.key() == "at" ? Area{where.cell(), {1, 1}} : where.area();
}

std::vector<PublicAction> read_actions(const TomlValue& value, const Scenario& scenario) {
  const auto unit = [&](std::string_view key) { return unit_named(value.at(key), scenario); };
  if (value.key() == "move") return {read_move(value, scenario)};
  if (value.key() == "build_wall") return {BuildWall{read_wall(value)}};
  if (value.key() == "remove_wall") return {RemoveWall{read_wall(value)}};
  if (value.key() == "follow") {
    value.allow({"unit", "leader"});
    return {Follow{unit("unit"), unit("leader")}};
  }
  if (value.key() == "halt") {
    value.allow({"unit"});
    return {Halt{unit("unit")}};
  }
  if (value.key() == "summon") {
    value.allow({"kind", "at"});
    return {Summon{value.at("kind").index_in(scenario.kinds), value.at("at").cell()}};
  }
  value.allow({"unit", "target", "targets"});
  const TomlValue whom = value.one_entry_of({"target", "targets"});
  std::vector<PublicAction> attacks;
  for (const TomlValue& target : whom.key() == "target" ? std::vector{whom} : whom.list()) {
    attacks.emplace_back(Attack{unit("unit"), unit_named(target, scenario)});
  }
  return attacks;
}

}  // namespace

void read_order(const TomlValue& entry, Scenario& scenario) {
  if (entry.find("regiment")) return read_regiment_order(entry, scenario);
  entry.allow(
      {"tick", "faction", "regiment", "move", "follow", "attack", "halt", "summon", "build_wall", "remove_wall"});
  const std::int64_t tick = entry.at("tick").integer(0, INT32_MAX);
  const int faction = entry.at("faction").index_in(scenario.factions);
  const TomlValue what =
      entry.one_entry_of({"move", "follow", "attack", "halt", "summon", "build_wall", "remove_wall"});
  for (PublicAction& action : read_actions(what, scenario)) {
    scenario.orders.push_back({tick, {faction, std::move(action)}});
    what.with_location([&] { check_order(AnyOrder::from(scenario.orders.back().order), scenario); });
  }
}

}  // namespace wf::detail
