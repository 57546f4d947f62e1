#pragma once

#include <array>

#include "derived_layers.hpp"
#include "tints.hpp"

namespace wf::view {

enum class Overlay { none, terrain, territory, influence, balance, costs, distance, flow, potential, front, forecast };

struct OverlayName {
  const char* flag;
  const char* title;
  char key;
  bool per_faction;
};

/// By `Overlay`.
inline constexpr std::array<OverlayName, 11> kOverlayNames{{{"none", "None", '0', false},
                                                            {"terrain", "Terrain cost", '1', false},
                                                            {"territory", "Territory", '2', false},
                                                            {"influence", "Influence", '3', true},
                                                            {"balance", "Balance", '4', false},
                                                            {"costs", "Blended cost", '5', true},
                                                            {"distance", "Distance", '6', true},
                                                            {"flow", "Flow arrows", '7', true},
                                                            {"potential", "Unit's potential", '8', false},
                                                            {"front", "Front line", '9', true},
                                                            {"forecast", "Forecast", 'P', true}}};

struct OverlayParams {
  const Battle& battle;
  DerivedLayers& derived_layers;
  Overlay overlay;
  int faction;
  std::optional<UnitId> unit;  ///< Alive.
  bool fine;                   ///< A block is only a pixel or two, so a line can be one block wide.
};

/// Lays an overlay over a sheet, and says how to read it.
Legend paint_overlay(const OverlayParams& params, TintImage& image);

/// Lays the units over a sheet.
void paint_occupancy(const Battle& battle, TintImage& image);

/// Covers the walls that `picture`, the map as the terrain was drawn from it, has too many or too few.
void paint_changed_walls(const Grid<Cost>& map, const Grid<Cost>& base_map, TintImage& image);

}  // namespace wf::view
