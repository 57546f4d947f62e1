#pragma once

#include "host/battle/command/unit_rows.hpp"

namespace wf::detail {

/// Throws if the radius is out of range, or the channels are not some distinct ones.
void check_window(const WindowOptions& window);

/// Brings up to date what the channels show to some factions, of which `factions` has a bit each: within
/// `radius` cells of their units, or else everywhere.
kernels::Scene scene_of(const BattleState& battle, const std::vector<Channel>& channels, std::uint32_t factions,
                        std::optional<int> radius);

/// The scene is that of the rows' factions, and `out` is in device memory.
void write_windows(const UnitRows& rows, const kernels::Scene& scene, int radius, std::uint8_t* out);

}  // namespace wf::detail
