#pragma once

#include <algorithm>

#include "host/fields/terrain_state.hpp"

namespace wf::detail {

/// What a layer or a cost map was last blended from.
struct LastBlend {
  kernels::Blend blend;
  std::uint64_t seen = 0;  ///< 0 if it was not, or if that failed.

  /// Takes on these terms, and calls `write(extent)` where they give anything new, which it marks in `changes`.
  template <class Write>
  void renew(TerrainState& terrain, const kernels::Blend& next, std::span<const Changes* const> inputs,
             Changes& changes, const Write& write) {
    // A layer that has come to lie where an earlier one lay is newer than `seen`, so its address may stand for it.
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
