#pragma once

#include <vector>

#include "kernels/cpu/painter.hpp"
#include "kernels/cpu/workers.hpp"

namespace wf::cpu {

/// Shares a spreading out among the threads.
class Spreader {
 public:
  Spreader(const Simd& simd, const Workers& workers);

  /// If the sums may overflow, returns them for `ClampSums` instead of writing the layer.
  kernels::View<const std::int64_t> spread(const kernels::SpreadJob& spreading);
  /// Adds to `sums`, or to the layer if they have no data; with `clears`, to a layer of zeros.
  void add(const kernels::SpreadJob& spreading, kernels::View<std::int64_t> sums, bool clears);

 private:
  void paint_bands(const kernels::SpreadJob& spreading, kernels::View<std::int64_t> sums, bool huge, bool clears);

  const Workers& workers_;
  std::vector<Painter> painters_;  ///< By worker.
  std::vector<std::uint32_t> bucket_ends_;
  std::vector<std::uint64_t> strengths_;  ///< By bucket; of the magnitudes.
  std::vector<std::uint32_t> order_;
  std::vector<std::int64_t> sums_;
};

}  // namespace wf::cpu
