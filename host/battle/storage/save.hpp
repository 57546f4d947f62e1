#pragma once

#include "host/battle/state.hpp"

namespace wf::detail {

/// All of a save but its flow fields, which are read and written one at a time.
struct SavedBattle {
  BattleData data;
  std::vector<UnitState> units;  ///< The living, by id.
  Grid<std::uint8_t> territory;
  std::vector<kernels::Station> stations{};     ///< Of `units`, in a battle with regiments.
  std::vector<Grid<std::uint8_t>> knowledge{};  ///< Of each team, with fog.
};

/// `Battle::restore`, with errors that start with `name`.
Battle restore_battle(const Device& device, const std::string& name, std::string_view bytes);

/// Throws unless the rules could run on this state without stepping outside their memory. A checksum finds damage;
/// this finds a file that was made wrong.
void check_saved(const SavedBattle& saved);
/// A part of that, for a save whose scenario and units have been checked.
void check_saved_regiments(const SavedBattle& saved);
/// Throws, naming `what`, unless something holds.
void require(bool truth, const char* what);

}  // namespace wf::detail
