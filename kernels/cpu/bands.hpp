// The vectorised passes that do the same work on every cell: blending, and flow directions.
#pragma once

#include "kernels/cpu/simd.hpp"
#include "kernels/rules/blend.hpp"

namespace wf::cpu {

/// The rows from `first` up to, but not including, `end`.
struct Band {
  int first;
  int end;
};

/// In both blends, `area` must be either whole rows of the map or one square.
void blend_potential(const Simd& simd, const kernels::Blend& blend, kernels::View<Influence> out, Area area);
void blend_costs(const Simd& simd, const kernels::Blend& blend, kernels::View<const Cost> terrain,
                 kernels::View<Cost> out, Area area);

/// Writes `cost_under_square` for each cell of such an area.
void widen_costs(const Simd& simd, kernels::View<const Cost> costs, int unit_size, kernels::View<Cost> out, Area area);

/// Writes the `direction_of` each cell in whole rows of the map, or in a tile.
void write_directions(const Simd& simd, const kernels::Field& field, Area area);

}  // namespace wf::cpu
