// Territory and units.
#include <fmt/format.h>

#include <array>
#include <charconv>

#include "host/pictures/drawing.hpp"
#include "warfield/error.hpp"

namespace wf {
namespace {

/// After the palette of Okabe and Ito, with the first two deepened to stand out on the terrain.
constexpr std::array<Colour, kMaxFactions> kFactionColours{{
    {206, 52, 16},    // red
    {0, 84, 176},     // blue
    {230, 159, 0},    // orange
    {0, 158, 115},    // bluish green
    {204, 121, 167},  // reddish purple
    {86, 180, 233},   // sky blue
    {240, 228, 66},   // yellow
    {0, 0, 0},        // black
}};
constexpr Colour kGlow{255, 244, 150};

Colour colour_of(const Unit& unit) {
  const Colour colour = faction_colour(unit.faction);
  return unit.activity == Activity::fleeing ? picture::lerp(colour, picture::kWhite, 0.55F) : colour;
}

void draw_unit(Grid<Colour>& pixels, const picture::BlockLayout& layout, Cell cell, Colour colour) {
  const Cell block = layout.block_of(cell);
  if (layout.zoom() < 8) {
    layout.tint(pixels, block, colour, 1);
  } else {
    picture::draw_marker(pixels, layout.middle_of(block), colour, 0.45F * static_cast<float>(layout.zoom()) - 1.5F);
  }
}

}  // namespace

Colour parse_colour(std::string_view text) {
  const std::string_view digits = text.substr(text.starts_with('#') ? 1 : 0);
  unsigned value = 0;
  const char* const end = digits.data() + digits.size();
  if ((digits.size() != 3 && digits.size() != 6) || std::from_chars(digits.data(), end, value, 16).ptr != end)
    throw Error(fmt::format("the colour is {:?}, but must be in hexadecimal, such as \"#0054b0\"", text.substr(0, 40)));
  const auto channel = [&](int place) {
    return static_cast<std::uint8_t>(digits.size() == 6 ? value >> 8 * place : (value >> 4 * place & 15) * 17);
  };
  return {channel(2), channel(1), channel(0)};
}

Colour faction_colour(int faction) {
  if (faction < 0 || faction >= kMaxFactions) {
    throw Error(fmt::format("the faction is {}, but must be 0 to {}", faction, kMaxFactions - 1));
  }
  return kFactionColours[static_cast<std::size_t>(faction)];
}

void Picture::draw_territory(const Grid<std::uint8_t>& territory) {
  const picture::BlockLayout layout(map_);
  layout.check(territory.size(), "territory");
  layout.for_each_block([&](Cell block) {
    const std::uint8_t owner = territory[layout.cell_of(block)];
    if (owner != kNobody) layout.tint(pixels_, block, faction_colour(owner), 0.2F);
  });
}

void Picture::draw_units(std::span<const Unit> units) {
  const picture::BlockLayout layout(map_);
  for (const Unit& unit : units) {
    checked_cell(unit.cell, map_, "the unit at");
    if (!unit.fighting) draw_unit(pixels_, layout, unit.cell, colour_of(unit));
  }

  // The glow is drawn over the units that are not fighting, and under those that are.
  const picture::LineStyle glow{kGlow, 1.5F + 0.6F * static_cast<float>(layout.zoom()), 0.5F};
  for (const Unit& unit : units) {
    if (unit.fighting) picture::draw_line(pixels_, pixel_of(unit.cell), pixel_of(unit.cell), glow);
  }
  for (const Unit& unit : units) {
    if (unit.fighting) draw_unit(pixels_, layout, unit.cell, picture::lerp(colour_of(unit), kGlow, 0.3F));
  }
}

}  // namespace wf
