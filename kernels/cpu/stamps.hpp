#pragma once

#include <array>
#include <cstdint>
#include <vector>

#include "kernels/rules/falloff.hpp"

namespace wf::cpu {

/// A source's weights where no wall is in the way. Rows end in zeros, so that a vector can run over the end.
struct Stamp {
  const std::int16_t* centre;
  int pitch;
};

/// Keeps the stamps of recent sources. Strength is applied later, so all sources of one shape share a stamp.
class Stamps {
 public:
  /// Valid until the next call.
  Stamp of(const Source& source, const std::int16_t* curves) {
    const auto shape = static_cast<std::uint32_t>(source.reach | source.hold << 8) |
                       static_cast<std::uint32_t>(source.spread) << 16 |
                       static_cast<std::uint32_t>(source.falloff) << 24;
    Entry& entry = entries_[shape * 0x9E3779B1U >> (32 - kSlotBits)];
    if (entry.shape != shape) draw(entry, shape, source, curves);
    return entry.stamp;
  }

  /// A `FalloffId` means another curve on another map.
  void forget_curves();

 private:
  static constexpr int kSlotBits = 6;
  static constexpr std::uint32_t kNoShape = 0x00FF0000;

  struct Entry {
    std::uint32_t shape = kNoShape;
    Stamp stamp{};
    std::vector<std::int16_t> weights;
  };

  static void draw(Entry& entry, std::uint32_t shape, const Source& source, const std::int16_t* curves);

  std::array<Entry, 1 << kSlotBits> entries_;
};

}  // namespace wf::cpu
