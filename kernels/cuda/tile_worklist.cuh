// The tiles that a round of the distance solver has to visit, of all fields together.
#pragma once

#include "kernels/cuda/launchers.cuh"
#include "kernels/rules/tiling.hpp"

namespace wf::cuda {

using Tiles = kernels::Tiling<kWarp>;

/// An entry is a field's number times the tiles of a field, plus a tile's index. Its key admits it to the list only
/// once, so the list, which has room for every entry, cannot overflow.
struct TileWorklist {
  std::uint32_t* list;
  Distance* keys;  ///< By entry: the least lowered distance on the tile, or `kNoDistance` if it is not listed.
  /// The length of the list, the tickets taken, and then two words per field: the greatest key, and the complement of
  /// the least. So the counters of an empty list are all zeros.
  std::uint32_t* counters;

  static constexpr std::size_t counter_words(std::size_t fields) { return 2 + 2 * fields; }

  __device__ std::uint32_t length() const { return counters[0]; }
  /// Numbers the callers from 0.
  __device__ std::uint32_t take_ticket() const { return atomicAdd(&counters[1], 1U); }
  __device__ Distance highest(std::uint32_t field) const { return counters[2 + 2 * field]; }
  __device__ Distance lowest(std::uint32_t field) const { return ~counters[3 + 2 * field]; }

  __device__ void add(std::uint32_t field, std::uint32_t entry, Distance key) const {
    const Distance before = atomicMin(&keys[entry], key);
    if (key >= before) return;
    atomicMax(&counters[3 + 2 * field], ~key);
    if (before != kNoDistance) return;
    atomicMax(&counters[2 + 2 * field], key);
    list[atomicAdd(&counters[0], 1U)] = entry;
  }
};

}  // namespace wf::cuda
