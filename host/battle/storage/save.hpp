#pragma once

#include "host/battle/state.hpp"

namespace wf::detail {

/// All of a save but its flow fields, which are read and written one at a time.
struct SavedBattle {
  BattleData data;
  std::vector<UnitState> units;  ///< The living, by id.
  Grid<std::uint8_t> territory;
};

/// `Battle::restore`, with errors that start with `name`.
Battle restore_battle(const Device& device, const std::string& name, std::string_view bytes);

/// Throws unless the rules could run on this state without stepping outside their memory. A checksum finds damage;
/// this finds a file that was made wrong.
void check_saved(const SavedBattle& saved);

}  // namespace wf::detail
