#include "kernels/cpu/stamps.hpp"

namespace wf::cpu {
namespace {

NarrowStamp narrow_stamp(const kernels::Falloff& falloff) {
  constexpr int kExtent = WalkGraph::kExtent;
  NarrowStamp stamp{};
  const std::vector<int>& lengths = WalkGraph::up_to(falloff.end).lengths;
  for (std::size_t rank = 1; rank < lengths.size(); ++rank) {
    const auto weight = static_cast<std::uint16_t>(falloff.weight(lengths[rank]));
    stamp.by_rank.low[rank] = weight & 0xFF;
    stamp.by_rank.high[rank] = weight >> 8;
  }
  for (int y = -kExtent; y <= kExtent; ++y) {
    for (int x = -kExtent; x <= kExtent; ++x) {
      if (kernels::walk_length({x, y}) < falloff.end) stamp.footprint[x + kExtent] |= 1U << (y + kExtent);
    }
  }
  return stamp;
}

}  // namespace

void StampCache::evict_custom_curves() {
  for (Entry& entry : entries_) {
    if (entry.shape >> 24 != 0) entry.shape = kNoShape;
  }
}

void StampCache::build(Entry& entry, std::uint32_t shape, const Source& source, const std::int16_t* curves) {
  const int extent = kernels::extent_of(source);
  const int pitch = 2 * extent + kernels::kMargin;
  entry.shape = kNoShape;
  entry.weights.assign(static_cast<std::size_t>(pitch) * (2 * extent + 1), 0);
  std::int16_t* centre = entry.weights.data() + extent * pitch + extent;

  const auto falloff = kernels::Falloff::of(source, curves);
  for (int y = 0; y <= extent; ++y) {
    for (int x = 0; x <= y; ++x) {
      const auto weight = static_cast<std::int16_t>(falloff.weight(kernels::open_distance(source.spread, {x, y})));
      for (const int offset : {y * pitch + x, y * pitch - x, x * pitch + y, x * pitch - y}) {
        centre[offset] = weight;
        centre[-offset] = weight;
      }
    }
  }
  entry.stamp = {centre, pitch, extent <= kernels::kNarrowExtent ? narrow_stamp(falloff) : NarrowStamp{}};
  entry.shape = shape;
}

}  // namespace wf::cpu
