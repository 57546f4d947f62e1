#pragma once

#include <span>

#include "gl.hpp"

namespace wf::view {

/// Kinds take these in turn, so the built-in ones are infantry, archer, cavalry, gunner, tank and turret.
inline constexpr int kShapes = 8;

struct Sprite {
  Point centre;  ///< In the window.
  float size;    ///< Of its cell.
  float shape;
  float health;  ///< 0 to 1.
  float halo;    ///< 1 if it is chosen.
  float opacity;
  Colour colour;
  std::uint8_t whiten = 0;  ///< Towards white.
};

/// Draws units close up: a shape, a rim and a health bar, all worked out for each pixel of one quad.
class UnitPass {
 public:
  UnitPass();

  void draw(std::span<const Sprite> sprites, Point window) const;

 private:
  Pipeline pipeline_;
};

}  // namespace wf::view
