// One block solves one tile of a distance field.
//
// Its four warps sweep the tile down, up, right and left at once, each lane with a line of it in registers, and merge
// their gains in shared memory, until none gains anything. Rim cells are shared with other blocks, so they are read
// and lowered atomically. A block may read a rim before or after its neighbour lowers it: either way it is woken again.
#pragma once

#include "kernels/cuda/wedge_sweep.cuh"

namespace wf::cuda {

/// Lies in shared memory.
class SolverTile {
 public:
  static constexpr int kSide = kWarp;
  static constexpr int kWarps = 4;
  static constexpr int kThreads = kWarps * kWarp;

  /// After `solve`: for each of the 3 x 3 tiles, the least of the lowered distances on the cells shared with it, or
  /// `kNoDistance`.
  Distance lowered[9];

  /// All threads of the block call this.
  template <bool AnyAngle>
  __device__ __forceinline__ void solve(const kernels::Field& field, Cell corner) {
    load(field.costs, field.distances, corner);
    __syncthreads();
    if constexpr (AnyAngle) {
      sweep_wedges_until_settled(corner);
    } else {
      sweep_until_settled(field.diagonals ? 0 : kDearerThanAnyStep);
    }
    store(field.distances, corner);
    __syncthreads();
  }

 private:
  static constexpr int kPitch = kSide + 1;  ///< So that a column, like a row, lies in 32 different banks.
  static constexpr int kCellsPerThread = kSide / kWarps;
  /// "No distance" inside a tile. Adding a step to it cannot wrap, and no sum that is too far gets below it.
  static constexpr Distance kInfinite = kMaxDistance + 1;
  /// With this added to each half of a diagonal step, the two straight steps round it are always cheaper.
  static constexpr Distance kDearerThanAnyStep = 2 * kMaxCost * kernels::kStraight;

  /// The steps along one lane's line. A diagonal step is half paid in each line, and a wall in either cell of a line
  /// forbids its half, which is the rule against cutting corners.
  struct StepCosts {
    Distance straight[kSide];       ///< Into cell i from the one before, or 0 if either is a wall.
    Distance half_diagonal[kSide];  ///< Into or out of cell i.
  };

  __device__ static int lane() { return static_cast<int>(threadIdx.x) % kWarp; }
  __device__ static int warp() { return static_cast<int>(threadIdx.x) / kWarp; }
  /// The cells that a thread loads and stores.
  __device__ static Cell own_cell(int i) { return {lane(), warp() + i * kWarps}; }
  __device__ static int index_of(Cell at) { return at.y * kPitch + at.x; }

  __device__ __forceinline__ void load(View<const Cost> costs, View<Distance> distances, Cell corner) {
    // Cells beyond the map read the first cell of the margin, a wall, so that no load waits for a branch.
    Distance loaded[kCellsPerThread];
    Cost loaded_costs[kCellsPerThread];
#pragma unroll
    for (int i = 0; i < kCellsPerThread; ++i) {
      const Cell wanted = corner + own_cell(i);
      const Cell at{kernels::min(wanted.x, costs.size.width), kernels::min(wanted.y, costs.size.height)};
      loaded[i] = kernels::atomic_load(distances[at]);
      loaded_costs[i] = costs[at];
    }
#pragma unroll
    for (int i = 0; i < kCellsPerThread; ++i) {
      const int index = index_of(own_cell(i));
      distances_[index] = loaded_[index] = kernels::min(loaded[i], kInfinite);
      costs_[index] = loaded_costs[i];
    }
    if (threadIdx.x < 9) lowered[threadIdx.x] = kNoDistance;
  }

  /// Calls `visit(i, index)` for the cells of the lane's line, in the order of its warp's sweep. Each warp has a copy
  /// of the loop, in which the offsets are constants and need no registers.
  template <class Visit>
  __device__ __forceinline__ static void for_each_in_line(const Visit& visit) {
    const auto walk = [&](int first, int stride) {
#pragma unroll
      for (int i = 0; i < kSide; ++i) visit(i, first + i * stride);
      // Without this, nvcc merges the four copies again.
      asm volatile("");
    };
    switch (warp()) {
      case 0:
        return walk(index_of({lane(), 0}), kPitch);
      case 1:
        return walk(index_of({lane(), kSide - 1}), -kPitch);
      case 2:
        return walk(index_of({0, lane()}), 1);
      default:
        return walk(index_of({kSide - 1, lane()}), -1);
    }
  }

