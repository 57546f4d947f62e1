#include "host/tactics/picking.hpp"

#include "host/fields/checks.hpp"
#include "host/fields/goal_cells.hpp"
#include "host/tactics/spacing.hpp"

namespace wf::detail {

void check_spot_options(const SpotOptions& options) {
  check_range("count", options.count, 1, 4096);
  check_range("apart", options.apart, 0, INT16_MAX);
  check_footprint({}, options.footprint, {kMaxSide, kMaxSide});
}

std::vector<Spot> pick(std::vector<Spot> spots, const SpotOptions& options) {
  std::vector<Spot> picked;
  Spacing spacing(options.apart, options.footprint);
  for (BestFirst candidates(Worse{options.lowest}, std::move(spots));
       !candidates.empty() && std::ssize(picked) < options.count; candidates.pop()) {
    if (!spacing.allows(candidates.top().cell)) continue;
    picked.push_back(candidates.top());
    spacing.add(picked.back().cell);
  }
  return picked;
}

}  // namespace wf::detail
