#pragma once

#include "host/zones/raster.hpp"

namespace wf::detail {

/// Opens the obstacles that bound no zone, such as the rocks and trees of a plain. See `ZoneOptions`.
void remove_clutter(WallMask& mask, int clutter_size, int min_area);

}  // namespace wf::detail
