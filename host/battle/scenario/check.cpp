#include "host/battle/scenario/check.hpp"

#include <algorithm>

#include "host/battle/cells.hpp"
#include "host/battle/scenario/ground.hpp"
#include "host/battle/scenario/rule_settings.hpp"
#include "host/battle/scenario/value_checker.hpp"
#include "host/battle/teams.hpp"
#include "host/fields/checks.hpp"
#include "host/fields/cost_state.hpp"
#include "host/maps/files/text.hpp"
#include "warfield/error.hpp"

namespace wf::detail {
namespace {

constexpr int kMaxFunds = 1'000'000;
ValueChecker checker_for(const Faction& faction) { return {"faction " + files::shown(faction.name)}; }

void check_weights(const ValueChecker& checker, const Weights& weights) {
  for (const auto& [what, weight] : {std::pair{"support", weights.support},
                                     {"friends", weights.friends},
                                     {"enemies", weights.enemies},
                                     {"free_ground", weights.free_ground},
                                     {"enemy_ground", weights.enemy_ground},
                                     {"near", weights.near},
                                     {"attack", weights.attack},
                                     {"weakest", weights.weakest},
                                     {"focus", weights.focus},
                                     {"threat", weights.threat},
                                     {"crowd", weights.crowd}}) {
    checker.within(what, weight, -1000, 1000);
  }
  checker.within("friend_cap", weights.friend_cap, 0, 1000);
  checker.within("enemy_cap", weights.enemy_cap, 0, 1000);
  checker.within("flee_health", weights.flee_health, 0, 100);
}

void check_placements(const Scenario& scenario) {
  std::vector<bool> taken(scenario.map.size().cells());
  KindMaps maps(scenario);
  const auto check = [&](const std::string& unit, Placement placement, bool takes_cell) {
    const auto [cell, kind, health] = placement;
    const auto refuse = [&unit, at = cell](const std::string& cause) {
      return Error(fmt::format("{} {} {}", unit, text_of(at), cause));
    };
    checked_cell(cell, scenario.map.size(), unit.c_str());
    if (kind < 0 || kind >= std::ssize(scenario.kinds)) {
      throw refuse(fmt::format("is of kind {}, but the kinds are 0 to {}", kind, scenario.kinds.size() - 1));
    }
    if (health < 0 || health > scenario.kinds[kind].health) {
      throw refuse(fmt::format("has a health of {}, but its kind has 1 to {}", health, scenario.kinds[kind].health));
    }
    if (maps[kind][cell] == kWall) throw refuse("stands in a wall");
    auto spot = taken[static_cast<std::size_t>(cell.y) * scenario.map.width() + cell.x];
    if (spot && takes_cell) throw refuse("shares its cell with another");
    if (takes_cell) spot = true;
  };
  for (const Faction& faction : scenario.factions) {
    const std::string unit = checker_for(faction).owner + ": the unit at";
    for (const Placement& placement : faction.units) check(unit, placement, true);
  }
  for (const Regiment& regiment : scenario.regiments) {
    const std::string unit = fmt::format("regiment {}: the unit at", files::shown(regiment.name));
    for (const Cell at : regiment.cells) check(unit, {at, regiment.kind}, !regiment.arrives);
  }
}

void check_ground(const Scenario& scenario) {
  const auto check_grid = [&](const char* what, const auto& grid) {
    if (!grid.values().empty()) check_same_size(what, grid.size(), scenario.map.size());
  };
  check_grid("the elevation", scenario.elevation);
  check_grid("the opacity", scenario.opacity);
  check_grid("the surface", scenario.surface);
  if (std::ranges::any_of(scenario.opacity.values(), [](Opacity value) { return value > Opacity::if_wall; })) {
    throw Error("an opacity is none of clear, opaque and if_wall");
  }
  check_range("the number of links", std::ssize(scenario.links), 0, kMaxBattleLinks);
  for (const Link& link : scenario.links) check_link(link, scenario.map.size());
  if (Movers(scenario.kinds).all.size() > kMaxMovers + 1) {
    throw Error(fmt::format("the kinds have more than {} different movers", kMaxMovers));
  }
}

template <class Named>
void check_distinct(const std::vector<Named>& all, const char* what) {
  for (auto it = all.begin(); it != all.end(); ++it) {
    if (std::ranges::find(all.begin(), it, it->name, &Named::name) == it) continue;
    throw Error(fmt::format("two {} are named {}", what, files::shown(it->name)));
  }
}

struct OrderCheck {
  const Scenario& scenario;

