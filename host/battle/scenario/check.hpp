// What is allowed in a scenario. Each throws an error that names the first thing wrong.
#pragma once

#include "host/battle/any_order.hpp"
#include "warfield/scenario.hpp"

namespace wf::detail {

inline constexpr std::size_t kMaxKinds = 256;

void check_scenario(const Scenario& scenario);

// Parts of the above, for a reader that knows where in its file each came from.
void check_kind(const UnitKind& kind);
/// Checks everything except the faction's units.
void check_faction(const Faction& faction, const Grid<Cost>& map);
void check_victory(const Victory& victory);
void check_rules_version(int version);
void check_rules(const Rules& rules);
/// What can be said of an order without a battle: its faction, its kind, and that its cells are on the map.
void check_order(const AnyOrder& order, const Scenario& scenario);

/// For messages: "only 1", or "1 to 3".
std::string versions_up_to(int latest);

int checked_faction(int faction, const Scenario& scenario);

}  // namespace wf::detail
