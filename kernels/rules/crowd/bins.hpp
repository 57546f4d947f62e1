// Agents sorted by place, with a counting sort. Their order within a bin varies from run to run, so all that reads the
// bins takes only sums, minima and maxima.
#pragma once

#include <span>

#include "kernels/rules/atomics.hpp"
#include "kernels/rules/crowd/neighbour.hpp"

namespace wf::kernels {

/// Small and large agents have bins of their own, so that a few large ones do not widen every search. So do aircraft.
inline constexpr int kSizeClasses = 2;
inline constexpr int kBinLayers = 2 * kSizeClasses;
inline constexpr int kLargestSmallRadius = kCoarseCell * 3 / 4;

WARFIELD_RULE int first_layer(bool flying) { return flying ? kSizeClasses : 0; }
WARFIELD_RULE int layer_of(int radius, bool flying) {
  return first_layer(flying) + (radius > kLargestSmallRadius ? 1 : 0);
}

/// A number for each layer. Device code that indexes an array by a variable would put it in local memory.
struct PerLayer {
  int values[kBinLayers]{};

  WARFIELD_RULE int operator[](int layer) const {
    return layer < 2 ? (layer == 0 ? values[0] : values[1]) : (layer == 2 ? values[2] : values[3]);
  }
};

/// A bin is one cell wide and two high, so a search reads a few runs of slots, one for each row of bins. On a large map
/// with few agents, rows that lie far apart share their bins.
struct Bins {
  static constexpr int kRowBits = kCoarseBits + 1;
  static constexpr int kLeastRows = 32;
  static constexpr int kSpareSlots = 64;  ///< Vectors may read this far past the last slot.

  Size map;
  int row_mask = 0;
  PerLayer first_bin{};
  PerLayer largest_radius{};  ///< 0 for a layer that has no bins.
  /// The first slot of each bin, and the end of the last. Until they are summed, these are counts.
  std::uint32_t* starts = nullptr;
  std::uint32_t* arrivals = nullptr;  ///< By agent: how many came to its bin before it.

  // By slot.
  int* xs = nullptr;  ///< Coarse.
  int* ys = nullptr;
  int* groups = nullptr;
  Neighbour* neighbours = nullptr;
  std::uint32_t* agents = nullptr;  ///< Indices into the crowd's array.

  WARFIELD_RULE int bin_of(const AgentState& agent) const {
    const Fixed2 at = agent.coarse_position();
    return first_bin[layer_of(agent.radius, agent.has(AgentState::flying))] +
           (at.y >> kRowBits & row_mask) * map.width + (at.x >> kCoarseBits);
  }

  WARFIELD_RULE void count(std::uint32_t index, const AgentState& agent) const {
    arrivals[index] = atomicAdd(&starts[bin_of(agent)], 1U);
  }

  /// The columns and rows of the bins under a square that reaches onto the map. No bin is in it twice.
  struct Window {
    int left;
    int right;  ///< This and `bottom` lie just past it.
    int top;
    int bottom;
  };

  WARFIELD_RULE Window window(Fixed2 coarse, int reach) const {
    const int top = max(coarse.y - reach, 0) >> kRowBits;
    return {max(coarse.x - reach, 0) >> kCoarseBits, min((coarse.x + reach) >> kCoarseBits, map.width - 1) + 1, top,
            min(min((coarse.y + reach) >> kRowBits, (map.height - 1) / 2), top + row_mask) + 1};
  }

  /// Calls `visit(first slot, end)` for each row of a window of a layer.
  template <class Visit>
  WARFIELD_RULE void for_each_run(int layer, Window in, const Visit& visit) const {
    const std::uint32_t* const in_layer = starts + first_bin[layer];
    for (int row = in.top; row < in.bottom; ++row) {
      const std::uint32_t* in_row = in_layer + (row & row_mask) * map.width;
      visit(in_row[in.left], in_row[in.right]);
    }
  }

  /// Calls `visit(slot)` for each agent whose rim is within `range` of a point, and for some a little further off.
  template <class Visit>
  WARFIELD_RULE void for_each_near(bool flying, Fixed2 coarse, int range, const Visit& visit) const {
    for (int layer = first_layer(flying); layer < first_layer(flying) + kSizeClasses; ++layer) {
      if (largest_radius[layer] == 0) continue;
      const int reach = range + largest_radius[layer];
      for_each_run(layer, window(coarse, reach), [&](std::uint32_t first, std::uint32_t end) {
        for (std::uint32_t slot = first; slot < end; ++slot) {
          const int x = xs[slot] - coarse.x;
          const int y = min(abs(ys[slot] - coarse.y), reach);
          if (x * x + y * y < reach * reach) visit(slot);
        }
      });
    }
  }
};

struct CountInBins {
  const AgentState* agents;
  Bins bins;

  WARFIELD_RULE void operator()(std::uint32_t index) const {
    if (!agents[index].removed()) bins.count(index, agents[index]);
  }
};

struct FillBins {
  const AgentState* agents;
  Bins bins;

  WARFIELD_RULE void operator()(std::uint32_t index) const {
    const AgentState& agent = agents[index];
    if (agent.removed()) return;
    const std::uint32_t slot = bins.starts[bins.bin_of(agent)] + bins.arrivals[index];
    const Neighbour neighbour = Neighbour::of(agent);
    const Fixed2 at = agent.coarse_position();
    bins.xs[slot] = at.x;
    bins.ys[slot] = at.y;
    bins.groups[slot] = neighbour.group();
    bins.neighbours[slot] = neighbour;
    bins.agents[slot] = index;
  }
};

}  // namespace wf::kernels
