#include "crowd_painter.hpp"

#include "drawing/agents.hpp"
#include "drawing/caption.hpp"
#include "drawing/raster.hpp"

namespace wf::cli {
namespace {

using drawing::Point;

std::array<std::size_t, kMaxFactions> counts_by_colour(std::span<const Agent> agents) {
  std::array<std::size_t, kMaxFactions> counts{};
  for (const Agent& agent : agents) ++counts[agent.team % kMaxFactions];
  return counts;
}

}  // namespace

CrowdPainter::CrowdPainter(const scenes::RoutedCrowd& routed, const PictureOptions& options)
    : routed_(routed),
      caption_(options.caption),
      viewport_(routed.terrain().size(), options.area, options.size, caption_ ? drawing::kCaptionHeight : 0),
      backdrop_(backdrop_of(drawing::Ground(routed.terrain().read()).texture(), routed.terrain().size(), viewport_)),
      first_counts_(counts_by_colour(routed.crowd().agents(routed.crowd().ids()))) {}

Grid<Colour> CrowdPainter::paint(const TrackSketch::Tracks& tracks) const {
  const std::vector<Agent> agents = routed_.crowd().agents(routed_.crowd().ids());
  drawing::Raster raster(backdrop_);
  raster.clip(viewport_.bounds());
  for (const auto& [id, track] : tracks) draw_track(raster, viewport_.view, track.positions, track.team);
  draw_agents(raster, viewport_.view, agents);
  if (caption_) {
    drawing::Caption caption{"step " + drawing::with_commas(static_cast<std::int64_t>(routed_.crowd().steps())), {}};
    const auto counts = counts_by_colour(agents);
    for (int team = 0; team < kMaxFactions; ++team) {
      if (first_counts_[team] > 0)
        caption.strengths.push_back(
            {"team " + std::to_string(team), drawing::Palette().on_panel(team), counts[team], first_counts_[team]});
    }
    const Point picture = drawing::extent_of(backdrop_.size());
    raster.clip({{}, picture});
    draw_caption(raster, picture, viewport_.view.scale, caption);
  }
  return std::move(raster).pixels();
}

}  // namespace wf::cli
