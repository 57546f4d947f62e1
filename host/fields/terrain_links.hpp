#pragma once

#include <map>

#include "host/fields/regions.hpp"
#include "warfield/costs.hpp"

namespace wf::detail {

/// None where the terrain's cost counts.
std::optional<Cost> cost_of(const Mover& mover, Surface surface);
bool may_take(const Mover& mover, const Link& link);
/// Throws unless it could be added to a map of that size.
void check_link(const Link& link, Size map);

/// A terrain's links, by id.
struct TerrainLinks {
  std::map<LinkId, Link> by_id;
  LinkId last_id = kNoLink;
};

/// Which cells are joined, for all movers that have the same walls and links but for their sizes.
class Connections {
 public:
  /// To be called when a link that these movers may take comes or goes.
  void forget_links() { current_ = false; }
  /// Null if there are none. The table is built when it is first needed, so many links can be added one by one.
  const std::shared_ptr<const DeviceLinks>& links(kernels::Backend& backend, const TerrainLinks& all,
                                                  const Mover& mover);

  const std::shared_ptr<RegionCache> regions = std::make_shared<RegionCache>();

 private:
  bool current_ = false;
  std::shared_ptr<const DeviceLinks> links_;
};

}  // namespace wf::detail
