#pragma once

#include <cstdint>
#include <span>
#include <vector>

#include "kernels/cpu/bands.hpp"
#include "kernels/cpu/solver.hpp"
#include "kernels/cpu/stamps.hpp"
#include "kernels/rules/sources.hpp"

namespace wf::cpu {

/// Temporary 16-bit sums for some rows of a layer, which need half as many stores as 32-bit sums. They are all 0
/// between calls of `SpreadWorker::add`.
struct Scratch {
  std::int16_t* cells = nullptr;
  int first_index = 0;  ///< The `View::index` that `cells[0]` stands for.
  Band rows{};
};

/// Adds sources to a layer, on one thread. It holds that thread's working memory.
struct SpreadWorker {
  explicit SpreadWorker(const Simd& simd);

  /// Adds the sources with these indices to `sums`, or to the layer if `sums` has no data. With `scratch_rows`, they
  /// are summed in a `Scratch` first. They must then reach no other rows of the map, and add up to less than 2^15 on
  /// each cell.
  void add(const kernels::SpreadJob& job, kernels::View<std::int64_t> sums, std::span<const std::uint32_t> indices,
           std::optional<Band> scratch_rows);

  void (*add_for_target)(SpreadWorker&, const kernels::SpreadJob&, kernels::View<std::int64_t>,
                         std::span<const std::uint32_t>, Scratch);
  void (*add_area_for_target)(SpreadWorker&, const kernels::SpreadJob&, kernels::View<std::int64_t>, const AreaSource&);
  std::vector<std::int16_t> scratch_cells;
  StampCache stamps;
  struct alignas(64) CacheLine {
    std::byte bytes[64];
  };
  std::vector<CacheLine> batches;  ///< Raw storage, since the batch types differ with the instruction set.
  // For a `walk` source with a huge window.
  std::vector<CacheLine> swept_windows;
  Solver solver;
  std::vector<Cost> window_costs;
  std::vector<Distance> window_distances;
  std::vector<Goal> footprint;
};

}  // namespace wf::cpu
