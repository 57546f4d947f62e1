// The sweeps of an any-angle tile, in shared memory.
//
// A wedge's root needs registers that the ordinary sweep spends on keeping its line. So here a lane keeps only the cell
// that it comes from. It may see another warp's gain early or late: the tile is settled only by a round without any.
#pragma once

#include "kernels/cuda/launchers.cuh"

namespace wf::cuda {

/// One warp's way across a tile: a line of cells for each lane.
struct WedgeSweep {
  int first;       ///< The index of the lane's first cell.
  int stride;      ///< From a cell to the next in its line.
  int lane_pitch;  ///< From a cell to that of the next lane.
  int first_gap;   ///< The line of the map after which the first step crosses.

  /// Returns whether the lane gained anything. `infinite` and all above it stand for no distance.
  __device__ __forceinline__ bool run(const std::uint32_t* costs, Distance* distances, Distance infinite) const {
    // A shuffle at the edge returns the lane's own cell, which gives no slant and a step dearer than the straight one.
    const int lane = static_cast<int>(threadIdx.x) % kWarp;
    const int to_left = lane > 0 ? -lane_pitch : 0;
    const int to_right = lane < kWarp - 1 ? lane_pitch : 0;
    bool gained = false;
    Distance from = kernels::atomic_load(distances[first]);
#pragma unroll 1
    for (int i = 0, at = first; i < kWarp - 1; ++i, at += stride) {
      const Distance own_cost = costs[at + stride];
      const Distance both = own_cost + costs[at];
      const bool open = own_cost != kWall && both != own_cost;
      const Distance straight = open ? from : infinite;
      const Distance left = __shfl_up_sync(kWholeWarp, straight, 1);
      const Distance right = __shfl_down_sync(kWholeWarp, straight, 1);
      const Distance current = kernels::atomic_load(distances[at + stride]);
      from = __viaddmin_u32(left, (own_cost + costs[at + to_left]) * kernels::kDiagonal, current);
      from = __viaddmin_u32(right, (own_cost + costs[at + to_right]) * kernels::kDiagonal, from);
      from = open ? from : current;
      // Most warps run against the front or across it, and take no root.
      if (straight + both * kernels::kMaxSlant < from) {
        const Distance dither = kernels::dither_after(stride > 0 ? first_gap + i : first_gap - i);
        from = __viaddmin_u32(straight, kernels::wedge_rise(both, straight, kernels::min(left, right), dither), from);
      }
      if (from < current) atomicMin(&distances[at + stride], from);
      gained = gained || from < current;
    }
    return gained;
  }
};

}  // namespace wf::cuda
