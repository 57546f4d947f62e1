// Influence from sources that have a footprint, or whose window is too large for a warp. A block takes a source at a
// time. Where walls are in the way, it sweeps the window line by line in each of the four directions, a thread to a
// cell, until nothing changes. The distances lie in shared memory, or in global memory where the window is too large
// for that.
#include "kernels/cuda/launchers.cuh"

namespace wf::cuda {
namespace {

constexpr int kThreads = 128;
/// A window of this many cells fits in shared memory, with four blocks on a multiprocessor of an H100.
constexpr std::uint32_t kSharedCells = 153 * 153;

/// A source's window, in the window's own coordinates.
struct WindowSearch {
  View<const Cost> terrain;
  View<std::uint16_t> walked;
  kernels::Window footprint;

  /// It reads the terrain whatever the answer, so that no load waits for a branch. The layer's margin makes that safe.
  __device__ bool open(Cell at) const {
    const bool passable = terrain[at] != kWall || footprint.contains(at);
    const bool in_window = walked.size.contains(at);
    return passable && in_window;
  }

  /// Relaxes a cell from the three cells behind it. Returns whether it got nearer.
  __device__ bool relax(Cell at, Cell ahead) const {
    const Cell behind = at - ahead;
    const Cell side{ahead.y, ahead.x};
    const bool here_open = open(at);
    const bool behind_open = open(behind);
    // Where a diagonal step is forbidden, the cell behind stands in, whose diagonal never beats its straight step.
    const Cell left = open(at + side) ? behind + side : behind;
    const Cell right = open(at - side) ? behind - side : behind;
    const int diagonal = kernels::min(walked[left], walked[right]) + kernels::kDiagonal;
    const int offer = kernels::min(walked[behind] + kernels::kStraight, diagonal);
    const int before = walked[at];
    const bool nearer = here_open && behind_open && offer < before;
    if (nearer) walked[at] = static_cast<std::uint16_t>(offer);
    return nearer;
  }

