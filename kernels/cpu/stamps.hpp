#pragma once

#include <array>
#include <cstdint>
#include <vector>

#include "kernels/cpu/walk_graph.hpp"

namespace wf::cpu {

/// A 16-bit weight for each rank of the `WalkGraph`, split into its low and high bytes.
struct RankWeights {
  alignas(16) std::array<std::uint8_t, WalkGraph::kRanks> low;
  alignas(16) std::array<std::uint8_t, WalkGraph::kRanks> high;
};

/// The extra data that a `walk` source with a narrow window needs.
struct NarrowStamp {
  RankWeights by_rank;
  std::array<std::uint16_t, 16> footprint;  ///< The cells where a wall would matter, as `open_cells` lays them out.
};

/// A source's precomputed weights, for when no wall is in the way. Each row is padded with zeros, so that a vector can
/// read past its end.
struct Stamp {
  const std::int16_t* centre;
  int pitch;
  NarrowStamp narrow;
};

/// A direct-mapped cache of stamps. Strength is applied later, so all sources of one shape share a stamp.
class StampCache {
 public:
  /// The source's stamp. The reference is valid until the next call.
  const Stamp& of(const Source& source, const std::int16_t* curves) {
    const auto shape = static_cast<std::uint32_t>(source.reach | source.hold << 8) |
                       static_cast<std::uint32_t>(source.spread) << 16 |
                       static_cast<std::uint32_t>(source.falloff) << 24;
    Entry& entry = entries_[shape * 0x9E3779B1U >> (32 - kSlotBits)];
    if (entry.shape != shape) build(entry, shape, source, curves);
    return entry.stamp;
  }

  /// Drops the stamps of custom curves, since the same `FalloffId` may mean a different curve on another map.
  void evict_custom_curves();

 private:
  static constexpr int kSlotBits = 6;
  static constexpr std::uint32_t kNoShape = 0x00FF0000;

  struct Entry {
    std::uint32_t shape = kNoShape;
    Stamp stamp{};
    std::vector<std::int16_t> weights;
  };

  static void build(Entry& entry, std::uint32_t shape, const Source& source, const std::int16_t* curves);

  std::array<Entry, 1 << kSlotBits> entries_;
};

}  // namespace wf::cpu
