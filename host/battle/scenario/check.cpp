#include "host/battle/scenario/check.hpp"

#include <algorithm>

#include "host/battle/cells.hpp"
#include "host/battle/scenario/rule_settings.hpp"
#include "host/fields/checks.hpp"
#include "host/maps/files/text.hpp"
#include "warfield/error.hpp"

namespace wf::detail {
namespace {

constexpr int kMaxFunds = 1'000'000;
constexpr std::size_t kLongestName = 200;

/// Checks the settings of one thing, which its errors name first.
struct ValueChecker {
  std::string owner;

  [[noreturn]] void fail(const std::string& cause) const { throw Error(owner + ": " + cause); }

  template <class Number>
  void within(const char* what, Number value, int low, int high) const {
    if (!(value >= low && value <= high)) fail(fmt::format("{} is {}, but must be {} to {}", what, value, low, high));
  }

  void name(const std::string& text) const {
    const auto controls = [](char byte) { return static_cast<unsigned char>(byte) < ' '; };
    if (text.empty() || text.size() > kLongestName || std::ranges::any_of(text, controls)) {
      fail(fmt::format("a name is one line of 1 to {} bytes", kLongestName));
    }
  }

  void open_cell(const char* what, Cell at, const Grid<Cost>& map) const {
    checked_cell(at, map.size(), (owner + ": " + what).c_str());
    if (map[at] == kWall) fail(fmt::format("{} {} is a wall", what, text_of(at)));
  }
};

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
  for (const Faction& faction : scenario.factions) {
    const std::string unit = checker_for(faction).owner + ": the unit at";
    for (const auto [cell, kind, health] : faction.units) {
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
      if (scenario.map[cell] == kWall) throw refuse("stands in a wall");
      auto spot = taken[static_cast<std::size_t>(cell.y) * scenario.map.width() + cell.x];
      if (spot) throw refuse("shares its cell with another");
      spot = true;
    }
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
  // These name only units. There is no catch-all, so that a new order cannot be left unchecked.
  void operator()(const Follow& /*follow*/) const {}
  void operator()(const Attack& /*attack*/) const {}
  void operator()(const Halt& /*halt*/) const {}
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
}

void check_faction(const Faction& faction, const Grid<Cost>& map) {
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
  if (faction.control == Control::ai && faction.budget.limit > 0 && faction.units.empty() && !faction.home) {
    checker.fail("with no units to start with, it needs a home to summon at");
  }
}

void check_victory(const Victory& victory) {
  ValueChecker{"victory"}.within("time_limit", victory.time_limit, 0, INT32_MAX);
  ValueChecker{"victory"}.within("quorum", victory.quorum, 0, 100);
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
  std::size_t units = 0;
  for (const Faction& faction : scenario.factions) {
    check_faction(faction, scenario.map);
    units += faction.units.size();
  }
  check_distinct(scenario.factions, "factions");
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
