#pragma once

#include "drawing/geometry.hpp"
#include "scenes/routed_crowd.hpp"
#include "tracks.hpp"
#include "warfield/painter.hpp"

namespace wf::cli {

/// Draws a crowd again and again. Of the options it takes the area, the size and the caption.
class CrowdPainter {
 public:
  /// `routed` must outlive it.
  CrowdPainter(const scenes::RoutedCrowd& routed, const PictureOptions& options);

  /// Every agent that is still there, over these tracks.
  [[nodiscard]] Grid<Colour> paint(const TrackSketch::Tracks& tracks = {}) const;

 private:
  const scenes::RoutedCrowd& routed_;
  bool caption_;
  drawing::Viewport viewport_;
  Grid<Colour> backdrop_;
  std::array<std::size_t, kMaxFactions> first_counts_{};  ///< By colour.
};

}  // namespace wf::cli
