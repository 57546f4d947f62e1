// Where a building fits, and what its place is worth.
#pragma once

#include "kernels/rules/sources.hpp"

namespace wf::kernels {

/// A site is named by its top left cell.
struct Sites {
  struct Sum {
    std::int64_t value = 0;
    int unfit_cells = 0;
  };

  const Influence* layer;
  const Influence* mask;  ///< Null for none.
  View<const Cost> ground;
  Size footprint;

  WARFIELD_RULE bool on_map(Cell site) const {
    return ground.size.contains(site + Cell{footprint.width - 1, footprint.height - 1});
  }

  /// Adds a column of a site to the sum, or with a `sign` of -1 takes it away.
  WARFIELD_RULE void add_column(Sum& sum, Cell top, int sign) const {
    for (int y = 0, at = ground.index(top); y < footprint.height; ++y, at += ground.pitch) {
      sum.value += std::int64_t{sign} * layer[at];
      sum.unfit_cells += ground.data[at] == kWall || (mask != nullptr && mask[at] <= 0) ? sign : 0;
    }
  }

  /// The site is on the map.
  WARFIELD_RULE Sum sum_of(Cell site) const {
    Sum sum;
    for (int x = 0; x < footprint.width; ++x) add_column(sum, site + Cell{x, 0}, 1);
    return sum;
  }
};

/// Writes the value of each site that is on the map, and whether it fits. An index is a run of cells.
struct ScoreSites {
  Sites sites;
  View<Influence> values;
  View<Cost> fits;  ///< A wall where it does not.

  WARFIELD_RULE void operator()(std::uint32_t run) const {
    Cell site = RowRuns::first_cell(values.size, run);
    Sites::Sum sum;
    for (int i = 0; i < RowRuns::kLength && sites.on_map(site); ++i, ++site.x) {
      if (i == 0) {
        sum = sites.sum_of(site);
      } else {
        sites.add_column(sum, site - Cell{1, 0}, -1);
        sites.add_column(sum, site + Cell{sites.footprint.width - 1, 0}, 1);
      }
      values[site] = to_influence(sum.value);
      fits[site] = sum.unfit_cells == 0 ? kOpenGround : kWall;
    }
  }
};

}  // namespace wf::kernels
