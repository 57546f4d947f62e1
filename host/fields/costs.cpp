#include "warfield/costs.hpp"

#include <algorithm>

#include "host/fields/cost_state.hpp"
#include "kernels/tasks/fields.hpp"

namespace wf {

using detail::Access;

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
  terrain->device->compute(std::span(differs), [&](std::uint8_t* out) {
    return kernels::CompareSquares{costs.view(), other.view(), out};
  });
  std::vector<Cell> squares;
  for (std::uint32_t index = 0; index < differs.size(); ++index) {
    if (differs[index] != 0) squares.push_back(kernels::cell_at(grid, index));
  }
  changes.mark({false, squares}, ++terrain->version);
  std::swap(costs, other);
}

CostMap::CostMap(const Terrain& terrain) {
  const detail::Turn turn = Access::state(terrain)->take_turn();
  state_ = std::make_shared<detail::CostState>(Access::state(terrain));
  state_->refresh({});
  state_->terrain->watch(state_);
}

Size CostMap::size() const { return state_->costs.size(); }
Grid<Cost> CostMap::read() const {
  const detail::Turn turn = state_->terrain->take_turn();
  return state_->costs.read();
}
void CostMap::read(Grid<Cost>& out) const {
  const detail::Turn turn = state_->terrain->take_turn();
  state_->costs.read(out);
}
void CostMap::read(std::span<Cost> out) const {
  const detail::Turn turn = state_->terrain->take_turn();
  detail::read_into(state_->costs, out);
}
DeviceGrid<Cost> CostMap::on_device() const { return detail::on_device(state_->costs); }

void CostMap::blend(std::span<const Term> terms) {
  const detail::Turn turn = state_->terrain->take_turn();
  const kernels::Blend blend = make_blend(terms, *state_->terrain);
  state_->layers.resize(terms.size());
  std::ranges::transform(terms, state_->layers.begin(),
                         [](const Term& term) { return Access::state(term.layer.get()); });
  state_->refresh(blend);
}

CostSnapshot CostMap::snapshot() const {
  const detail::Turn turn = state_->terrain->take_turn();
  if (state_->last_snapshot && state_->last_snapshot->version == state_->version()) {
    return Access::make<CostSnapshot>(state_->last_snapshot);
  }
  state_->last_snapshot.reset();  // If nobody else holds it, it goes back to the pool and is used again.

  const detail::TerrainState& terrain = *state_->terrain;
  const auto snapshot = state_->idle_snapshots->take(terrain.device, size());
  const kernels::SquareSet changed = terrain.changed_since(snapshot->version, state_->changes);
  snapshot->costs.download(state_->costs, changed);
  snapshot->find_least_cost(changed);
  // Blending moves no wall, so the regions are the terrain's.
  snapshot->lazy_regions = terrain.regions;
  snapshot->by_unit_size = {};
  snapshot->version = state_->version();
  state_->last_snapshot = snapshot;
  return Access::make<CostSnapshot>(snapshot);
}

}  // namespace wf
