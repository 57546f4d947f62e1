#pragma once

#include "host/zones/medial_axis.hpp"
#include "warfield/zones.hpp"

namespace wf::detail {

/// A line from one wall to another, by straight and diagonal steps. Both walls are among its cells.
using Cut = std::vector<Cell>;

/// The lines across the narrow places of a mask, the widest first.
std::vector<Cut> find_cuts(const WallMask& mask, const MedialAxis& axis, const ZoneOptions& options);

}  // namespace wf::detail
