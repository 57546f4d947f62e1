// Influence from sources whose window fits a warp, or half of one.
//
// Many sources are sorted by tile. A block then sums a batch of them in shared memory, and adds each cell to the layer
// once, row by row. If the GPU can take all sources at once, sorting does not pay, and they go straight to the layer.
#include "kernels/cuda/source_bins.cuh"
#include "kernels/cuda/source_window.cuh"

namespace wf::cuda {
namespace {

using kernels::Falloff;

constexpr int kThreads = SourceBatch::kMostSources;
constexpr std::size_t kUnsortedPerMultiprocessor = 32;
/// A wide window keeps twice as many step lengths in registers. The emulator ignores launch bounds.
template <int Extent>
[[maybe_unused]] constexpr int kBlocks = Extent == kernels::kNarrowExtent ? 4 : 2;

template <int Extent, class Sum>
__global__ void __launch_bounds__(kThreads, blocks_on_sm90(kBlocks<Extent>))
    add_windows(const kernels::SpreadJob spreading, View<Sum> sums) {
  using Lane = Column<Extent>;
  const std::size_t index = (std::size_t{blockIdx.x} * kThreads + threadIdx.x) / Lane::kLanes;
  Source source = index < spreading.sources.size() ? spreading.sources[index] : Source{};
  if (kernels::class_of(source) != kernels::class_of(Extent)) source = {};
  if (!__any_sync(kWholeWarp, source.strength != 0)) return;

  // Every row is read, whatever the reach, so that the loads overlap. The layer's margin makes that safe.
  static_assert(Extent < kernels::kMargin);
  unsigned open = 0;
#pragma unroll
  for (int row = 0; row < Lane::kRows; ++row) {
    open |= spreading.terrain[source.cell + Cell{Lane::own_x(), row - Extent}] != kWall ? 1U << row : 0;
  }
  spread_in_window<Extent>(source, Falloff::of(source, spreading.curves),
                           rows_to_cover<Extent>(spreading, source, open), [&](Cell offset, int value) {
                             if (value != 0) kernels::atomic_add(sums[source.cell + offset], spreading.sign * value);
                           });
}

/// A tile with the border that its sources' windows reach into. It lies in shared memory.
template <int Extent>
struct SumTile {
  static constexpr Size kSize{SourceBatch::kTileSide + Column<Extent>::kRows, SourceBatch::kTileSide + 2 * Extent};
  static constexpr int kCells = kSize.width * kSize.height;
  static constexpr int kPitch = kSize.width;
  static constexpr int kWordsPerColumn = 3;
  static_assert(kSize.height <= kWordsPerColumn * 32);
  static_assert(std::int64_t{kThreads} * kMaxStrength <= INT32_MAX, "a batch's sums fit 32 bits");

  std::uint64_t slopes[kThreads];
  Source sources[kThreads];
  std::uint32_t open[kWordsPerColumn * kPitch];  ///< A word is 32 rows of one column, a bit for each that is no wall.
  std::int32_t sums[kCells];

  __device__ void load_walls(View<const Cost> terrain, Cell corner) {
    for (std::uint32_t word = threadIdx.x; word < kWordsPerColumn * kPitch; word += kThreads) {
      const Cell place = kernels::cell_at({kPitch, kWordsPerColumn}, word);
      // Cells beyond the map read the first cell of the margin, a wall.
      const int x = min(corner.x + place.x, terrain.size.width);
      std::uint32_t bits = 0;
#pragma unroll 16
      for (int row = 0; row < 32; ++row) {
        bits |= terrain[{x, min(corner.y + 32 * place.y + row, terrain.size.height)}] != kWall ? 1U << row : 0;
      }
      open[word] = bits;
    }
  }

