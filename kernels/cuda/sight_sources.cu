// Influence from `sight` sources. A block takes a source at a time, copies the occluders of its window to shared memory
// if they fit, and then each thread follows the line to one cell. Where sources are too few to fill the GPU, several
// blocks share the cells of each.
#include "kernels/cuda/launchers.cuh"
#include "kernels/rules/visibility.hpp"

namespace wf::cuda {
namespace {

constexpr int kViewerThreads = 256;
/// The window of a source that reaches 40 cells.
constexpr std::uint32_t kSharedOccluders = 81 * 81;
/// A block that shares a window still copies all of it, so it must get at least this many cells to look at.
constexpr std::size_t kLeastCellsPerBlock = 2 * kViewerThreads;

struct SharedOccluders {
  const kernels::Occluder* cells;
  __device__ kernels::Occluder operator()(int at) const { return cells[at]; }
};

/// `first` is the index that the rule knows the window's first cell by.
template <class Ground, class Sum>
__device__ __forceinline__ void add_seen_cells(const kernels::SpreadJob& spreading, const AreaSource& area,
                                               kernels::Window window, const kernels::Visibility<Ground>& visibility,
                                               int first, View<Sum> sums) {
  const auto falloff = kernels::Falloff::of(area.source, spreading.curves);
  const auto footprint = kernels::Window::of({area.source.cell - window.first, area.footprint});
  const auto cells = static_cast<std::uint32_t>(window.size().cells());
  for (std::uint32_t i = blockIdx.y * kViewerThreads + threadIdx.x; i < cells; i += gridDim.y * kViewerThreads) {
    const Cell at = kernels::cell_at(window.size(), i);
    const Cell eye = footprint.nearest_to(at);
    const int value =
        kernels::weighted(area.source.strength, falloff.weight(kernels::open_distance(Spread::sight, at - eye)));
    if (value != 0 && visibility.sees(first + eye.y * visibility.pitch + eye.x, at - eye)) {
      kernels::atomic_add(sums[window.first + at], spreading.sign * value);
    }
  }
}

/// All threads of the block call it.
template <class Sum>
__device__ __forceinline__ void add_viewer(const kernels::SpreadJob& spreading, const AreaSource& area,
                                           View<Sum> sums) {
  const kernels::Window window = kernels::window_of(area, sums.size);
  const Size size = window.size();
  if (size.cells() > kSharedOccluders) {
    const kernels::Visibility<kernels::Occluders> on_map{spreading.occluders, sums.pitch, spreading.heights};
    return add_seen_cells(spreading, area, window, on_map, sums.index(window.first), sums);
  }
  auto& copy = shared<kernels::Occluder[kSharedOccluders]>();
  for (std::uint32_t i = threadIdx.x; i < size.cells(); i += kViewerThreads) {
    copy[i] = spreading.occluders(sums.index(window.first + kernels::cell_at(size, i)));
  }
  __syncthreads();
  add_seen_cells(spreading, area, window, kernels::Visibility<SharedOccluders>{{copy}, size.width, spreading.heights},
                 0, sums);
  __syncthreads();
}

/// The sources without a footprint come first, and there are `points` of them.
__device__ AreaSource viewer_at(const kernels::SpreadJob& spreading, std::uint32_t points, std::uint32_t index) {
  return index < points ? AreaSource{spreading.sources[index]} : spreading.sight_areas[index - points];
}

struct ViewerList {
  std::uint32_t count;
  std::uint32_t indices[kViewerThreads];
};

template <class Sum>
__global__ void __launch_bounds__(kViewerThreads, blocks_on_sm90(4))
    add_viewers(const kernels::SpreadJob spreading, std::uint32_t points, View<Sum> sums) {
  auto& list = shared<ViewerList>();
  const auto all = static_cast<std::uint32_t>(points + spreading.sight_areas.size());
  // Sources are dealt round-robin to the blocks. Few may be viewers, so each thread tests one of its block's sources.
  for (std::uint32_t first = blockIdx.x; first < all; first += gridDim.x * kViewerThreads) {
    if (threadIdx.x == 0) list.count = 0;
    __syncthreads();
    if (const std::uint32_t own = first + gridDim.x * threadIdx.x; own < all) {
      const Source source = viewer_at(spreading, points, own).source;
      if (source.spread == Spread::sight && source.strength != 0) list.indices[atomicAdd(&list.count, 1U)] = own;
    }
    __syncthreads();
    for (std::uint32_t i = 0; i < list.count; ++i)
      add_viewer(spreading, viewer_at(spreading, points, list.indices[i]), sums);
    __syncthreads();
  }
}

}  // namespace

template <class Sum>
void add_sight_sources(Queue queue, const kernels::SpreadJob& spreading, View<Sum> sums) {
  const std::size_t points = spreading.summary.has(kernels::WindowClass::sight) ? spreading.sources.size() : 0;
  const std::size_t all = points + spreading.sight_areas.size();
  if (all == 0) return;
  const std::size_t resident = resident_blocks<add_viewers<Sum>>(queue, kViewerThreads);
  // The summary does not know how far the areas reach.
  const std::size_t side = 2 * (spreading.sight_areas.empty() ? spreading.summary.max_extent : kMaxReach) + 1;
  const std::size_t sharing =
      kernels::max<std::size_t>(kernels::min(resident / all, side * side / kLeastCellsPerBlock), 1);
  // There are more blocks than fit at once, since a viewer in the open takes far longer than one in a street.
  const dim3 grid{static_cast<unsigned>(kernels::min(all, 8 * resident)), static_cast<unsigned>(sharing)};
  launch<add_viewers<Sum>>(grid, kViewerThreads, queue.stream, spreading, static_cast<std::uint32_t>(points), sums);
}

template void add_sight_sources(Queue, const kernels::SpreadJob&, View<Influence>);
template void add_sight_sources(Queue, const kernels::SpreadJob&, View<std::int64_t>);

}  // namespace wf::cuda
