#include "agents.hpp"

namespace wf::drawing {
namespace {

Colour colour_of_team(int team) { return faction_colour(team % kMaxFactions); }

}  // namespace

void draw_track(Canvas& canvas, const View& view, std::span<const Vec2> positions, int team) {
  constexpr float kShortestPiece = 4;  // Pixels. The ends of pieces overlap, so shorter ones would darken the line.
  if (positions.empty()) return;
  const auto pixel = [&](Vec2 at) { return view.pixel_of(Point{at.x, at.y}); };
  Point from = pixel(positions.front());
  canvas.disc(from, 2, Tint::of(colour_of_team(team), 0.8F));
  for (const Vec2& position : positions) {
    if (length_of(pixel(position) - from) < kShortestPiece && &position != &positions.back()) continue;
    canvas.line(from, pixel(position), 1.1F, Tint::of(colour_of_team(team), 0.35F));
    from = pixel(position);
  }
}

void draw_agents(Canvas& canvas, const View& view, std::span<const Agent> agents) {
  constexpr float kLeastRadiusWithRim = 2.5F;  // Pixels.
  for (const Agent& agent : agents) {
    const Point centre = view.pixel_of(Point{agent.position.x, agent.position.y});
    float radius = std::max(agent.radius * view.zoom, 0.6F);
    if (radius >= kLeastRadiusWithRim) canvas.disc(centre, radius--, Tint::of(kBlack));
    canvas.disc(centre, radius, Tint::of(colour_of_team(agent.team)));
  }
}

}  // namespace wf::drawing
