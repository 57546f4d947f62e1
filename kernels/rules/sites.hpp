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
};

/// Sums sites one after another. One that lies next to the last takes only two columns.
class SiteWalk {
 public:
  /// The site is on the map.
  WARFIELD_RULE Sites::Sum at(const Sites& sites, Cell site) {
    if (site == last_ + Cell{1, 0}) {
      sites.add_column(sum_, last_, -1);
      sites.add_column(sum_, last_ + Cell{sites.footprint.width, 0}, 1);
    } else {
      sum_ = {};
      for (int x = 0; x < sites.footprint.width; ++x) sites.add_column(sum_, site + Cell{x, 0}, 1);
    }
    last_ = site;
    return sum_;
  }

 private:
  Cell last_{-1, -1};
  Sites::Sum sum_;
};

/// Writes the value of each site that is on the map, and whether it fits. An index is a stretch of a row.
struct ScoreSites {
  Sites sites;
  View<Influence> values;
  View<Cost> fits;  ///< A wall where it does not.

  /// Long enough that summing the first site in full adds little.
  WARFIELD_RULE int stretch() const { return max(RowRuns::kLength, 2 * sites.footprint.width); }
  WARFIELD_RULE Size stretches() const { return {divide_up(values.size.width, stretch()), values.size.height}; }

  WARFIELD_RULE void operator()(std::uint32_t index) const {
    Cell site = cell_at(stretches(), index);
    site.x *= stretch();
    SiteWalk walk;
    for (const int end = site.x + stretch(); site.x < end && sites.on_map(site); ++site.x) {
      const Sites::Sum sum = walk.at(sites, site);
      values[site] = to_influence(sum.value);
      fits[site] = sum.unfit_cells == 0 ? kOpenGround : kWall;
    }
  }
};

}  // namespace wf::kernels
