#pragma once

#include <algorithm>

#include "host/fields/terrain_state.hpp"

namespace wf::detail {

/// What a layer or a cost map was last blended from.
struct LastBlend {
  kernels::Blend blend;
  std::uint64_t seen = 0;  ///< The version last blended; 0 if there was no blend, or if it failed.

  /// Stores the terms, calls `write(extent)` for the squares whose result may differ, and marks those in `changes`.
  template <class Write>
  void renew(TerrainState& terrain, const kernels::Blend& next, std::span<const Changes* const> inputs,
             Changes& changes, const Write& write) {
    // A layer that reuses a freed layer's address is newer than `seen`, so comparing addresses is safe.
    const bool same =
        seen != 0 && next.count == blend.count && std::equal(next.terms, next.terms + next.count, blend.terms);
    const std::uint64_t before = std::exchange(seen, 0);
    const std::uint64_t now = terrain.version;
    blend = next;
    const kernels::SquareSet extent = same ? terrain.changed_since(before, inputs) : kernels::SquareSet{};
    if (extent.whole || !extent.squares.empty()) {
      changes.mark(extent, ++terrain.version);
      write(extent);
    }
    seen = now;
  }
};

}  // namespace wf::detail
