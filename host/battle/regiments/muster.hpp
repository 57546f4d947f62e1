// Making a battle's regiments from a scenario.
#pragma once

#include <functional>

#include "host/battle/regiments/regiment_state.hpp"
#include "host/battle/unit_table.hpp"

namespace wf::detail {

/// Whether the scenario has regiments, or a setting that needs every unit to be in one.
bool needs_regiments(const Scenario& scenario);

/// A name made of a faction's, a kind's and a number. It raises `number` until the name is not taken, at least once.
std::string free_name(const Scenario& scenario, int faction, int kind, int& number,
                      const std::function<bool(const std::string&)>& is_taken);

/// A regiment with no units and no formation.
RegimentState empty_regiment(const Scenario& scenario, int faction, int kind, std::string name);

/// Puts a regiment's frame where its units stand, with the facing that it has.
void place_at(RegimentState& regiment, std::span<const Cell> cells);

/// The scenario's own regiments, and then as many more as the `armies` need. Those are split by faction, by kind, and
/// then in halves across their longer side. It names each unit's regiment, and appends the units of the scenario's
/// regiments that are there at the start.
std::vector<RegimentState> muster(const Scenario& scenario, std::vector<NewUnit>& armies);

}  // namespace wf::detail
