// What the inspector says of a unit or a cell.
#pragma once

#include "scene.hpp"

namespace wf::view {

/// The unit is alive.
UnitDetails details_of(const Battle& battle, UnitId id);
/// The potential is that of `focus`, or without one that of the nearest unit.
CellDetails details_of(const Battle& battle, Cell cell, std::optional<UnitId> focus);

}  // namespace wf::view
