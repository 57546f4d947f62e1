#include "warfield/costs.hpp"

#include <algorithm>

#include "host/fields/state.hpp"

namespace wf {
namespace {

using detail::Access;
using detail::SnapshotState;

Cost least_open_cost(kernels::View<const Cost> costs) {
  Cost least = kMaxCost - 1;  // One less than each cost, so that a wall wraps round to the top.
  for (int y = 0; y < costs.size.height && least > 0; ++y) {
    for (const Cost cost : std::span(costs.row(y), costs.size.width)) least = std::min<Cost>(least, cost - 1);
  }
  return least + 1;
}

/// Whether the cost map holds the only reference. Taking another one first orders this thread after whichever thread
/// let go last, which merely reading the count would not.
bool is_idle(const std::shared_ptr<SnapshotState>& snapshot) {
  return snapshot.use_count() == 1 && std::weak_ptr(snapshot).lock() != nullptr;
}

}  // namespace

CostSnapshot::CostSnapshot(std::shared_ptr<const SnapshotState> state) : state_(std::move(state)) {}
Size CostSnapshot::size() const { return state_->costs.size(); }
Cost CostSnapshot::at(Cell cell) const { return state_->costs.view()[checked_cell(cell, size(), "the cell")]; }

CostMap::CostMap(const Terrain& terrain)
    : state_(std::make_shared<detail::CostState>(detail::CostState{Access::state(terrain)})) {
  state_->costs.assign(state_->terrain->costs, kernels::Transfer::on_device);
}

Size CostMap::size() const { return state_->costs.size(); }
Grid<Cost> CostMap::read() const { return state_->costs.read(); }
void CostMap::read(Grid<Cost>& out) const { state_->costs.read(out); }
DeviceGrid<Cost> CostMap::on_device() const { return detail::on_device(state_->costs); }

void CostMap::blend(std::span<const Term> terms) { state_->blend(make_blend(terms, *state_->terrain)); }

CostSnapshot CostMap::snapshot() const {
  auto& snapshots = state_->snapshots;
  for (const auto& snapshot : snapshots) {
    if (snapshot->version == state_->version) return Access::make<CostSnapshot>(snapshot);
  }

  detail::TerrainState& terrain = *state_->terrain;
  auto idle = std::find_if(snapshots.begin(), snapshots.end(), is_idle);
  if (idle == snapshots.end()) {
    idle = snapshots.insert(idle, std::make_shared<SnapshotState>(
                                      SnapshotState{terrain.device, nullptr, {terrain.device->host(), size(), kWall}}));
  }
  const std::shared_ptr<SnapshotState> snapshot = *idle;
  snapshot->costs.assign(state_->costs, kernels::Transfer::to_host);
  const kernels::View<const Cost> costs = snapshot->costs.view();
  // Blending moves no wall, so the regions are the terrain's.
  if (!terrain.regions) terrain.regions = std::make_shared<const detail::Regions>(costs.data, costs.size, costs.pitch);
  snapshot->regions = terrain.regions;
  snapshot->least_cost = least_open_cost(costs);
  snapshot->version = state_->version;
  return Access::make<CostSnapshot>(snapshot);
}

}  // namespace wf
