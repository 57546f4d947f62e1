// The work that treats every cell alike, on a band of rows from `first` up to `end`.
#pragma once

#include "kernels/cpu/simd.hpp"
#include "kernels/rules/blend.hpp"

namespace wf::cpu {

struct Band {
  int first;
  int end;
};

/// The area is whole rows, or a square.
void blend_potential(const Simd& simd, const kernels::Blend& blend, kernels::View<Influence> out, Area area);
void blend_costs(const Simd& simd, const kernels::Blend& blend, kernels::View<const Cost> terrain,
                 kernels::View<Cost> out, Area area);

/// `downhill` for each cell.
void write_directions(const Simd& simd, const kernels::Field& field, Band band);

}  // namespace wf::cpu
