// The influence of one source whose window fits a warp, or half of one. A lane holds a column of the window in
// registers. Where walls are in the way, the lanes sweep down and up and trade rows by shuffles until nothing changes.
#pragma once

#include "kernels/cuda/launchers.cuh"

namespace wf::cuda {

using kernels::kDiagonal;
using kernels::kStraight;
using kernels::min;

/// One lane's column of a window. Row `Extent` is the source's.
template <int Extent>
struct Column {
  static constexpr int kRows = 2 * Extent + 1;
  static constexpr int kLanes = kRows + 1;

  int walked[kRows];

  /// The column's offset from the source.
  __device__ static int own_x() { return static_cast<int>(threadIdx.x % kLanes) - Extent; }

  /// `open` has a bit for each row that can be entered. Cells stay at `end` unless a shorter walk reaches them. A
  /// shuffle at the edge of the window returns the lane's own value, which cannot lower its distance.
  __device__ __forceinline__ void search(int x, unsigned open, int end) {
    const unsigned open_left = __shfl_up_sync(kWholeWarp, open, 1, kLanes);
    const unsigned open_right = __shfl_down_sync(kWholeWarp, open, 1, kLanes);
#pragma unroll
    for (int row = 0; row < kRows; ++row) walked[row] = end;

    // A sweep moves sideways by only one cell, so start with the whole run of open cells beside the source.
    const int lane = static_cast<int>(threadIdx.x % kWarp);
    const unsigned closed = __ballot_sync(kWholeWarp, !has(open, Extent));
    const unsigned run = ((2U << kernels::abs(x)) - 1) << min(lane, lane - x);
    if ((closed & run) == 0) walked[Extent] = min(end, kStraight * kernels::abs(x));

    // A diagonal step from a neighbour's row needs this lane open in that row, and the neighbour open in the next.
    const OpenSteps down{open, open & open_left >> 1, open & open_right >> 1};
    const OpenSteps up{open, open & open_left << 1, open & open_right << 1};
    // Distances only fall, so their sum tells whether any did.
    int before = 0;
    int after = total();
    do {
#pragma unroll
      for (int row = 0; row < kRows; ++row) relax(row, row + 1, down);
#pragma unroll
      for (int row = kRows - 1; row >= 0; --row) relax(row, row - 1, up);
      before = after;
      after = total();
    } while (__any_sync(kWholeWarp, after != before));
  }

  __device__ static bool has(unsigned rows, int row) { return ((rows >> row) & 1) != 0; }

 private:
  /// A bit for each row.
  struct OpenSteps {
    unsigned cells;
    unsigned from_left;  ///< The diagonal step out of that row of the lane to the left.
    unsigned from_right;
  };

  __device__ __forceinline__ int total() const {
    int sum = 0;
#pragma unroll
    for (int row = 0; row < kRows; ++row) sum += walked[row];
    return sum;
  }

  __device__ __forceinline__ void lower(int row, int offer, unsigned open) {
    walked[row] = has(open, row) ? min(offer, walked[row]) : walked[row];
  }

  /// Takes the steps from a row to the sides and into the next row, with no branch.
  __device__ __forceinline__ void relax(int row, int next, const OpenSteps& open) {
    const int left = __shfl_up_sync(kWholeWarp, walked[row], 1, kLanes);
    const int right = __shfl_down_sync(kWholeWarp, walked[row], 1, kLanes);
    lower(row, min(left, right) + kStraight, open.cells);
    if (next < 0 || next >= kRows) return;
    // Where a diagonal step is forbidden, this lane's cell stands in, whose diagonal never beats its straight step.
    const int beside =
        min(has(open.from_left, row) ? left : walked[row], has(open.from_right, row) ? right : walked[row]);
    lower(next, min(walked[row] + kStraight, beside + kDiagonal), open.cells);
  }
};

/// The rows of the lane's column that a source may cover: `open_rows`, or all on the map if it lies over walls.
template <int Extent>
__device__ __forceinline__ unsigned rows_to_cover(const kernels::SpreadJob& spreading, const Source& source,
                                                  unsigned open_rows) {
  if (!spreading.covers_walls(source)) return open_rows;
  const Size map = spreading.terrain.size;
  if (!map.contains(source.cell + Cell{Column<Extent>::own_x(), 0})) return 0;
  const int last = min(Extent + map.height - 1 - source.cell.y, 2 * Extent);
  return ((2U << last) - 1) & (~0U << kernels::max(Extent - source.cell.y, 0));
}

/// Calls `add(offset, value)` for the cells of the lane's column that the source can reach; a value may be 0.
/// `open_rows` has a bit for each row of the column that is no wall. All lanes of a warp call this, and those with no
/// source give one of strength 0.
template <int Extent, class Add>
__device__ __forceinline__ void spread_in_window(const Source& source, const kernels::Falloff& falloff,
                                                 unsigned open_rows, const Add& add) {
  using Lane = Column<Extent>;
  const int x = Lane::own_x();
  const int extent = kernels::extent_of(source);
  const bool in_reach = source.strength != 0 && kernels::abs(x) <= extent;
  const unsigned rows = in_reach ? ((2U << 2 * extent) - 1) << (Extent - extent) : 0;
  const unsigned open = open_rows & rows;

  // Walk round the walls.
  const bool walks = source.spread == Spread::walk;
  Lane column;
  if (__any_sync(kWholeWarp, walks && open != rows) != 0) {
    column.search(x, in_reach && x == 0 ? open | 1U << Extent : open, falloff.end);
  } else {
#pragma unroll
    for (int row = 0; row < Lane::kRows; ++row) column.walked[row] = kernels::walk_length({x, row - Extent});
  }

  // Add the values. Each case has a loop of its own, so that the common one has no branch.
  const auto add_walked = [&](const auto& weight) {
#pragma unroll
    for (int row = 0; row < Lane::kRows; ++row) {
      const int distance = Lane::has(open, row) ? column.walked[row] : falloff.end;
      add(Cell{x, row - Extent}, kernels::weighted(source.strength, weight(distance)));
    }
  };
  if (!walks) {
    for (unsigned rest = open; rest != 0; rest &= rest - 1) {
      const Cell offset{x, kernels::countr_zero(rest) - Extent};
      add(offset, kernels::weighted(source.strength, falloff.weight(kernels::open_distance(source.spread, offset))));
    }
  } else if (falloff.table == nullptr) {
    add_walked([&](int distance) { return falloff.linear_weight(distance); });
  } else {
    add_walked([&](int distance) { return falloff.weight(distance); });
  }
}

}  // namespace wf::cuda
