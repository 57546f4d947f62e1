// Colours that are blended over the terrain.
#pragma once

#include <algorithm>
#include <string>
#include <vector>

#include "warfield/picture.hpp"

namespace wf::view {

/// A colour with premultiplied alpha, so that it can be filtered and composited.
struct Tint {
  std::uint8_t red = 0;
  std::uint8_t green = 0;
  std::uint8_t blue = 0;
  std::uint8_t opacity = 0;

  static Tint of(Colour colour, float opacity) {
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
  friend bool operator==(Tint, Tint) = default;
};

inline constexpr Colour kWhite{255, 255, 255};
inline constexpr Colour kBlack{18, 18, 24};
inline constexpr Colour kGlow{255, 232, 80};
inline constexpr Colour kJam{130, 30, 190};

/// A tint for each block of a sample grid.
struct TintImage {
  SampleGrid grid;
  Grid<Tint> tints;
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

}  // namespace wf::view
