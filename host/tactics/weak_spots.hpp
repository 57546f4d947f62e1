#pragma once

#include "host/fields/layer_state.hpp"
#include "warfield/tactics.hpp"

namespace wf::detail {

/// `weak_spots` by any blend, among targets that can all be reached.
std::vector<Spot> rank_targets(TerrainState& terrain, const kernels::Blend& cover, std::span<const Cell> targets,
                               const WeakSpotOptions& options);

}  // namespace wf::detail
