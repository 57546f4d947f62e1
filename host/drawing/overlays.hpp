#pragma once

#include "derived_layers.hpp"
#include "faction_sight.hpp"
#include "tints.hpp"
#include "warfield/painter.hpp"

namespace wf::drawing {

struct OverlayParams {
  const Battle& battle;
  DerivedLayers& derived_layers;
  FactionSight& sight;
  Overlay overlay;
  int faction;
  std::optional<UnitId> unit;  ///< The focused unit, which must be alive.
  bool fine;                   ///< Blocks are only a few pixels wide, so a contour can be one block wide.
};

/// Blends an overlay over the image, and returns its legend.
Legend paint_overlay(const OverlayParams& params, TintImage& image);

}  // namespace wf::drawing
