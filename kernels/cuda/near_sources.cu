// Influence from sources whose window fits a warp, or half of one. A lane holds a column of the window in registers.
// Where walls are in the way, the lanes sweep down and up and trade rows by shuffles until nothing changes.
#include "kernels/cuda/launchers.cuh"

namespace wf::cuda {
namespace {

using kernels::kDiagonal;
using kernels::kStraight;
using kernels::least;

constexpr unsigned kThreads = 128;

/// One lane's column of a window. Row `Extent` is the source's.
template <int Extent>
struct Column {
  static constexpr int kRows = 2 * Extent + 1;
  static constexpr int kLanes = kRows + 1;

  int walked[kRows];

  /// `open` has a bit for each row that can be entered. Cells stay at `end` unless a shorter walk reaches them.
  /// A shuffle at the edge of the window returns the lane's own value, which offers nothing better than it has.
  __device__ __forceinline__ void search(int x, unsigned open, int end) {
    const unsigned open_left = __shfl_up_sync(kWholeWarp, open, 1, kLanes);
    const unsigned open_right = __shfl_down_sync(kWholeWarp, open, 1, kLanes);
#pragma unroll
    for (int row = 0; row < kRows; ++row) walked[row] = end;

    // A sweep moves sideways by only one cell, so start with the whole run of open cells beside the source.
    const int lane = static_cast<int>(threadIdx.x % kWarp);
    const unsigned closed = __ballot_sync(kWholeWarp, !has(open, Extent));
    const unsigned run = ((2U << kernels::magnitude(x)) - 1) << least(lane, lane - x);
    if ((closed & run) == 0) walked[Extent] = least(end, kStraight * kernels::magnitude(x));

    bool changed = false;
    do {
      changed = false;
#pragma unroll
      for (int row = 0; row < kRows; ++row) changed |= relax(row, row + 1, open, open_left, open_right);
#pragma unroll
      for (int row = kRows - 1; row >= 0; --row) changed |= relax(row, row - 1, open, open_left, open_right);
    } while (__any_sync(kWholeWarp, changed));
  }

  __device__ static bool has(unsigned rows, int row) { return ((rows >> row) & 1) != 0; }

 private:
  __device__ __forceinline__ bool lower(int row, int offer, unsigned open) {
    if (!has(open, row) || offer >= walked[row]) return false;
    walked[row] = offer;
    return true;
  }

  /// Takes the steps from a row to the sides and into the next row.
  __device__ __forceinline__ bool relax(int row, int next, unsigned open, unsigned open_left, unsigned open_right) {
    const int left = __shfl_up_sync(kWholeWarp, walked[row], 1, kLanes);
    const int right = __shfl_down_sync(kWholeWarp, walked[row], 1, kLanes);
    const bool changed = lower(row, least(left, right) + kStraight, open);
    if (next < 0 || next >= kRows) return changed;
    int offer = walked[row] + kStraight;
    if (has(open, row) && has(open_left, next)) offer = least(offer, left + kDiagonal);
    if (has(open, row) && has(open_right, next)) offer = least(offer, right + kDiagonal);
    return lower(next, offer, open) || changed;
  }
};

template <int Extent, class Sum>
__global__ void __launch_bounds__(kThreads) add_windows(const kernels::Spreading spreading, View<Sum> sums) {
  using Lane = Column<Extent>;
  const std::size_t index = (std::size_t{blockIdx.x} * kThreads + threadIdx.x) / Lane::kLanes;
  const int x = static_cast<int>(threadIdx.x % Lane::kLanes) - Extent;

  // A half warp with nothing to do stays for the shuffles, on a window with no open cell.
  const Source source = index < spreading.sources.size() ? spreading.sources[index] : Source{};
  const int extent = kernels::extent_of(source);
  const bool wanted = source.strength != 0 && kernels::class_of(extent) == kernels::class_of(Extent);
  if (!__any_sync(kWholeWarp, wanted)) return;

  // Read the walls.
  unsigned open = 0;
  bool blocked = false;
#pragma unroll
  for (int row = 0; row < Lane::kRows; ++row) {
    const Cell offset{x, row - Extent};
    if (wanted && kernels::king_moves(offset) <= extent && sums.size.contains(source.cell + offset)) {
      const bool wall = spreading.terrain[source.cell + offset] == kWall;
      open |= wall ? 0 : 1U << row;
      blocked |= wall;
    }
  }

  // Walk round them.
  const auto falloff = kernels::Falloff::of(source, spreading.curves);
  const bool walks = source.spread == Spread::walk;
  const bool searched = __any_sync(kWholeWarp, walks && blocked) != 0;
  Lane column{};
  if (searched) column.search(x, wanted && x == 0 ? open | 1U << Extent : open, falloff.end);

    // Add the values.
#pragma unroll
  for (int row = 0; row < Lane::kRows; ++row) {
    if (!Lane::has(open, row)) continue;
    const Cell offset{x, row - Extent};
    const int distance = searched && walks ? column.walked[row] : kernels::open_distance(source.spread, offset);
    const int value = kernels::weighted(source.strength, falloff.weight(distance));
    if (value != 0) add_to(sums[source.cell + offset], spreading.sign * value);
  }
}

template <int Extent, class Sum>
void add_class(Queue queue, const kernels::Spreading& spreading, View<Sum> sums) {
  if (!spreading.summary.has(kernels::class_of(Extent))) return;
  launch(add_windows<Extent, Sum>, blocks_for(spreading.sources.size() * Column<Extent>::kLanes, kThreads), kThreads,
         queue.stream, spreading, sums);
}

}  // namespace

template <class Sum>
void add_near_sources(Queue queue, const kernels::Spreading& spreading, View<Sum> sums) {
  add_class<kernels::kNarrowExtent>(queue, spreading, sums);
  add_class<kernels::kWideExtent>(queue, spreading, sums);
}

template void add_near_sources(Queue, const kernels::Spreading&, View<Influence>);
template void add_near_sources(Queue, const kernels::Spreading&, View<std::int64_t>);

}  // namespace wf::cuda
