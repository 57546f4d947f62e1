#include "symbols.hpp"

namespace wf::drawing {

void draw_shape(Canvas& canvas, int kind, Point centre, float size, Colour colour) {
  const Tint tint = Tint::of(colour);
  switch (kind % kShapes) {
    case 0:
      return canvas.disc(centre, 0.37F * size, tint);
    case 1:
      return canvas.regular<3>(centre + Point{0, 0.08F * size}, 0.52F * size, 0, tint);
    case 2:
      return canvas.regular<4>(centre, 0.47F * size, 0, tint);
    case 3:
      for (const Point arm : {Point{0.43F, 0}, Point{0, 0.43F}})
        canvas.line(centre - arm * size, centre + arm * size, 0.38F * size, tint);
      return;
    case 4:
      return canvas.regular<4>(centre, 0.55F * size, 45, tint);
    case 5:
      return canvas.regular<8>(centre, 0.47F * size, 22, tint);
    case 6:
      return canvas.regular<3>(centre - Point{0, 0.08F * size}, 0.52F * size, 180, tint);
    default:
      return canvas.regular<6>(centre, 0.42F * size, 0, tint);
  }
}

void draw_unit(Canvas& canvas, int kind, Point centre, float size, Colour colour, std::optional<Colour> rim) {
  draw_shape(canvas, kind, centre, size, rim.value_or(Tint::of({}, 0.75F).over(colour)));
  draw_shape(canvas, kind, centre, size - std::max(0.15F * size, 2.0F), colour);
}

void draw_grave(Canvas& canvas, Point centre, float size) {
  for (const Point arm : {Point{0.25F, 0.25F}, Point{0.25F, -0.25F}})
    canvas.line(centre - arm * size, centre + arm * size, 0.14F * size, Tint::of(kGrave, 0.55F));
}

void draw_flow_arrows(Canvas& canvas, const View& view, SampleGrid grid, const Grid<std::int32_t>& directions) {
  const Tint ink = Tint::of(kBlack, 0.8F);
  const float length = 0.3F * view.zoom * static_cast<float>(grid.stride);
  for (int y = 0; y < directions.height(); ++y) {
    for (int x = 0; x < directions.width(); ++x) {
      const auto direction = static_cast<Direction>(directions[{x, y}]);
      const Point at = view.pixel_of(grid.cell_of({x, y}));
      if (direction == kArrived) canvas.regular<6>(at, length / 4, 0, ink);
      if (direction >= kArrived) continue;
      const Point ahead = normalised(corner_of(step_of(direction))) * length;
      canvas.line(at - ahead, at, view.scale, ink);
      canvas.arrowhead(at, at + ahead, 0.8F * length, ink);
    }
  }
}

void draw_objectives(Canvas& canvas, const View& view, const Palette& palette, std::span<const Faction> factions) {
  for (int faction = 0; faction < std::ssize(factions); ++faction) {
    const std::optional<Cell> objective = factions[faction].objective;
    if (!objective) continue;
    const float size = std::max(view.zoom, 18 * view.scale);
    const Point base = view.pixel_of(*objective);
    const Point hoist = base - Point{0, 0.75F * size};
    canvas.arrowhead(hoist, hoist + Point{0.7F * size + 4 * view.scale, 0}, 0.5F * size + 3 * view.scale,
                     Tint::of(kWhite));
    canvas.arrowhead(hoist, hoist + Point{0.7F * size, 0}, 0.5F * size, Tint::of(palette.faction(faction)));
    canvas.line(base, base - Point{0, size}, 2 * view.scale, Tint::of(kBlack));
  }
}

void draw_shots(Canvas& canvas, const View& view, std::span<const AnimatedUnit> units, float phase) {
  constexpr float kShotTicks = 2;
  for (const AnimatedUnit& animated : units) {
    const float progress = (static_cast<float>(animated.ticks_since_blow) + phase) / kShotTicks;
    if (!animated.unit.fighting || progress > 1) continue;
    const Point from = view.pixel_of(animated.unit.cell);
    const Point delta = view.pixel_of(animated.aim) - from;
    if (std::max(std::abs(delta.x), std::abs(delta.y)) < 1.5F * view.zoom) {
      canvas.regular<4>(from + delta * 0.55F, view.zoom * (0.26F - 0.18F * progress), 0, Tint::of(kGlow, 0.95F));
    } else {
      canvas.line(from + delta * std::max(1.4F * progress - 0.45F, 0.0F),
                  from + delta * std::min(1.4F * progress + 0.1F, 1.0F), std::max(view.zoom / 12, 1.0F),
                  Tint::of(kGlow, 0.85F));
    }
  }
}

void draw_close_up(Canvas& canvas, const View& view, const Palette& palette, const Layers& layers) {
  for (const Cell grave : layers.graves) draw_grave(canvas, view.pixel_of(grave), view.zoom);
  for (const AnimatedUnit& animated : layers.units) {
    const Unit& unit = animated.unit;
    const Colour colour = palette.unit(unit.faction, unit.kind);
    if (unit.activity == Activity::fleeing) {
      draw_unit(canvas, unit.kind, view.pixel_of(unit.cell), view.zoom, Tint::of(kWhite, kPallor).over(colour), colour);
    } else {
      draw_unit(canvas, unit.kind, view.pixel_of(unit.cell), view.zoom, colour);
    }
  }
  draw_shots(canvas, view, layers.units, 0.6F);
}

}  // namespace wf::drawing
