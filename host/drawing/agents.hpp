// A crowd's agents and their tracks. Team t has the colour of faction t modulo 8.
#pragma once

#include "canvas.hpp"
#include "warfield/agents.hpp"

namespace wf::drawing {

/// A thin line through the positions, from a dot at the first.
void draw_track(Canvas& canvas, const View& view, std::span<const Vec2> positions, int team);

/// Discs of their true sizes.
void draw_agents(Canvas& canvas, const View& view, std::span<const Agent> agents);

}  // namespace wf::drawing
