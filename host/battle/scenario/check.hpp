// What is allowed in a scenario. Each throws an error that names the first thing wrong.
#pragma once

#include "host/battle/any_order.hpp"
#include "warfield/scenario.hpp"

namespace wf::detail {

inline constexpr std::size_t kMaxKinds = 256;
inline constexpr std::size_t kMaxWaypoints = 256;  ///< Also the most orders that a regiment may have.
inline constexpr std::size_t kMaxRegimentOrders = 65536;
inline constexpr int kMaxMorale = 10000;

void check_scenario(const Scenario& scenario);

// Parts of the above, for a reader that knows where in its file each came from.
void check_kind(const UnitKind& kind);
void check_bonuses(const UnitKind& kind, const std::vector<UnitKind>& kinds);
/// Checks everything except the faction's units.
void check_faction(int index, const Scenario& scenario);
void check_victory(const Victory& victory);
void check_rules_version(int version);
void check_rules(const Rules& rules);
/// What can be said of an order without a battle: its faction, its kind, and that its cells are on the map.
void check_order(const AnyOrder& order, const Scenario& scenario);

/// The regiments, but for their cells, and the orders to them.
void check_regiments(const Scenario& scenario);
/// In the next three, there are that many regiments.
void check_regiment(const Regiment& regiment, const Scenario& scenario, int regiments);
void check_trigger(const Trigger& trigger, const Scenario& scenario, int regiments);
void check_regiments_named(const RegimentOrder& order, int regiments);
/// All but which regiments it names.
void check_regiment_order(const RegimentOrder& order, const Scenario& scenario);
/// Its stance and its target, for an order that names regiments of the scenario.
void check_order_suits_regiment(const RegimentOrder& order, const Scenario& scenario);
/// Throws unless a regiment of that faction can have that stance.
void check_stance(std::optional<Stance> stance, const Faction& faction);

/// For messages: "only 1", or "1 to 3".
std::string versions_up_to(int latest);

int checked_faction(int faction, const Scenario& scenario);

}  // namespace wf::detail
