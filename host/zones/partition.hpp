#pragma once

#include "host/zones/raster.hpp"
#include "warfield/zones.hpp"

namespace wf::detail {

/// The zones and chokes of one set of walls. It knows nothing of links.
struct Partition {
  /// `costs` has a margin of walls. The options have been checked.
  Partition(kernels::View<const Cost> costs, int unit_size, const ZoneOptions& options);

  Raster<ZoneId> labels;
  std::vector<Zone> zones;    ///< Without their neighbours.
  std::vector<Choke> chokes;  ///< Sorted by their zones.
};

}  // namespace wf::detail
