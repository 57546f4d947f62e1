// A counting sort of sources by tile and class of window: count each bin, give it a range, and fill the ranges.
#include "kernels/cuda/source_bins.cuh"

namespace wf::cuda {
namespace {

constexpr unsigned kThreads = 256;
constexpr std::uint32_t kClasses = 2;  // Narrow and wide.
constexpr std::uint32_t kNoBin = 0xFFFFFFFF;

// The words of `counts_`: the batches of each class, the sources that have a range, and then the bins.
constexpr std::size_t kPlacedWord = kClasses;
constexpr std::size_t kFirstBinWord = kClasses + 1;

struct Bins {
  std::span<const Source> sources;
  Size tiles;
  std::uint32_t* counts;
  std::uint32_t* ranks;  ///< By source: its place within its bin.

  /// The number of sources in a bin, and once it has a range, where that starts.
  __device__ std::uint32_t& word_of(std::uint32_t bin) const { return counts[kFirstBinWord + bin]; }

  __device__ std::uint32_t bin_of(std::uint32_t index) const {
    if (index >= sources.size()) return kNoBin;
    const Source source = sources[index];
    const auto kind = static_cast<std::uint32_t>(kernels::class_of(source));
    const int tile = source.cell.y / SourceBatch::kTileSide * tiles.width + source.cell.x / SourceBatch::kTileSide;
    return source.strength != 0 && kind < kClasses ? tile * kClasses + kind : kNoBin;
  }
};

__global__ void count_sources(const Bins bins) {
  const std::uint32_t index = blockIdx.x * kThreads + threadIdx.x;
  const std::uint32_t bin = bins.bin_of(index);
  if (bin != kNoBin) bins.ranks[index] = atomicAdd(&bins.word_of(bin), 1U);
}

/// A crowded bin is cut into batches of about the same size.
__global__ void plan_batches(const Bins bins, SourceBatch* batches, std::uint32_t most_batches) {
  const std::uint32_t bin = blockIdx.x * kThreads + threadIdx.x;
  const std::uint32_t count = bin < bins.tiles.cells() * kClasses ? bins.word_of(bin) : 0;
  if (count == 0) return;
  const std::uint32_t parts = (count + SourceBatch::kMostSources - 1) / SourceBatch::kMostSources;
  const std::uint32_t kind = bin % kClasses;
  SourceBatch* const own = batches + kind * most_batches + atomicAdd(&bins.counts[kind], parts);
  std::uint32_t first = bins.word_of(bin) = atomicAdd(&bins.counts[kPlacedWord], count);
  const Cell tile = kernels::cell_at(bins.tiles, bin / kClasses);
  for (std::uint32_t part = 0; part < parts; ++part) {
    const std::uint32_t size = count / parts + (part < count % parts ? 1 : 0);
    own[part] = {{tile.x * SourceBatch::kTileSide, tile.y * SourceBatch::kTileSide}, first, size};
    first += size;
  }
}

__global__ void place_sources(const Bins bins, std::uint32_t* order) {
  const std::uint32_t index = blockIdx.x * kThreads + threadIdx.x;
  const std::uint32_t bin = bins.bin_of(index);
  if (bin != kNoBin) order[bins.word_of(bin) + bins.ranks[index]] = index;
}

}  // namespace

void SourceBins::sort(Queue queue, std::span<const Source> sources, Size map) {
  const Size tiles{kernels::divide_up(map.width, SourceBatch::kTileSide),
                   kernels::divide_up(map.height, SourceBatch::kTileSide)};
  const auto most_batches = static_cast<std::uint32_t>(
      kernels::min(sources.size(), tiles.cells() + sources.size() / SourceBatch::kMostSources));
  counts_.resize(kFirstBinWord + tiles.cells() * kClasses);
  ranks_.resize(sources.size());
  order_.resize(sources.size());
  batches_.resize(kClasses * most_batches);
  counts_.fill_bytes(0);

  const Bins bins{sources, tiles, counts_.data(), ranks_.data()};
  launch<count_sources>(blocks_for(sources.size(), kThreads), kThreads, queue.stream, bins);
  launch<plan_batches>(blocks_for(tiles.cells() * kClasses, kThreads), kThreads, queue.stream, bins, batches_.data(),
                       most_batches);
  launch<place_sources>(blocks_for(sources.size(), kThreads), kThreads, queue.stream, bins, order_.data());
}

SourceBatches SourceBins::batches(kernels::WindowClass kind) const {
  const auto most = static_cast<std::uint32_t>(batches_.size() / kClasses);
  const auto index = static_cast<std::size_t>(kind);
  return {batches_.data() + index * most, counts_.data() + index, order_.data(), most};
}

}  // namespace wf::cuda
