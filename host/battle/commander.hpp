// What the AI does for a faction as a whole.
#pragma once

#include "host/battle/state.hpp"

namespace wf::detail {

/// As `Battle::weak_spot`.
std::optional<Cell> find_weak_spot(const BattleState& state, int faction, Cell from, int mover = 0);

/// Before a tick: sends out each faction's raiders, and summons.
void command_factions(BattleState& state);

}  // namespace wf::detail