  /// 32 rows of a column, from a cell down.
  __device__ unsigned open_rows(Cell top) const {
    const int word = top.y / 32 * kPitch + top.x;
    return __funnelshift_r(open[word], open[word + kPitch], top.y);
  }
};

template <int Extent, class Sum>
__global__ void __launch_bounds__(kThreads, blocks_on_sm90(kBlocks<Extent>))
    add_tiles(const kernels::SpreadJob spreading, const SourceBatches batches, View<Sum> sums) {
  using Lane = Column<Extent>;
  using Tile = SumTile<Extent>;
  if (blockIdx.x >= *batches.count) return;
  auto& tile = shared<Tile>();
  const SourceBatch batch = batches.batches[blockIdx.x];
  const Cell corner = batch.corner - Cell{Extent, Extent};

  // Load. One thread per source computes the slope, so that the lanes of a window need not repeat the division.
  const Source own =
      threadIdx.x < batch.count ? spreading.sources[batches.order[batch.first + threadIdx.x]] : Source{batch.corner};
  tile.sources[threadIdx.x] = own;
  tile.slopes[threadIdx.x] = Falloff::slope_of(own);
  tile.load_walls(spreading.terrain, corner);
  for (std::uint32_t i = threadIdx.x; i < Tile::kCells; i += kThreads) tile.sums[i] = 0;
  __syncthreads();

  // Spread. The two halves of a warp stay in step, so one may get a source of strength 0 from past the batch's end.
  constexpr unsigned kSourcesPerWarp = kWarp / Lane::kLanes;
  for (unsigned first = threadIdx.x / kWarp * kSourcesPerWarp; first < batch.count; first += kThreads / Lane::kLanes) {
    const unsigned index = first + threadIdx.x % kWarp / Lane::kLanes;
    const Source source = tile.sources[index];
    const Cell at = source.cell - corner;
    std::int32_t* const centre = &tile.sums[at.y * Tile::kPitch + at.x];
    spread_in_window<Extent>(
        source, Falloff::of(source, spreading.curves, tile.slopes[index]),
        rows_to_cover<Extent>(spreading, source, tile.open_rows(at + Cell{Lane::own_x(), -Extent})),
        [centre](Cell offset, int value) { atomicAdd(&centre[offset.y * Tile::kPitch + offset.x], value); });
  }
  __syncthreads();

  // Add the tile to the layer. Only cells of the map have a sum.
  for (std::uint32_t i = threadIdx.x; i < Tile::kCells; i += kThreads) {
    const int sum = tile.sums[i];
    if (sum != 0) kernels::atomic_add(sums[corner + kernels::cell_at({Tile::kPitch, 0}, i)], spreading.sign * sum);
  }
}

/// `sorted` is null if the sources were not sorted.
template <int Extent, class Sum>
void add_class(Queue queue, const kernels::SpreadJob& spreading, View<Sum> sums, const SourceBins* sorted) {
  if (!spreading.summary.has(kernels::class_of(Extent))) return;
  if (sorted != nullptr) {
    const SourceBatches batches = sorted->batches(kernels::class_of(Extent));
    launch<add_tiles<Extent, Sum>>(batches.most, kThreads, queue.stream, spreading, batches, sums);
  } else {
    launch<add_windows<Extent, Sum>>(blocks_for(spreading.sources.size() * Column<Extent>::kLanes, kThreads), kThreads,
                                     queue.stream, spreading, sums);
  }
}

}  // namespace

template <class Sum>
void add_near_sources(Queue queue, const kernels::SpreadJob& spreading, View<Sum> sums, SourceBins& bins) {
  using enum kernels::WindowClass;
  if (!spreading.summary.has(narrow) && !spreading.summary.has(wide)) return;
  const bool many = spreading.sources.size() > kUnsortedPerMultiprocessor * queue.multiprocessors;
  if (many) bins.sort(queue, spreading.sources, sums.size);
  add_class<kernels::kNarrowExtent>(queue, spreading, sums, many ? &bins : nullptr);
  add_class<kernels::kWideExtent>(queue, spreading, sums, many ? &bins : nullptr);
}

template void add_near_sources(Queue, const kernels::SpreadJob&, View<Influence>, SourceBins&);
template void add_near_sources(Queue, const kernels::SpreadJob&, View<std::int64_t>, SourceBins&);

}  // namespace wf::cuda
