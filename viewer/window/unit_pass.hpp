#pragma once

#include <span>

#include "drawing/symbols.hpp"
#include "gl.hpp"

namespace wf::view {

// Besides those of the kinds, there are two more shapes.
inline constexpr float kGraveShape = kShapes;
/// A disc whose rim stays thin when it is small.
inline constexpr float kAgentShape = -1;
/// A disc's diameter, as a share of its sprite's size.
inline constexpr float kDiscShare = 0.74F;

struct Sprite {
  Point centre;  ///< In window pixels.
  float size;    ///< The side of its cell, in pixels.
  float shape;
  float health;  ///< 0 to 1; negative for no health bar.
  float halo;    ///< 1 if the unit is selected, else 0.
  float opacity;
  Colour colour;
  std::uint8_t whiten = 0;  ///< How far the colour is blended towards white; 0 to 255.
};

/// Draws units when zoomed in. Each is one quad, whose fragment shader computes the shape, outline and health bar.
class UnitPass {
 public:
  UnitPass();

  void draw(std::span<const Sprite> sprites, Point window) const;

 private:
  Pipeline pipeline_;
};

}  // namespace wf::view
