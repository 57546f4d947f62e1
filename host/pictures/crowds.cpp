// Agents and their tracks.
#include <fmt/core.h>

#include <cmath>

#include "host/pictures/drawing.hpp"
#include "warfield/error.hpp"

namespace wf {
namespace {

Vec2 place_in_picture(Vec2 position, Size map) {
  if (!(position.x >= 0 && position.y >= 0 && position.x <= static_cast<float>(map.width) &&
        position.y <= static_cast<float>(map.height))) {
    throw Error(fmt::format("the position ({}, {}) is off the map, which is {} x {} cells", position.x, position.y,
                            map.width, map.height));
  }
  const float scale = picture::BlockLayout(map).scale();
  return {position.x * scale - 0.5F, position.y * scale - 0.5F};
}

}  // namespace

void Picture::draw_track(std::span<const Vec2> positions, std::uint8_t team) {
  constexpr float kShortestPiece = 4;  // Pixels. The ends of pieces overlap, so shorter ones would darken the line.
  if (positions.empty()) return;
  const Colour colour = faction_colour(team % kMaxFactions);
  Vec2 from = place_in_picture(positions.front(), map_);
  picture::draw_fine_line(pixels_, from, from, {colour, 2, 0.8F});
  for (const Vec2& position : positions.subspan(1)) {
    const Vec2 to = place_in_picture(position, map_);
    if (std::hypot(to.x - from.x, to.y - from.y) < kShortestPiece && &position != &positions.back()) continue;
    picture::draw_fine_line(pixels_, from, to, {colour, 0.55F, 0.35F});
    from = to;
  }
}

void Picture::draw_agents(std::span<const Agent> agents) {
  constexpr float kLeastRadiusWithRim = 2.5F;  // Pixels.
  const float scale = picture::BlockLayout(map_).scale();
  for (const Agent& agent : agents) {
    if (!(agent.radius >= kMinAgentRadius * 0.99F && agent.radius <= kMaxAgentRadius)) {  // A crowd rounds radii.
      throw Error(
          fmt::format("the radius is {}, but must be {} to {}", agent.radius, kMinAgentRadius, kMaxAgentRadius));
    }
    const Vec2 centre = place_in_picture(agent.position, map_);
    float radius = std::max(agent.radius * scale, 0.6F);
    if (radius >= kLeastRadiusWithRim) picture::draw_fine_line(pixels_, centre, centre, {picture::kInk, radius--});
    picture::draw_fine_line(pixels_, centre, centre, {faction_colour(agent.team % kMaxFactions), radius});
  }
}

}  // namespace wf
