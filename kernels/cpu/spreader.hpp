#pragma once

#include <vector>

#include "kernels/cpu/sight_worker.hpp"
#include "kernels/cpu/spread_worker.hpp"
#include "kernels/cpu/workers.hpp"

namespace wf::cpu {

/// Divides a `SpreadJob` among the threads.
class Spreader {
 public:
  Spreader(const Simd& simd, const Workers& workers);

  /// Writes the layer. If the sums may overflow 32 bits, it instead returns 64-bit sums, for `ClampSums`.
  kernels::View<const std::int64_t> spread(const kernels::SpreadJob& job);
  /// Adds the sources to `sums`, or to the layer if `sums` has no data. With `clear_first`, it zeroes the layer first.
  void add(const kernels::SpreadJob& job, kernels::View<std::int64_t> sums, bool clear_first);

 private:
  /// Sources of each kind are sorted apart, since a single large window would otherwise make every band tall.
  enum class Pass { near, huge, sight };

  void add_bands(const kernels::SpreadJob& job, kernels::View<std::int64_t> sums, Pass pass, bool clear_first);

  const Workers& workers_;
  std::vector<SpreadWorker> spread_workers_;  ///< By worker.
  std::vector<SightWorker> sight_workers_;
  std::vector<std::uint32_t> bucket_ends_;
  std::vector<std::uint64_t> strengths_;  ///< The sum of absolute strengths in each bucket.
  std::vector<std::uint32_t> order_;
  std::vector<std::int64_t> sums_;
};

}  // namespace wf::cpu
