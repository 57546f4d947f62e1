#include "warfield/terrain.hpp"

#include "host/fields/state.hpp"

namespace wf {

using detail::Access;

Terrain::Terrain(const Device& device, const Grid<Cost>& costs) {
  const auto& owner = Access::state(device);
  state_ = std::make_shared<detail::TerrainState>(
      detail::TerrainState{owner, {owner->backend(), checked_size(costs.size()), kWall}});
  state_->costs.assign(costs);
}

Device Terrain::device() const { return Access::make<Device>(state_->device); }
Size Terrain::size() const { return state_->costs.size(); }
Grid<Cost> Terrain::read() const { return state_->costs.read(); }

}  // namespace wf
