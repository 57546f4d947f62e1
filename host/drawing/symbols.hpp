// The small signs on a map.
#pragma once

#include "battle_layers.hpp"
#include "canvas.hpp"

namespace wf::drawing {

/// Kind `k` has the shape `k % kShapes`: a disc, a triangle, a diamond, a cross, a square, an octagon, a triangle on
/// its tip and a hexagon. The first six are those of the built-in kinds.
inline constexpr int kShapes = 8;
/// How far a unit that flees is blended towards white, from nearby.
inline constexpr float kPallor = 0.8F;

/// Fills a kind's shape, as large as it is in a cell whose side is `size` pixels.
void draw_shape(Canvas& canvas, int kind, Point centre, float size, Colour colour);
/// The same with a rim, which is dark unless another is given.
void draw_unit(Canvas& canvas, int kind, Point centre, float size, Colour colour, std::optional<Colour> rim = {});
void draw_grave(Canvas& canvas, Point centre, float size);

void draw_flow_arrows(Canvas& canvas, const View& view, SampleGrid grid, const Grid<std::int32_t>& directions);
void draw_objectives(Canvas& canvas, const View& view, const Palette& palette, std::span<const Faction> factions);
/// A ranged attack is a streak that flies to its target. A melee attack is a spark between the two units. `phase` is
/// the part of the next tick that has passed.
void draw_shots(Canvas& canvas, const View& view, std::span<const AnimatedUnit> units, float phase);
/// The fallen, the units and their shots. The viewer has a faster way to draw the first two.
void draw_close_up(Canvas& canvas, const View& view, const Palette& palette, const Layers& layers);

}  // namespace wf::drawing
