// A battle as CSV.
#pragma once

#include <string>

#include "warfield/battle.hpp"

namespace wf::cli {

inline constexpr const char* kStatsHeader = "tick,faction,units,health,losses,territory,lead,funds\n";

/// A row for each faction, as the battle stands.
std::string stats_rows(const Battle& battle);

/// A header, and a row for each living unit.
std::string units_table(const Battle& battle);

}  // namespace wf::cli
