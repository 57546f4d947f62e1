// The influence of one source whose window fits a warp, or half of one. A lane holds a column of the window in
// registers. Where walls are in the way, the lanes sweep outward and inward and trade rows by shuffles until nothing
// changes.
#pragma once

#include "kernels/cuda/launchers.cuh"

namespace wf::cuda {

using kernels::kDiagonal;
using kernels::kStraight;
using kernels::min;

/// One lane's column of a window, folded at the source's row so that one instruction serves two cells: pair `k` has the
/// cell `k` rows above the source in its low half, and the one `k` rows below in its high half.
template <int Extent>
class Column {
 public:
  static constexpr int kRows = 2 * Extent + 1;
  static constexpr int kLanes = kRows + 1;

  /// The column's offset from the source.
  __device__ static int own_x() { return static_cast<int>(threadIdx.x % kLanes) - Extent; }

  /// The walk to the cell `y` rows below the source, or `end` if that is less or the cell is closed.
  __device__ __forceinline__ int walked(int y) const {
    return static_cast<int>(y > 0 ? pairs_[y] >> 16 : pairs_[-y] & 0xFFFF);
  }

  __device__ __forceinline__ void walk_open_ground(int end) {
#pragma unroll
    for (int k = 0; k <= Extent; ++k) pairs_[k] = twice(min(kernels::walk_length({own_x(), k}), end));
  }

  /// `open` has a bit for each row that is no wall, from the top down. A source may stand on a wall, and walks off it.
  /// A shuffle at the edge of the window returns the lane's own value, which cannot lower its distance.
  __device__ __forceinline__ void search(unsigned open, int end) {
    const int x = own_x();
    const unsigned entered = x == 0 ? open | 1U << Extent : open;
    const unsigned closed = ~(__brev(entered) >> (31 - Extent) | entered >> Extent << 16);
#pragma unroll
    for (int k = 0; k <= Extent; ++k) pairs_[k] = twice(end);

    // A sweep moves sideways by only one cell, so start with the whole run of open cells beside the source.
    const int lane = static_cast<int>(threadIdx.x % kWarp);
    const unsigned run = ((2U << kernels::abs(x)) - 1) << min(lane, lane - x);
    if ((__ballot_sync(kWholeWarp, (closed & 1) != 0) & run) == 0)
      pairs_[0] = twice(min(end, kStraight * kernels::abs(x)));

    const unsigned either = closed | closed >> 1;
    const ClosedSteps steps{closed, either | __shfl_up_sync(kWholeWarp, either, 1, kLanes),
                            either | __shfl_down_sync(kWholeWarp, either, 1, kLanes)};
    // Distances only fall, so their sum tells whether any did.
    unsigned before = 0;
    unsigned after = total();
    do {
#pragma unroll
      for (int k = 0; k < Extent; ++k) relax(k, k + 1, steps);
#pragma unroll
      for (int k = Extent; k > 0; --k) relax(k, k - 1, steps);
      pairs_[0] = __vminu2(pairs_[0], __funnelshift_r(pairs_[0], pairs_[0], 16));
      before = after;
      after = total();
    } while (__any_sync(kWholeWarp, after != before));
    if ((open >> Extent & 1) == 0) pairs_[0] = twice(end);
  }

 private:
  /// Each half has a bit for each pair.
  struct ClosedSteps {
    unsigned into;
    unsigned left;  ///< The diagonals between that pair and the next, and between this lane and the one to its left.
    unsigned right;
  };

  __device__ static constexpr unsigned twice(int half) { return static_cast<unsigned>(half) * 0x10001; }

  /// A step's length for each half, plus more than any walk where it is closed.
  __device__ __forceinline__ static unsigned lengths(unsigned closed, int k, int length) {
    return (closed << (15 - k) & twice(0x8000)) | twice(length);
  }

  __device__ __forceinline__ unsigned total() const {
    unsigned sum = 0;
#pragma unroll
    for (int k = 0; k <= Extent; ++k) sum += pairs_[k];
    return sum;
  }

  /// Takes the steps from a pair to the sides and into the next pair, with no branch.
  __device__ __forceinline__ void relax(int k, int next, const ClosedSteps& closed) {
    const unsigned left = __shfl_up_sync(kWholeWarp, pairs_[k], 1, kLanes);
    const unsigned right = __shfl_down_sync(kWholeWarp, pairs_[k], 1, kLanes);
    pairs_[k] = __viaddmin_u16x2(__vminu2(left, right), lengths(closed.into, k, kStraight), pairs_[k]);
    unsigned best = __viaddmin_u16x2(left, lengths(closed.left, min(k, next), kDiagonal), pairs_[next]);
    best = __viaddmin_u16x2(right, lengths(closed.right, min(k, next), kDiagonal), best);
    pairs_[next] = __viaddmin_u16x2(pairs_[k], lengths(closed.into, next, kStraight), best);
  }

  unsigned pairs_[Extent + 1];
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
    column.search(open, falloff.end);
  } else {
    column.walk_open_ground(falloff.end);
  }

  // Add the values. Each case has a loop of its own, so that the common one has no branch.
  const auto add_walked = [&](const auto& weight) {
#pragma unroll
    for (int y = -Extent; y <= Extent; ++y)
      add(Cell{x, y}, kernels::weighted(source.strength, weight(column.walked(y))));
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
