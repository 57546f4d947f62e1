// A battle as CSV.
#pragma once

#include <array>
#include <string>

#include "warfield/battle.hpp"

namespace wf::cli {

inline constexpr const char* kStatsHeader = "tick,faction,units,health,losses,territory,lead,funds\n";

/// A row for each faction, as the battle stands.
std::string stats_rows(const Battle& battle);

/// A header, and a row for each living unit. The last column names its regiment, if the battle has any.
std::string units_table(const Battle& battle);

/// A header, and a row for each regiment.
std::string regiments_table(const Battle& battle);

/// A header, and a row for each event in the log.
std::string events_table(const Battle& battle);

/// An enumerator's name, from a list such as `kFormationNames`.
template <class Enum, std::size_t Count>
std::string name_of(Enum value, const std::array<const char*, Count>& names) {
  return names.at(static_cast<std::size_t>(value));
}

}  // namespace wf::cli
