#pragma once

#include "kernels/cuda/launchers.cuh"

namespace wf::cuda {

/// Sources of one class of window that stand on one tile of the map.
struct SourceBatch {
  static constexpr int kTileSide = 64;
  static constexpr std::uint32_t kMostSources = 256;

  Cell corner;          ///< Of the tile.
  std::uint32_t first;  ///< In `SourceBatches::order`.
  std::uint32_t count;
};

/// The batches of one class, in device memory.
struct SourceBatches {
  const SourceBatch* batches;
  const std::uint32_t* count;
  const std::uint32_t* order;  ///< Indices of sources.
  std::uint32_t most;          ///< A bound for `*count`, which the host does not wait for.
};

/// Sorts the sources with narrow and wide windows into batches. The order within a tile, and that of the tiles, is
/// whatever the atomics give: the sums are of integers, so it cannot affect the result.
class SourceBins {
 public:
  explicit SourceBins(kernels::Backend& backend)
      : counts_(backend), ranks_(backend), order_(backend), batches_(backend) {}

  /// There is at least one source.
  void sort(Queue queue, std::span<const Source> sources, Size map);
  /// Valid until the next `sort`.
  [[nodiscard]] SourceBatches batches(kernels::WindowClass kind) const;

 private:
  Buffer<std::uint32_t> counts_;
  Buffer<std::uint32_t> ranks_;
  Buffer<std::uint32_t> order_;
  Buffer<SourceBatch> batches_;
};

}  // namespace wf::cuda
