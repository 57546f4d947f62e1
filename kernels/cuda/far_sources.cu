// Influence from sources whose window is too large for a warp. A block takes a source at a time. Where walls are in the
// way, it sweeps the window line by line in each of the four directions, a thread to a cell, until nothing changes.
#include "kernels/cuda/launchers.cuh"

namespace wf::cuda {
namespace {

constexpr int kThreads = 128;
constexpr int kBlocksPerMultiprocessor = 4;

/// A source's window, in the window's own coordinates.
struct Patch {
  View<const Cost> terrain;
  View<std::uint16_t> walked;
  Cell source;

  __device__ bool open(Cell at) const { return walked.size.contains(at) && (at == source || terrain[at] != kWall); }

  /// Relaxes a cell from the three cells behind it. Returns whether it got nearer.
  __device__ bool relax(Cell at, Cell ahead) const {
    const Cell behind = at - ahead;
    if (!open(at) || !open(behind)) return false;
    int offer = walked[behind] + kernels::kStraight;
    for (int sign = -1; sign <= 1; sign += 2) {
      const Cell side{sign * ahead.y, sign * ahead.x};
      if (open(at + side)) offer = kernels::least(offer, walked[behind + side] + kernels::kDiagonal);
    }
    if (offer >= walked[at]) return false;
    walked[at] = static_cast<std::uint16_t>(offer);
    return true;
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
__device__ void add_source(const kernels::Spreading& spreading, const Source& source, View<Sum> sums,
                           std::uint16_t* scratch) {
  const auto window = kernels::Window::around(source.cell, kernels::extent_of(source), sums.size);
  const Size size = window.size();
  const auto cells = static_cast<std::uint32_t>(size.cells());
  const auto falloff = kernels::Falloff::of(source, spreading.curves);
  const Patch patch{{&spreading.terrain[window.first], size, spreading.terrain.pitch},
                    {scratch, size, size.width},
                    source.cell - window.first};

  // Look for walls. Cells start at the end of the falloff, so that a longer walk is no change.
  bool blocked = false;
  if (source.spread == Spread::walk) {
    for (std::uint32_t i = threadIdx.x; i < cells; i += kThreads) {
      const Cell at = kernels::cell_at(size, i);
      blocked |= patch.terrain[at] == kWall;
      patch.walked[at] = static_cast<std::uint16_t>(at == patch.source ? 0 : falloff.end);
    }
  }
  const bool searched = __syncthreads_or(blocked) != 0;

  // Walk round them.
  for (bool changed = searched; changed; changed = __syncthreads_or(changed) != 0) {
    changed = false;
    for (Direction direction = 0; direction < kernels::kDirections; direction += 2) {
      changed |= patch.sweep(step_of(direction));
    }
  }

  // Add the values. Each thread reads the cells that it will reset for the next source, so no barrier is needed.
  for (std::uint32_t i = threadIdx.x; i < cells; i += kThreads) {
    const Cell at = kernels::cell_at(size, i);
    if (patch.terrain[at] == kWall) continue;
    const int distance = searched ? patch.walked[at] : kernels::open_distance(source.spread, at - patch.source);
    const int value = kernels::weighted(source.strength, falloff.weight(distance));
    if (value != 0) add_to(sums[window.first + at], spreading.sign * value);
  }
}

template <class Sum>
__global__ void __launch_bounds__(kThreads, 1) add_huge_windows(const kernels::Spreading spreading, View<Sum> sums,
                                                                std::uint16_t* windows, std::size_t window_cells) {
  for (std::size_t index = blockIdx.x; index < spreading.sources.size(); index += gridDim.x) {
    const Source source = spreading.sources[index];
    if (source.strength == 0 || kernels::class_of(kernels::extent_of(source)) != kernels::WindowClass::huge) continue;
    add_source(spreading, source, sums, windows + blockIdx.x * window_cells);
  }
}

}  // namespace

template <class Sum>
void add_far_sources(Queue queue, const kernels::Spreading& spreading, View<Sum> sums, Buffer<std::uint16_t>& windows) {
  if (!spreading.summary.has(kernels::WindowClass::huge)) return;
  const int side = 2 * spreading.summary.max_extent + 1;
  const std::size_t cells = Size{kernels::least(side, sums.size.width), kernels::least(side, sums.size.height)}.cells();
  const auto blocks = kernels::least(static_cast<unsigned>(spreading.sources.size()),
                                     static_cast<unsigned>(queue.multiprocessors * kBlocksPerMultiprocessor));
  windows.resize(blocks * cells);
  launch(add_huge_windows<Sum>, blocks, kThreads, queue.stream, spreading, sums, windows.data(), cells);
}

template void add_far_sources(Queue, const kernels::Spreading&, View<Influence>, Buffer<std::uint16_t>&);
template void add_far_sources(Queue, const kernels::Spreading&, View<std::int64_t>, Buffer<std::uint16_t>&);

}  // namespace wf::cuda
