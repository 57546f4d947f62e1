#pragma once

#include "host/battle/state.hpp"

namespace wf::detail {

/// `Battle::restore`, with errors that start with `name`.
Battle restore_battle(const Device& device, const std::string& name, std::string_view bytes);

/// Throws unless the rules could run on this state without stepping outside their memory. A checksum finds damage;
/// this finds a file that was made wrong.
void check_saved(const Scenario& setting, const HostState& host, std::span<const UnitState> soldiers,
                 const Grid<std::uint8_t>& territory);

}  // namespace wf::detail
