#pragma once

#include <array>

#include "derived_layers.hpp"
#include "faction_sight.hpp"
#include "tints.hpp"

namespace wf::view {

enum class Overlay {
  none,
  terrain,
  territory,
  influence,
  balance,
  costs,
  distance,
  flow,
  potential,
  front,
  forecast,
  height,
  sight,
  zones
};

struct OverlayName {
  const char* flag;
  const char* title;
  char key;
  bool per_faction;
};

/// Indexed by `Overlay`.
inline constexpr std::array<OverlayName, 14> kOverlayNames{{{"none", "None", '0', false},
                                                            {"terrain", "Terrain cost", '1', false},
                                                            {"territory", "Territory", '2', false},
                                                            {"influence", "Influence", '3', true},
                                                            {"balance", "Balance", '4', false},
                                                            {"costs", "Blended cost", '5', true},
                                                            {"distance", "Distance", '6', true},
                                                            {"flow", "Flow arrows", '7', true},
                                                            {"potential", "Unit's potential", '8', false},
                                                            {"front", "Front line", '9', true},
                                                            {"forecast", "Forecast", 'P', true},
                                                            {"height", "Height", 'T', false},
                                                            {"sight", "Sight", 'V', true},
                                                            {"zones", "Zones", 'Z', false}}};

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

/// Blends the units over the image, one colour per block.
void paint_occupancy(const Battle& battle, TintImage& image);

/// Paints the walls that were built or removed since the terrain texture was made from `base_map`.
void paint_changed_walls(const Grid<Cost>& map, const Grid<Cost>& base_map, TintImage& image);

}  // namespace wf::view