  __device__ bool sweep(Cell ahead) const {
    const int lines = ahead.x != 0 ? walked.size.width : walked.size.height;
    const int length = ahead.x != 0 ? walked.size.height : walked.size.width;
    bool changed = false;
    for (int step = 1; step < lines; ++step) {
      const int line = ahead.x + ahead.y > 0 ? step : lines - 1 - step;
      for (int i = static_cast<int>(threadIdx.x); i < length; i += kThreads) {
        changed |= relax(ahead.x != 0 ? Cell{line, i} : Cell{i, line}, ahead);
      }
      __syncthreads();
    }
    return changed;
  }
};

template <class Sum>
__device__ __forceinline__ void add_source(const kernels::SpreadJob& spreading, const AreaSource& area,
                                           kernels::Window window, View<Sum> sums, std::uint16_t* scratch) {
  const Source& source = area.source;
  const Size size = window.size();
  const auto cells = static_cast<std::uint32_t>(size.cells());
  const auto falloff = kernels::Falloff::of(source, spreading.curves);
  const WindowSearch search{{&spreading.terrain[window.first], size, spreading.terrain.pitch},
                            {scratch, size, size.width},
                            kernels::Window::of({source.cell - window.first, area.footprint})};

  // Look for walls. Cells start at the end of the falloff, so that a longer walk is no change.
  bool blocked = false;
  if (source.spread == Spread::walk) {
    for (std::uint32_t i = threadIdx.x; i < cells; i += kThreads) {
      const Cell at = kernels::cell_at(size, i);
      blocked |= search.terrain[at] == kWall;
      search.walked[at] = static_cast<std::uint16_t>(search.footprint.contains(at) ? 0 : falloff.end);
    }
  }
  const bool searched = __syncthreads_or(blocked) != 0;

  // Walk round them.
  for (bool changed = searched; changed; changed = __syncthreads_or(changed) != 0) {
    changed = false;
    for (Direction direction = 0; direction < kernels::kDirections; direction += 2) {
      changed |= search.sweep(step_of(direction));
    }
  }

  // Add the values. Each thread reads the cells that it will reset for the next source, so no barrier is needed.
  for (std::uint32_t i = threadIdx.x; i < cells; i += kThreads) {
    const Cell at = kernels::cell_at(size, i);
    if (search.terrain[at] == kWall && !spreading.covers_walls(source)) continue;
    const int distance =
        searched ? search.walked[at] : kernels::open_distance(source.spread, search.footprint.gap_to({at, at}));
    const int value = kernels::weighted(source.strength, falloff.weight(distance));
    if (value != 0) kernels::atomic_add(sums[window.first + at], spreading.sign * value);
  }
}

/// `own_window` is the block's room in global memory.
template <class Sum>
__device__ __forceinline__ void add_in_any_memory(const kernels::SpreadJob& spreading, const AreaSource& area,
                                                  View<Sum> sums, std::uint16_t* shared_window,
                                                  std::uint16_t* own_window) {
  const kernels::Window window = kernels::window_of(area, sums.size);
  // Two calls, so that the compiler knows which memory each one uses.
  if (window.size().cells() <= kSharedCells) {
    add_source(spreading, area, window, sums, shared_window);
  } else {
    add_source(spreading, area, window, sums, own_window);
  }
}

template <class Sum>
__global__ void __launch_bounds__(kThreads, blocks_on_sm90(4))
    add_areas(const kernels::SpreadJob spreading, View<Sum> sums, std::uint16_t* windows, std::size_t window_cells) {
  auto& shared_window = shared<std::uint16_t[kSharedCells]>();
  for (std::size_t index = blockIdx.x; index < spreading.areas.size(); index += gridDim.x) {
    add_in_any_memory(spreading, spreading.areas[index], sums, shared_window, windows + blockIdx.x * window_cells);
  }
}

__device__ bool is_far(const Source& source) {
  return source.strength != 0 && kernels::class_of(source) == kernels::WindowClass::huge;
}

template <class Sum>
__global__ void __launch_bounds__(kThreads, blocks_on_sm90(4))
    add_huge_windows(const kernels::SpreadJob spreading, View<Sum> sums, std::uint16_t* windows,
                     std::size_t window_cells) {
  auto& shared_window = shared<std::uint16_t[kSharedCells]>();
  auto& far_by_warp = shared<unsigned[kThreads / kWarp]>();
  // Sources are dealt round-robin to the blocks. Few may be far ones, so each thread tests one of its block's sources.
  for (std::size_t first = blockIdx.x; first < spreading.sources.size(); first += std::size_t{gridDim.x} * kThreads) {
    const std::size_t own = first + std::size_t{gridDim.x} * threadIdx.x;
    const unsigned votes = __ballot_sync(kWholeWarp, own < spreading.sources.size() && is_far(spreading.sources[own]));
    if (threadIdx.x % kWarp == 0) far_by_warp[threadIdx.x / kWarp] = votes;
    __syncthreads();

    for (int warp = 0; warp < kThreads / kWarp; ++warp) {
      for (unsigned lanes = far_by_warp[warp]; lanes != 0; lanes &= lanes - 1) {
        const Source source =
            spreading.sources[first + std::size_t{gridDim.x} * (warp * kWarp + kernels::countr_zero(lanes))];
        add_in_any_memory(spreading, {source}, sums, shared_window, windows + blockIdx.x * window_cells);
      }
    }
    __syncthreads();
  }
}

/// The cells that each block needs in global memory: none if the largest window fits in shared memory.
std::size_t global_room_for(std::size_t largest_window) { return largest_window > kSharedCells ? largest_window : 0; }

}  // namespace

template <class Sum>
void add_far_sources(Queue queue, const kernels::SpreadJob& spreading, View<Sum> sums, Buffer<std::uint16_t>& windows) {
  if (!spreading.areas.empty()) {
    const auto blocks =
        kernels::min(static_cast<unsigned>(spreading.areas.size()), resident_blocks<add_areas<Sum>>(queue, kThreads));
    const std::size_t cells = global_room_for(spreading.largest_area_window);
    windows.resize(blocks * cells);
    launch<add_areas<Sum>>(blocks, kThreads, queue.stream, spreading, sums, windows.data(), cells);
  }
  if (!spreading.summary.has(kernels::WindowClass::huge)) return;
  const int side = 2 * spreading.summary.max_extent + 1;
  const std::size_t cells =
      global_room_for(Size{kernels::min(side, sums.size.width), kernels::min(side, sums.size.height)}.cells());
  const auto blocks = kernels::min(static_cast<unsigned>(spreading.sources.size()),
                                   resident_blocks<add_huge_windows<Sum>>(queue, kThreads));
  windows.resize(blocks * cells);
  launch<add_huge_windows<Sum>>(blocks, kThreads, queue.stream, spreading, sums, windows.data(), cells);
}

template void add_far_sources(Queue, const kernels::SpreadJob&, View<Influence>, Buffer<std::uint16_t>&);
template void add_far_sources(Queue, const kernels::SpreadJob&, View<std::int64_t>, Buffer<std::uint16_t>&);

}  // namespace wf::cuda
