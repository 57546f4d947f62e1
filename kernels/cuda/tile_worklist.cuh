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

/// What a kernel that visits a round's tiles is given.
struct TileRound {
  const kernels::Field* fields;
  Tiles tiles;
  TileWorklist now;
  TileWorklist next;
  std::uint32_t* spare_counters;  ///< Those of the round after next.
  std::uint32_t counter_words;
  std::uint32_t* busy_rounds;

  /// Every thread of the grid calls this first.
  __device__ void begin(std::uint32_t thread, std::uint32_t threads) const {
    if (thread == 0 && now.length() > 0) ++*busy_rounds;
    for (std::uint32_t i = thread; i < counter_words; i += threads) spare_counters[i] = 0;
  }

  /// Lists the tiles that hold a cell for this round, from a kernel that runs before it.
  __device__ void list_holders(std::uint32_t field, Cell at, Distance key) const {
    tiles.for_each_holder(at, [&](Cell tile) { now.add(field, field * tiles.count() + tiles.index(tile), key); });
  }
};

}  // namespace wf::cuda
