#include "kernels/cpu/stamps.hpp"

namespace wf::cpu {

void Stamps::forget_curves() {
  for (Entry& entry : entries_) {
    if (entry.shape >> 24 != 0) entry.shape = kNoShape;
  }
}

void Stamps::draw(Entry& entry, std::uint32_t shape, const Source& source, const std::int16_t* curves) {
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
  entry.stamp = {centre, pitch};
  entry.shape = shape;
}

}  // namespace wf::cpu
