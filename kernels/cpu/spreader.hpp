#pragma once

#include <vector>

#include "kernels/cpu/spread_worker.hpp"
#include "kernels/cpu/workers.hpp"

namespace wf::cpu {

/// Shares a spreading out among the threads.
class Spreader {
 public:
  Spreader(const Simd& simd, const Workers& workers);

  /// If the sums may overflow, returns them for `ClampSums` instead of writing the layer.
  kernels::View<const std::int64_t> spread(const kernels::SpreadJob& job);
  /// Adds to `sums`, or to the layer if they have no data; with `clear_first`, to a layer of zeros.
  void add(const kernels::SpreadJob& job, kernels::View<std::int64_t> sums, bool clear_first);

 private:
  void add_bands(const kernels::SpreadJob& job, kernels::View<std::int64_t> sums, bool huge, bool clear_first);

  const Workers& workers_;
  std::vector<SpreadWorker> spread_workers_;  ///< By worker.
  std::vector<std::uint32_t> bucket_ends_;
  std::vector<std::uint64_t> strengths_;  ///< By bucket; of the magnitudes.
  std::vector<std::uint32_t> order_;
  std::vector<std::int64_t> sums_;
};

}  // namespace wf::cpu
