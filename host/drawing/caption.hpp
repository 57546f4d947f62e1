// The words on a picture: a bar along its top, and a key in its bottom left corner.
#pragma once

#include "battle_layers.hpp"
#include "canvas.hpp"

namespace wf::drawing {

/// In pixels, before scaling.
inline constexpr float kCaptionHeight = 32;

struct Caption {
  struct Strength {
    std::string name;
    Colour colour;
    std::size_t count;
    std::size_t of;
  };
  std::string title;
  std::vector<Strength> strengths;
};

/// "Rome has won", "A draw", or nothing while the battle is undecided.
std::string outcome_of(const Battle& battle);
Caption caption_of(const Battle& battle, const Palette& palette);

void draw_caption(Canvas& canvas, Point picture, float scale, const Caption& caption);
/// The kinds in each faction's colours, and what the overlay's colours mean.
void draw_key(Canvas& canvas, Point picture, float scale, const Palette& palette, const Scenario& scenario,
              std::span<const KindTally> tallies, const Legend& legend);
/// A legend's colour bar, as it looks over open ground.
void draw_scale(Canvas& canvas, const Rectangle& bar, std::span<const Tint> tints);

}  // namespace wf::drawing
