// Agents and their tracks.
#include <fmt/core.h>

#include "host/drawing/agents.hpp"
#include "host/drawing/raster.hpp"
#include "host/pictures/drawing.hpp"
#include "warfield/error.hpp"

namespace wf {
namespace {

void check_on_map(Vec2 position, Size map) {
  if (!(position.x >= 0 && position.y >= 0 && position.x <= static_cast<float>(map.width) &&
        position.y <= static_cast<float>(map.height))) {
    throw Error(fmt::format("the position ({}, {}) is off the map, which is {} x {} cells", position.x, position.y,
                            map.width, map.height));
  }
}

/// Lends a picture's pixels to a canvas for as long as it lives.
struct BorrowedPixels {
  BorrowedPixels(Grid<Colour>& pixels, Size map)
      : owner(pixels), canvas(std::move(pixels)), view{.origin = {}, .zoom = picture::BlockLayout(map).scale()} {}
  BorrowedPixels(const BorrowedPixels&) = delete;
  BorrowedPixels& operator=(const BorrowedPixels&) = delete;
  ~BorrowedPixels() { owner = std::move(canvas).pixels(); }

  Grid<Colour>& owner;
  drawing::Raster canvas;
  drawing::View view;
};

}  // namespace

void Picture::draw_track(std::span<const Vec2> positions, std::uint8_t team) {
  for (const Vec2 position : positions) check_on_map(position, map_);
  BorrowedPixels borrowed(pixels_, map_);
  drawing::draw_track(borrowed.canvas, borrowed.view, positions, team);
}

void Picture::draw_agents(std::span<const Agent> agents) {
  for (const Agent& agent : agents) {
    if (!(agent.radius >= kMinAgentRadius * 0.99F && agent.radius <= kMaxAgentRadius)) {  // A crowd rounds radii.
      throw Error(
          fmt::format("the radius is {}, but must be {} to {}", agent.radius, kMinAgentRadius, kMaxAgentRadius));
    }
    check_on_map(agent.position, map_);
  }
  BorrowedPixels borrowed(pixels_, map_);
  drawing::draw_agents(borrowed.canvas, borrowed.view, agents);
}

}  // namespace wf
