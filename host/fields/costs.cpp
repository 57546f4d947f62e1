#include "warfield/costs.hpp"

#include <algorithm>

#include "host/fields/state.hpp"
#include "kernels/tasks.hpp"

namespace wf {
namespace {

using detail::Access;
using detail::SnapshotState;

/// Whether the cost map holds the only reference. Taking another one first orders this thread after whichever thread
/// let go last, which merely reading the count would not.
bool is_idle(const std::shared_ptr<SnapshotState>& snapshot) {
  return snapshot.use_count() == 1 && std::weak_ptr(snapshot).lock() != nullptr;
}

}  // namespace

void detail::CostState::refresh(const kernels::Blend& terms) {
  std::array<const Changes*, kMaxTerms + 1> inputs{&terrain->changes};
  std::ranges::transform(layers, inputs.begin() + 1, [](const auto& layer) { return &layer->changes; });
  last_blend.renew(*terrain, terms, std::span(inputs).first(layers.size() + 1), changes,
                   [&](kernels::SquareSet extent) {
                     terrain->backend().blend_costs(terms, terrain->costs.view(), costs.view(), extent);
                   });
}

void detail::CostState::exchange_costs(Plane<Cost>& other) {
  const Size grid = kernels::squares_of(costs.size());
  std::vector<std::uint8_t> differs(grid.cells());
  terrain->ask(std::span(differs), [&](std::uint8_t* out) {
    return kernels::CompareSquares{costs.view(), other.view(), out};
  });
  std::vector<Cell> squares;
  for (std::uint32_t index = 0; index < differs.size(); ++index) {
    if (differs[index] != 0) squares.push_back(kernels::cell_at(grid, index));
  }
  changes.mark({false, squares}, ++terrain->version);
  std::swap(costs, other);
}

CostMap::CostMap(const Terrain& terrain) : state_(std::make_shared<detail::CostState>(Access::state(terrain))) {
  state_->refresh({});
  state_->terrain->watch(state_);
}

Size CostMap::size() const { return state_->costs.size(); }
Grid<Cost> CostMap::read() const { return state_->costs.read(); }
void CostMap::read(Grid<Cost>& out) const { state_->costs.read(out); }
DeviceGrid<Cost> CostMap::on_device() const { return detail::on_device(state_->costs); }

void CostMap::blend(std::span<const Term> terms) {
  const kernels::Blend blend = make_blend(terms, *state_->terrain);
  state_->layers.resize(terms.size());
  std::ranges::transform(terms, state_->layers.begin(),
                         [](const Term& term) { return Access::state(term.layer.get()); });
  state_->refresh(blend);
}

CostSnapshot CostMap::snapshot() const {
  // The newest that is idle has the least to catch up on.
  auto& snapshots = state_->snapshots;
  auto idle = snapshots.end();
  for (auto it = snapshots.begin(); it != snapshots.end(); ++it) {
    if ((*it)->version == state_->version()) return Access::make<CostSnapshot>(*it);
    if (is_idle(*it) && (idle == snapshots.end() || (*it)->version > (*idle)->version)) idle = it;
  }

  detail::TerrainState& terrain = *state_->terrain;
  if (idle == snapshots.end()) idle = snapshots.insert(idle, std::make_shared<SnapshotState>(terrain.device, size()));
  SnapshotState& snapshot = **idle;
  snapshot.find_least_cost(terrain.publish(state_->costs, state_->changes, snapshot.version, snapshot.costs));
  // Blending moves no wall, so the regions are the terrain's.
  snapshot.lazy_regions = terrain.regions;
  snapshot.by_unit_size = {};
  snapshot.version = state_->version();
  return Access::make<CostSnapshot>(*idle);
}

}  // namespace wf
