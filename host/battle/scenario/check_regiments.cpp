#include <set>

#include "host/battle/regiments/formation.hpp"
#include "host/battle/scenario/check.hpp"
#include "host/battle/scenario/value_checker.hpp"
#include "host/battle/teams.hpp"
#include "host/fields/checks.hpp"
#include "host/maps/files/text.hpp"

namespace wf::detail {
namespace {

constexpr int kLongestDelay = 1'000'000;

template <class Enum, class Names>
void check_enumerator(const char* what, Enum value, const Names& names) {
  check_range(what, static_cast<int>(value), 0, std::ssize(names) - 1);
}

void check_regiment_index(const char* what, int index, int regiments) {
  if (regiments == 0) throw Error("the battle has no regiments; version 2 of the rules musters them");
  check_range(what, index, 0, regiments - 1);
}

}  // namespace

void check_stance(std::optional<Stance> stance, const Faction& faction) {
  if (!stance) return;
  check_enumerator("the stance", *stance, kStanceNames);
  if (stance == Stance::reach && !faction.objective) throw Error("the stance reach needs a faction with an objective");
  if (stance == Stance::territory && (faction.stance != Stance::territory || faction.control != Control::ai)) {
    throw Error("the stance territory needs a faction of the AI with that stance");
  }
}

void check_trigger(const Trigger& trigger, const Scenario& scenario, int regiments) {
  check_enumerator("the type of trigger", trigger.type, kTriggerNames);
  check_range("the trigger's tick", trigger.tick, 0, INT32_MAX);
  check_range("the trigger's delay", trigger.delay, 0, kLongestDelay);
  if (trigger.regiment) check_regiment_index("the regiment that a trigger watches", *trigger.regiment, regiments);
  if (trigger.type == Trigger::Type::losses) check_range("the trigger's percent", trigger.percent, 1, 100);
  if (trigger.type == Trigger::Type::enters || trigger.type == Trigger::Type::enemy_enters) {
    checked_area(trigger.area, scenario.map.size());
  }
}

void check_regiments_named(const RegimentOrder& order, int regiments) {
  check_regiment_index("the regiment", order.regiment, regiments);
  if (order.target) check_regiment_index("the target", *order.target, regiments);
}

void check_regiment_order(const RegimentOrder& order, const Scenario& scenario) {
  check_enumerator("the manoeuvre", order.manoeuvre, kManoeuvreNames);
  if (order.formation) check_enumerator("the formation", *order.formation, kFormationNames);
  if (order.stance) check_enumerator("the stance", *order.stance, kStanceNames);
  check_range("files", order.files, 0, kMaxFiles);
  check_range("the number of waypoints", std::ssize(order.waypoints), 0, kMaxWaypoints);
  for (const Cell at : order.waypoints) checked_cell(at, scenario.map.size(), "the waypoint");

  const char* name = kManoeuvreNames[static_cast<int>(order.manoeuvre)];
  const bool attacks = order.manoeuvre == Manoeuvre::charge || order.manoeuvre == Manoeuvre::pursue;
  const bool only_changes = order.manoeuvre == Manoeuvre::none;
  if (order.target && !attacks) throw Error("a target is only for charge and pursue");
  if (attacks && (order.facing || !order.waypoints.empty()))
    throw Error(fmt::format("{} takes no waypoint and no facing", name));
  if (only_changes && !order.waypoints.empty()) throw Error("waypoints need a manoeuvre, such as move or advance");
  if ((order.manoeuvre == Manoeuvre::move || order.manoeuvre == Manoeuvre::give_ground) && order.waypoints.empty()) {
    throw Error(fmt::format("{} needs a waypoint", name));
  }
  if (only_changes && !order.facing && !order.formation && !order.stance && order.files == 0) {
    throw Error("the order has no manoeuvre, formation, files, facing or stance");
  }
  if (order.formation == Formation::none && (!only_changes || order.stance || order.facing)) {
    throw Error("units in no formation follow their faction's stance, so the order can have nothing else");
  }
}

void check_regiment(const Regiment& regiment, const Scenario& scenario, int regiments) {
  const ValueChecker checker{"regiment " + files::shown(regiment.name)};
  checker.name(regiment.name);
  try {
    checked_faction(regiment.faction, scenario);
    check_range("the kind", regiment.kind, 0, std::ssize(scenario.kinds) - 1);
    check_enumerator("the formation", regiment.formation, kFormationNames);
    check_range("files", regiment.files, 0, kMaxFiles);
    if (regiment.morale) check_range("morale", *regiment.morale, 1, kMaxMorale);
    check_stance(regiment.stance, scenario.factions[regiment.faction]);
    if (!regiment.arrives) return;
    check_trigger(*regiment.arrives, scenario, regiments);
  } catch (const Error& error) {
    checker.fail(error.what());
  }
  const Trigger::Type type = regiment.arrives->type;
  if (type != Trigger::Type::tick && type != Trigger::Type::enemy_enters && !regiment.arrives->regiment) {
    checker.fail("it cannot wait for itself to arrive: name the regiment that the trigger watches");
  }
}

void check_order_suits_regiment(const RegimentOrder& order, const Scenario& scenario) {
  const Regiment& ordered = scenario.regiments[order.regiment];
  check_stance(order.stance, scenario.factions[ordered.faction]);
  if (!order.target) return;
  const Regiment& target = scenario.regiments[*order.target];
  if (are_friends(scenario, ordered.faction, target.faction)) {
    throw Error(fmt::format("regiment {} is a friend of regiment {}, which is ordered to attack it",
                            files::shown(target.name), files::shown(ordered.name)));
  }
}

void check_regiments(const Scenario& scenario) {
  check_range("the number of regiments", std::ssize(scenario.regiments), 0, kMaxRegiments);
  check_range("the number of orders to regiments", std::ssize(scenario.regiment_orders), 0, kMaxRegimentOrders);
  const auto count = static_cast<int>(scenario.regiments.size());
  std::set<std::string_view> names;
  for (const Regiment& regiment : scenario.regiments) {
    check_regiment(regiment, scenario, count);
    if (regiment.cells.empty()) throw Error(fmt::format("regiment {} has no units", files::shown(regiment.name)));
    if (!names.insert(regiment.name).second)
      throw Error(fmt::format("two regiments are named {}", files::shown(regiment.name)));
  }
  for (const auto& [when, order] : scenario.regiment_orders) {
    check_regiments_named(order, count);
    check_regiment_order(order, scenario);
    check_trigger(when, scenario, count);
    check_order_suits_regiment(order, scenario);
  }
}

}  // namespace wf::detail
