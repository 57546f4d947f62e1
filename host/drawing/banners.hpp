// Regiments as a map shows them: a banner on a pole, a pointer for the facing, and arrows for the orders.
#pragma once

#include "battle_layers.hpp"
#include "canvas.hpp"

namespace wf::drawing {

struct PlacedBanner {
  std::size_t index;  ///< Into the banners.
  Rectangle plate;
  bool named;
  bool selected;
};

/// Finds a place for the banners within `bounds`, but leaves out those that would cover another. There is a limit to
/// their number, so that a frame costs the same however many regiments there are. `selected` lists regiments, in
/// rising order, and those come first.
std::vector<PlacedBanner> place_banners(const Canvas& canvas, const View& view, const Rectangle& bounds,
                                        std::span<const Banner> banners, std::span<const int> selected = {});

void draw_regiments(Canvas& canvas, const View& view, const Palette& palette, std::span<const Banner> banners,
                    std::span<const PlacedBanner> placed);

}  // namespace wf::drawing
