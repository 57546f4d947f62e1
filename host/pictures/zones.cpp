// Zones, their chokes, and a seal.
#include <fmt/core.h>

#include <cmath>
#include <utility>

#include "host/pictures/drawing.hpp"
#include "warfield/error.hpp"

namespace wf {
namespace {

constexpr Colour kChokeRed{214, 24, 40};
constexpr int kHues = 12;

/// A pale colour from the wheel, where 0 is red and 4 is green.
Colour colour_of_hue(int hue) {
  const auto channel = [hue](int start) {
    const int turned = (hue + start) % kHues;
    return static_cast<std::uint8_t>(250 - 55 * std::clamp(std::min(turned, 8 - turned), 0, 2));
  };
  return {channel(10), channel(6), channel(2)};
}

}  // namespace

// Each zone in turn takes the hue that is least like those of its neighbours so far.
std::vector<Colour> zone_colours(std::size_t zones, std::span<const Choke> chokes) {
  std::vector<std::vector<ZoneId>> earlier(zones);
  for (const Choke& choke : chokes) {
    const auto [low, high] = std::ranges::minmax(choke.zones);
    if (low < 0 || std::cmp_greater_equal(high, zones))
      throw Error(fmt::format("a choke joins zones {} and {}, but there are {} zones", low, high, zones));
    earlier[high].push_back(low);
  }
  std::vector<int> hues(zones);
  std::vector<Colour> colours(zones);
  for (std::size_t zone = 0; zone < zones; ++zone) {
    for (int turn = 0, best = -1; turn < kHues; ++turn) {
      const int hue = static_cast<int>((zone + turn) * 5 % kHues);
      int contrast = 3;  // More adds nothing, and would leave the picture few colours.
      for (const ZoneId other : earlier[zone])
        contrast = std::min({contrast, std::abs(hue - hues[other]), kHues - std::abs(hue - hues[other])});
      if (contrast <= best) continue;
      best = contrast;
      hues[zone] = hue;
    }
    colours[zone] = colour_of_hue(hues[zone]);
  }
  return colours;
}

void Picture::draw_zones(const Grid<ZoneId>& labels, std::span<const Choke> chokes) {
  const picture::BlockLayout layout(map_);
  layout.check(labels.size(), "zones");
  const ZoneId last = std::max(std::ranges::max(labels.values()), kNoZone);
  const std::vector<Colour> colours = zone_colours(std::int64_t{last} + 1, chokes);
  layout.for_each_block([&](Cell block) {
    const ZoneId zone = labels[layout.cell_of(block)];
    if (zone >= 0) layout.tint(pixels_, block, colours[zone], 0.75F);
  });
}

void Picture::draw_chokes(std::span<const Choke> chokes) {
  const float scale = picture::BlockLayout(map_).scale();
  const float line = std::max(1.5F, scale / 4);
  const float disc = scale / 3 + 4;  // Its rim shows round a seal's dot.
  for (const Choke& choke : chokes) {
    const Cell from = pixel_of(choke.ends[0]);
    const Cell to = pixel_of(choke.ends[1]);
    const float radius = std::hypot(to.x - from.x, to.y - from.y) < 2 * disc ? disc : line;
    for (const picture::LineStyle& style : {picture::LineStyle{picture::kWhite, radius + 1.5F}, {kChokeRed, radius}})
      picture::draw_line(pixels_, from, to, style);
  }
}

void Picture::draw_seal(std::span<const Cell> cells) {
  const float radius = std::max(2.0F, picture::BlockLayout(map_).scale() / 3);
  for (const picture::LineStyle& style :
       {picture::LineStyle{picture::kInk, radius + 2}, {picture::kGoalYellow, radius}}) {
    for (const Cell cell : cells) picture::draw_line(pixels_, pixel_of(cell), pixel_of(cell), style);
  }
}

}  // namespace wf