  __device__ __forceinline__ void sweep_until_settled(Distance diagonal_penalty) {
    Distance line[kSide];
    for_each_in_line([&](int i, int index) { line[i] = costs_[index]; });
    StepCosts steps;
#pragma unroll
    for (int i = 0; i < kSide; ++i) {
      const bool open = i > 0 && line[i - 1] != kWall && line[i] != kWall;
      steps.straight[i] = open ? (line[i - 1] + line[i]) * kernels::kStraight : 0;
      steps.half_diagonal[i] = line[i] * kernels::kDiagonal + diagonal_penalty;
    }

    bool gained = false;
    do {
      for_each_in_line([&](int i, int index) { line[i] = distances_[index]; });
      __syncthreads();
      gained = sweep(steps, line);
      if (gained) for_each_in_line([&](int i, int index) { atomicMin(&distances_[index], line[i]); });
    } while (__syncthreads_or(gained) != 0);
  }

  /// One warp's sweep, with no branch. Returns whether the lane gained anything. A shuffle at the edge returns the
  /// lane's own candidate, which costs more than its straight step.
  __device__ __forceinline__ static bool sweep(const StepCosts& steps, Distance (&line)[kSide]) {
    Distance gains = 0;
#pragma unroll
    for (int i = 1; i < kSide; ++i) {
      const bool open = steps.straight[i] != 0;
      const Distance leaving = open ? line[i - 1] + steps.half_diagonal[i - 1] : kInfinite;
      const Distance beside =
          kernels::min(__shfl_up_sync(kWholeWarp, leaving, 1), __shfl_down_sync(kWholeWarp, leaving, 1));
      const Distance straight = __viaddmin_u32(line[i - 1], steps.straight[i], line[i]);
      const Distance best = open ? __viaddmin_u32(beside, steps.half_diagonal[i], straight) : line[i];
      gains |= best ^ line[i];
      line[i] = best;
    }
    return gains != 0;
  }

  __device__ __forceinline__ void sweep_wedges_until_settled(Cell corner) {
    const bool vertical = warp() < 2;
    const bool backward = warp() % 2 != 0;
    const int stride = vertical ? kPitch : 1;
    const int lane_pitch = vertical ? 1 : kPitch;
    const WedgeSweep wedges{lane() * lane_pitch + (backward ? (kSide - 1) * stride : 0), backward ? -stride : stride,
                            lane_pitch, (vertical ? corner.y : corner.x) + (backward ? kSide - 2 : 0)};
    bool gained = false;
    do {
      gained = wedges.run(costs_, distances_, kInfinite);
    } while (__syncthreads_or(gained) != 0);
  }

  /// Which of the three tiles along one axis share a cell: 0 for the one before, 2 for the one after, else 1.
  __device__ static int sharer_of(int place) { return (place > 0 ? 1 : 0) + (place == kSide - 1 ? 1 : 0); }

  __device__ __forceinline__ void store(View<Distance> distances, Cell corner) {
    // All atomics are issued before the first result is used, so that they overlap.
    Distance solved[kCellsPerThread];
    Distance replaced[kCellsPerThread] = {};
#pragma unroll
    for (int i = 0; i < kCellsPerThread; ++i) {
      const Cell at = own_cell(i);
      solved[i] = distances_[index_of(at)];
      const bool improved = solved[i] < loaded_[index_of(at)];
      const bool on_rim = sharer_of(at.x) != 1 || sharer_of(at.y) != 1;
      if (improved && !on_rim) distances[corner + at] = solved[i];
      if (improved && on_rim) replaced[i] = atomicMin(&distances[corner + at], solved[i]);
    }

    // A neighbour that lowered a rim cell first has also woken the others.
#pragma unroll
    for (int i = 0; i < kCellsPerThread; ++i) {
      if (solved[i] >= replaced[i]) continue;
      const int column = sharer_of(own_cell(i).x);
      const int row = sharer_of(own_cell(i).y);
      atomicMin(&lowered[3 * row + column], solved[i]);
      atomicMin(&lowered[3 * row + 1], solved[i]);
      atomicMin(&lowered[3 + column], solved[i]);
    }
  }

  Distance distances_[kSide * kPitch];
  Distance loaded_[kSide * kPitch];
  std::uint32_t costs_[kSide * kPitch];
};

}  // namespace wf::cuda
