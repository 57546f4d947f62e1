#pragma once

#include <cstdint>
#include <span>
#include <vector>

#include "kernels/cpu/solver.hpp"
#include "kernels/cpu/stamps.hpp"
#include "kernels/rules/sources.hpp"

namespace wf::cpu {

/// Adds sources to a layer, on one thread. It holds that thread's working memory.
struct Painter {
  explicit Painter(const Simd& simd);

  /// Adds the sources with these indices to `sums`, or to the layer if `sums` has no data.
  void paint(const kernels::Spreading& spreading, kernels::View<std::int64_t> sums,
             std::span<const std::uint32_t> indices) {
    paint_for_target(*this, spreading, sums, indices);
  }

  void (*paint_for_target)(Painter&, const kernels::Spreading&, kernels::View<std::int64_t>,
                           std::span<const std::uint32_t>);
  Stamps stamps;
  // For a `walk` source with a huge window.
  Solver solver;
  std::vector<Cost> window_costs;
  std::vector<Distance> window_distances;
};

}  // namespace wf::cpu
