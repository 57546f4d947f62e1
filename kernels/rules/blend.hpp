// Weighted sums of layers.
#pragma once

#include "kernels/rules/sources.hpp"

namespace wf::kernels {

inline constexpr int kWeightBits = 8;  ///< Weights are in 256ths.
inline constexpr int kMaxBlendTerms = 16;

struct BlendTerm {
  const Influence* layer = nullptr;  ///< Cell (0, 0).
  std::int32_t weight = 0;           ///< At most 2^24 either way, so that no sum leaves 64 bits.
  Influence low = 0;
  Influence high = 0;

  friend bool operator==(const BlendTerm&, const BlendTerm&) = default;
};

struct Blend {
  int count = 0;
  BlendTerm terms[kMaxBlendTerms];

  /// The sum at a `View::index`, rounded down.
  WARFIELD_RULE std::int64_t sum(int index) const {
    std::int64_t total = 0;
    for (int i = 0; i < count; ++i) {
      total += std::int64_t{terms[i].weight} * clamp(terms[i].layer[index], terms[i].low, terms[i].high);
    }
    return total >> kWeightBits;
  }
};

WARFIELD_RULE Influence blended_potential(const Blend& blend, int index) { return to_influence(blend.sum(index)); }

WARFIELD_RULE Cost cost_with(Cost terrain, std::int64_t sum) {
  return terrain == kWall ? kWall : static_cast<Cost>(clamp<std::int64_t>(terrain + sum, kOpenGround, kMaxCost));
}

WARFIELD_RULE Cost blended_cost(const Blend& blend, int index, Cost terrain) {
  return terrain == kWall ? kWall : cost_with(terrain, blend.sum(index));
}

}  // namespace wf::kernels
