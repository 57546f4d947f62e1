#pragma once

#include <span>

#include "camera.hpp"
#include "drawing/battle_layers.hpp"

namespace wf::view {

/// Where a regiment is to stand, and in what shape.
struct Post {
  int regiment;
  Point middle;
  Point extent;  ///< Its width and its depth, in cells.
  int facing;
  Formation formation;
  int files;
};

/// Draws regiments up along a line that was dragged from the left end of their front to the right. They keep their
/// order along it, and share it by their strengths. A square and a wedge keep their own widths.
std::vector<Post> draw_up(std::span<const Banner> regiments, Point from, Point to);

}  // namespace wf::view
