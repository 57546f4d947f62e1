#include "host/fields/terrain_links.hpp"

#include <fmt/core.h>

#include "host/fields/terrain_state.hpp"
#include "warfield/error.hpp"

namespace wf {

std::optional<Cost> detail::cost_of(const Mover& mover, Surface surface) {
  const auto listed = mover.surface_costs.find(surface);
  return listed != mover.surface_costs.end() ? listed->second : mover.default_cost;
}

bool detail::may_take(const Mover& mover, const Link& link) {
  return !link.surface || cost_of(mover, *link.surface) != kWall;
}

const std::shared_ptr<const detail::DeviceLinks>& detail::Connections::links(kernels::Backend& backend,
                                                                             const TerrainLinks& all,
                                                                             const Mover& mover) {
  if (current_) return links_;
  std::vector<kernels::Arc> arcs;
  for (const auto& [id, link] : all.by_id) {
    if (!may_take(mover, link)) continue;
    arcs.push_back({link.from, link.to, link.cost, id});
    if (!link.one_way) arcs.push_back({link.to, link.from, link.cost, id});
  }
  links_ = to_device(backend, LinkTable::of(std::move(arcs)));
  current_ = true;
  return links_;
}

namespace {

/// It comes before the change, so that a failure leaves nothing that has missed one.
void announce(detail::TerrainState& terrain, const Link& link) {
  terrain.connections.forget_links();
  terrain.tell([&](detail::TerrainWatcher& watcher) { watcher.before_link_change(link); });
}

}  // namespace

void detail::check_link(const Link& link, Size map) {
  checked_cell(link.from, map, "the link's start");
  checked_cell(link.to, map, "the link's end");
  if (link.from == link.to) throw Error(fmt::format("the link starts and ends on ({}, {})", link.to.x, link.to.y));
  check_range("the link's cost", link.cost, 1, kMaxDistance);
}

LinkId Terrain::link(const Link& link) {
  const detail::Turn turn = state_->take_turn();
  state_->check_editable();
  detail::check_link(link, size());
  detail::TerrainLinks& links = state_->links;
  detail::check_count(links.by_id.size() + 1, "links");
  if (links.last_id == UINT32_MAX) throw Error("the terrain has used up its 4294967295 ids for links");
  announce(*state_, link);
  links.by_id.emplace(links.last_id + 1, link);
  return ++links.last_id;
}

bool Terrain::unlink(LinkId link) {
  const detail::Turn turn = state_->take_turn();
  const auto found = state_->links.by_id.find(link);
  if (found == state_->links.by_id.end()) return false;
  announce(*state_, found->second);
  state_->links.by_id.erase(found);
  return true;
}

}  // namespace wf
