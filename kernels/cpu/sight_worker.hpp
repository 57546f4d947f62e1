#pragma once

#include <array>
#include <cstdint>
#include <span>
#include <vector>

#include "kernels/cpu/simd.hpp"
#include "kernels/cpu/stamps.hpp"
#include "kernels/rules/sources.hpp"

namespace wf::cpu {

/// Columns for each row, or a place in a row, in fixed point.
using Slope = std::int64_t;
inline constexpr int kSlopeBits = 40;
inline constexpr Slope kSlopeOne = Slope{1} << kSlopeBits;

constexpr int column_of(Slope place) { return static_cast<int>(place >> kSlopeBits); }

/// The slope of half a cell in each row, rounded down. An eye beside its viewer has one more row than the reach.
inline constexpr auto kHalfCellSlopes = [] {
  std::array<Slope, kMaxReach + 2> slopes{};
  for (std::size_t row = 1; row < slopes.size(); ++row) slopes[row] = kSlopeOne / 2 / static_cast<Slope>(row);
  return slopes;
}();

/// More than the rounding in any multiple of those, and far less than two different multiples lie apart. Adding it
/// turns a slope into one that is just above it.
inline constexpr Slope kSlopeSlack = 1024;

/// The light that is still to be cast from a row on, between two slopes that are both included.
struct Beam {
  int row;
  Slope low;
  Slope high;
};

/// Adds `sight` sources to a layer, on one thread. It holds that thread's working memory.
struct SightWorker {
  explicit SightWorker(const Simd& simd);

  /// Adds a source to `sums`, or to the layer if `sums` has no data.
  void add(const kernels::SpreadJob& job, kernels::View<std::int64_t> sums, const AreaSource& area,
           StampCache& stamps) {
    add_for_target(*this, job, sums, area, stamps.of(area.source, job.curves));
  }

  void (*add_for_target)(SightWorker&, const kernels::SpreadJob&, kernels::View<std::int64_t>, const AreaSource&,
                         const Stamp&);
  std::vector<std::uint64_t> bits;
  std::vector<Beam> beams;
  std::vector<float> near_gradients;
  std::vector<double> far_gradients;
};

}  // namespace wf::cpu
