// Colours that are blended over the terrain.
#pragma once

#include <algorithm>
#include <string>
#include <vector>

#include "warfield/picture.hpp"

namespace wf::drawing {

/// A colour with premultiplied alpha, so that it can be filtered and composited.
struct Tint {
  std::uint8_t red = 0;
  std::uint8_t green = 0;
  std::uint8_t blue = 0;
  std::uint8_t opacity = 0;

  static Tint of(Colour colour, float opacity = 1) {
    const int alpha = static_cast<int>(std::clamp(opacity, 0.0F, 1.0F) * 255);
    const auto channel = [alpha](int value) { return static_cast<std::uint8_t>(value * alpha / 255); };
    return {channel(colour.red), channel(colour.green), channel(colour.blue), channel(255)};
  }

  [[nodiscard]] Tint over(Tint under) const {
    const auto blend = [this](int above, int below) {
      return static_cast<std::uint8_t>(above + below * (255 - opacity) / 255);
    };
    return {blend(red, under.red), blend(green, under.green), blend(blue, under.blue), blend(opacity, under.opacity)};
  }
  [[nodiscard]] Colour over(Colour under) const {
    const Tint seen = over(Tint{under.red, under.green, under.blue, 255});
    return {seen.red, seen.green, seen.blue};
  }
  /// A mean of the two, in which `other` has a share of 0 to 1.
  [[nodiscard]] Tint towards(Tint other, float share) const {
    const auto mix = [weight = static_cast<int>(share * 256)](int from, int to) {
      return static_cast<std::uint8_t>(from + (to - from) * weight / 256);
    };
    return {mix(red, other.red), mix(green, other.green), mix(blue, other.blue), mix(opacity, other.opacity)};
  }
  /// The colour as it is without the opacity.
  [[nodiscard]] Colour colour() const {
    const auto channel = [this](int value) {
      return static_cast<std::uint8_t>(opacity == 0 ? 0 : std::min(value * 255 / opacity, 255));
    };
    return {channel(red), channel(green), channel(blue)};
  }
  friend bool operator==(Tint, Tint) = default;
};

inline constexpr Colour kWhite{255, 255, 255};
inline constexpr Colour kBlack{18, 18, 24};
inline constexpr Colour kGlow{255, 232, 80};
inline constexpr Colour kJam{130, 30, 190};
inline constexpr Colour kAccent{255, 200, 70};
inline constexpr Colour kDim{150, 156, 170};
inline constexpr Colour kFog{12, 14, 36};
inline constexpr Colour kGrave{74, 58, 48};
inline constexpr Colour kMeadow{205, 212, 168};
inline constexpr Colour kBeyondTheMap{19, 21, 26};

/// The block that holds a cell of the grid's area.
inline Cell block_of(SampleGrid grid, Cell cell) {
  return {(cell.x - grid.area.corner.x) / grid.stride, (cell.y - grid.area.corner.y) / grid.stride};
}

/// A tint for each block of a sample grid.
struct TintImage {
  SampleGrid grid;
  Grid<Tint> tints;

  /// The tint of the block that holds a cell, or null if the image does not cover it.
  Tint* at(Cell cell) { return grid.area.contains(cell) ? &tints[block_of(grid, cell)] : nullptr; }

  /// Lays `tint_of(block)` over each block.
  template <class TintOf>
  void blend(const TintOf& tint_of) {
    for (int y = 0; y < tints.height(); ++y) {
      for (int x = 0; x < tints.width(); ++x) {
        const Tint tint = tint_of(Cell{x, y});
        if (tint.opacity != 0) tints[{x, y}] = tint.over(tints[{x, y}]);
      }
    }
  }
};

struct Legend {
  /// A colour bar, with its tints from left to right and a label for each end.
  struct Scale {
    std::vector<Tint> tints;
    std::string low;
    std::string high;
  };
  struct Swatch {
    Tint tint;
    std::string label;
  };
  std::string caption{};
  std::optional<Scale> scale{};
  std::vector<Swatch> swatches{};
};

}  // namespace wf::drawing
