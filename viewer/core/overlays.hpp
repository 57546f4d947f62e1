#pragma once

#include <array>

#include "tints.hpp"

namespace wf::view {

enum class Overlay { none, terrain, territory, influence, balance, costs, distance, flow, potential };

struct OverlayName {
  const char* flag;
  const char* title;
  bool of_a_faction;
};

/// By `Overlay`, which is also its key.
inline constexpr std::array<OverlayName, 9> kOverlayNames{{{"none", "None", false},
                                                           {"terrain", "Terrain cost", false},
                                                           {"territory", "Territory", false},
                                                           {"influence", "Influence", true},
                                                           {"balance", "Balance", false},
                                                           {"costs", "Blended cost", true},
                                                           {"distance", "Distance", true},
                                                           {"flow", "Flow arrows", true},
                                                           {"potential", "Unit's potential", false}}};

struct Painting {
  const Battle& battle;
  Overlay overlay;
  int faction;
  std::optional<UnitId> unit;  ///< Alive.
  bool fine;                   ///< A block is only a pixel or two, so a line can be one block wide.
};

/// Lays an overlay over a sheet, and says how to read it.
Legend paint_overlay(const Painting& painting, Sheet& sheet);

/// Lays the units over a sheet.
void paint_crowds(const Battle& battle, Sheet& sheet);

/// Covers the walls that `picture`, the map as the terrain was drawn from it, has too many or too few.
void paint_changed_walls(const Grid<Cost>& map, const Grid<Cost>& picture, Sheet& sheet);

}  // namespace wf::view