  void operator()(const Move& move) const { checked_cell(move.to, scenario.map.size(), "the goal"); }
  void operator()(const MoveGroup& move) const {
    check_count(move.units.size(), "units in the group");
    if (move.area) checked_area(*move.area, scenario.map.size());
    if (move.to) checked_cell(*move.to, scenario.map.size(), "the goal");
  }
  void operator()(const Summon& summon) const {
    if (summon.kind < 0 || summon.kind >= std::ssize(scenario.kinds)) {
      throw Error(fmt::format("the kind is {}, but the kinds are 0 to {}", summon.kind, scenario.kinds.size() - 1));
    }
    checked_cell(summon.at, scenario.map.size(), "the cell");
  }
  void operator()(const BuildWall& build) const { checked_area(build.area, scenario.map.size()); }
  void operator()(const RemoveWall& remove) const { checked_area(remove.area, scenario.map.size()); }
  void operator()(const RegimentOrder& order) const { check_regiment_order(order, scenario); }
  void operator()(const OrderBatch& batch) const {
    using Type = OrderBatch::Type;
    const std::size_t units = batch.units.size();
    check_count(units, "units");
    check_range("the type of order", static_cast<int>(batch.type), 0, static_cast<int>(Type::halt));
    check_one_each(batch.cells.size(), "cells", batch.type == Type::move ? units : 0);
    check_one_each(batch.targets.size(), "targets", batch.type == Type::attack ? units : 0);
  }
  // These name only units. There is no catch-all, so that a new order cannot be left unchecked.
  void operator()(const Follow& /*follow*/) const {}
  void operator()(const Attack& /*attack*/) const {}
  void operator()(const Halt& /*halt*/) const {}
  void operator()(const PackedActions& /*actions*/) const {}
};

}  // namespace

std::string versions_up_to(int latest) { return latest == 1 ? "only 1" : fmt::format("1 to {}", latest); }

void check_kind(const UnitKind& kind) {
  const ValueChecker checker{"kind " + files::shown(kind.name)};
  checker.name(kind.name);
  checker.within("health", kind.health, 1, 30000);
  checker.within("damage", kind.damage, 0, 10000);
  checker.within("armour", kind.armour, 0, 10000);
  checker.within("range", kind.range, 1, 64);
  checker.within("move_ticks", kind.move_ticks, 0, 1000);
  checker.within("reload_ticks", kind.reload_ticks, 1, 1000);
  checker.within("price", kind.price, 0, kMaxFunds);
  checker.within("its influence's strength", kind.influence.strength, 0, kMaxStrength);
  checker.within("its influence's reach", kind.influence.reach, 0, kMaxReach);
  checker.within("its influence's hold", kind.influence.hold, 0, kind.influence.reach);
  checker.within("morale", kind.morale, 1, kMaxMorale);
  checker.within("charge", kind.charge, 0, 1000);
  checker.within("sight", kind.sight, 1, kMaxReach);
  checker.within("shade", kind.shade.value_or(0), -100, 100);
  for (const auto& [name, percent] : kind.bonus) checker.within("a bonus", percent, -100, 1000);
  if (!kind.mover) return;
  if (kind.mover->unit_size != 1 || kind.mover->neighbours != 8) {
    checker.fail("in a battle a mover has a unit_size of 1 and 8 neighbours");
  }
  try {
    check_mover(*kind.mover);
  } catch (const Error& error) {
    checker.fail(error.what());
  }
}

// A built-in name is allowed without its kind, so that a kind can be removed without a change to the others.
void check_bonuses(const UnitKind& kind, const std::vector<UnitKind>& kinds) {
  for (const auto& [name, percent] : kind.bonus) {
    if (std::ranges::count(kinds, name, &UnitKind::name) + std::ranges::count(builtin_kinds(), name, &UnitKind::name) >
        0)
      continue;
    throw Error(fmt::format("kind {}: it has a bonus against {}, which is no kind", files::shown(kind.name),
                            files::shown(name)));
  }
}

void check_faction(int index, const Scenario& scenario) {
  const Faction& faction = scenario.factions[index];
  const Grid<Cost>& map = scenario.map;
  const ValueChecker checker = checker_for(faction);
  checker.name(faction.name);
  if (faction.name == "draw") checker.fail("that name is kept for a battle that nobody wins");
  checker.within("control", static_cast<int>(faction.control), 0, static_cast<int>(Control::player));
  checker.within("stance", static_cast<int>(faction.stance), 0, static_cast<int>(Stance::reach));
  if (faction.objective) checker.open_cell("the objective", *faction.objective, map);
  if (faction.home) checked_cell(*faction.home, map.size(), (checker.owner + ": the home").c_str());
  if (faction.stance == Stance::reach && !faction.objective) checker.fail("the stance reach needs an objective");
  if (faction.stance == Stance::territory && faction.objective) checker.fail("the stance territory takes no objective");
  checker.within("raiders", faction.raiders, 0, 100);
  checker.within("the budget's limit", faction.budget.limit, 0, kMaxFunds);
  checker.within("the budget's start", faction.budget.start, 0, faction.budget.limit);
  checker.within("the budget's refill_ticks", faction.budget.refill_ticks, 0, kMaxFunds);
  check_weights(checker, faction.weights);
  if (!faction.team.empty()) checker.name(faction.team);
  const bool seeks_battle = faction.stance == Stance::hold || (faction.stance == Stance::assault && !faction.objective);
  if (faction.general && (faction.control != Control::ai || !seeks_battle)) {
    checker.fail("a general needs the control ai, and the stance hold, or assault with no objective");
  }
  const auto starts = [index](const Regiment& regiment) { return regiment.faction == index && !regiment.arrives; };
  const bool has_units = !faction.units.empty() || std::ranges::any_of(scenario.regiments, starts);
  if (faction.control == Control::ai && faction.budget.limit > 0 && !has_units && !faction.home) {
    checker.fail("with no units to start with, it needs a home to summon at");
  }
}

void check_victory(const Victory& victory) {
  ValueChecker{"victory"}.within("time_limit", victory.time_limit, 0, INT32_MAX);
  ValueChecker{"victory"}.within("quorum", victory.quorum, 0, 100);
  ValueChecker{"victory"}.within("collapse", victory.collapse, 0, 100);
  ValueChecker{"victory"}.within("losses", victory.losses, 0, 100);
}

void check_rules_version(int version) {
  if (version >= 1 && version <= kLatestRulesVersion) return;
  throw Error(fmt::format("the version of the rules is {}, but this warfield knows {}", version,
                          versions_up_to(kLatestRulesVersion)));
}

void check_rules(const Rules& rules) {
  check_rules_version(rules.version);
  for (const RuleSetting& setting : kRuleSettings) {
    ValueChecker{"rules"}.within(setting.key, rules.*setting.member, setting.low, setting.high);
  }
}

int checked_faction(int faction, const Scenario& scenario) {
  if (faction >= 0 && faction < std::ssize(scenario.factions)) return faction;
  throw Error(fmt::format("the faction is {}, but the battle's are 0 to {}", faction, scenario.factions.size() - 1));
}

void check_order(const AnyOrder& order, const Scenario& scenario) {
  checked_faction(order.faction, scenario);
  std::visit(OrderCheck{scenario}, order.action);
}

void check_scenario(const Scenario& scenario) {
  checked_size(scenario.map.size());
  if (scenario.factions.size() < 2 || scenario.factions.size() > kMaxFactions) {
    throw Error(fmt::format("there are {} factions, but a battle has 2 to {}", scenario.factions.size(), kMaxFactions));
  }
  if (scenario.kinds.empty() || scenario.kinds.size() > kMaxKinds) {
    throw Error(fmt::format("there are {} kinds of unit, but a battle has 1 to {}", scenario.kinds.size(), kMaxKinds));
  }
  for (const UnitKind& kind : scenario.kinds) check_kind(kind);
  check_distinct(scenario.kinds, "kinds");
  for (const UnitKind& kind : scenario.kinds) check_bonuses(kind, scenario.kinds);
  check_ground(scenario);
  std::size_t units = 0;
  for (int index = 0; index < std::ssize(scenario.factions); ++index) {
    check_faction(index, scenario);
    units += scenario.factions[index].units.size();
  }
  check_distinct(scenario.factions, "factions");
  if (team_of(scenario, 0) + 1 == 1U << scenario.factions.size()) throw Error("all factions are of one team");
  check_regiments(scenario);
  for (const Regiment& regiment : scenario.regiments) units += regiment.cells.size();
  check_count(units, "units");
  check_placements(scenario);
  check_victory(scenario.victory);
  check_rules(scenario.rules);
  for (const auto& [tick, order] : scenario.orders) {
    if (tick < 0) throw Error(fmt::format("an order's tick is {}, but ticks are counted from 0", tick));
    check_order(AnyOrder::from(order), scenario);
  }
}

}  // namespace wf::detail
