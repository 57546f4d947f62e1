#pragma once

#include <cstdint>
#include <string_view>

#include "warfield/export.h"

namespace wf {

/// In sRGB.
struct Colour {
  std::uint8_t red = 0;
  std::uint8_t green = 0;
  std::uint8_t blue = 0;

  friend constexpr bool operator==(Colour, Colour) = default;
};

/// Reads "#rrggbb" or "#rgb", in any letter case and with or without the `#`. Throws for any other text.
WARFIELD_API Colour parse_colour(std::string_view text);

/// A colour for each faction, 0 to 7, that colour-blind people can tell apart. 0 is red and 1 is blue.
WARFIELD_API Colour faction_colour(int faction);

}  // namespace wf
