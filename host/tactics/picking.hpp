// The order of spots, and the choice of the best that lie apart.
#pragma once

#include <queue>
#include <tuple>

#include "warfield/tactics.hpp"

namespace wf::detail {

struct Better {
  bool lowest;

  bool operator()(const Spot& a, const Spot& b) const {
    if (a.value != b.value) return (a.value < b.value) == lowest;
    return std::tie(a.way, a.cell.y, a.cell.x) < std::tie(b.way, b.cell.y, b.cell.x);
  }
};

struct Worse {
  bool lowest;

  bool operator()(const Spot& a, const Spot& b) const { return Better{lowest}(b, a); }
};
using BestFirst = std::priority_queue<Spot, std::vector<Spot>, Worse>;

/// Throws for a number that is out of range.
void check_spot_options(const SpotOptions& options);

/// Takes the best candidate that lies apart from those taken, again and again.
std::vector<Spot> pick(std::vector<Spot> spots, const SpotOptions& options);

}  // namespace wf::detail
