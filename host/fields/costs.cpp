#include "warfield/costs.hpp"

#include <fmt/core.h>

#include <algorithm>

#include "host/fields/cost_state.hpp"
#include "kernels/tasks/fields.hpp"
#include "warfield/error.hpp"

namespace wf {

using detail::Access;

void detail::check_mover(const Mover& mover) {
  detail::check_range("the unit's size", mover.unit_size, 1, kMaxUnitSize);
  detail::check_range("wall_cost", mover.wall_cost, 0, kMaxCost);
  detail::check_range("wall_range", mover.wall_range, 1, kMaxWallRange);
  detail::check_range("max_slope", mover.max_slope.value_or(0), 0, kMaxElevation);
  if (!(mover.slope_cost >= 0 && mover.slope_cost <= kMaxCost)) {
    throw Error(fmt::format("slope_cost is {}, but must be 0 to {}", mover.slope_cost, kMaxCost));
  }
  if (mover.neighbours != 4 && mover.neighbours != 8) {
    throw Error(fmt::format("neighbours is {}, but must be 4 or 8", mover.neighbours));
  }
}

namespace {

/// Calls `write(extent)` for the squares of a stage that depend on what has changed in its inputs. A cell of an input
/// counts for the cells up to `before` above and left of it, and `after` below and right.
template <class Write>
void follow(detail::TerrainState& terrain, std::initializer_list<const detail::Changes*> inputs, int before, int after,
            detail::CostStage& stage, const Write& write) {
  const std::uint64_t seen = std::exchange(stage.seen, 0);
  const std::uint64_t now = terrain.version;
  const kernels::SquareSet changed = seen == 0 ? kernels::SquareSet{} : terrain.changed_since(seen, inputs);
  if (changed.whole || !changed.squares.empty()) {
    stage.changes.mark_around(changed, before, after, ++terrain.version);
    write(terrain.changed_since(now, stage.changes));
  }
  stage.seen = now;
}

kernels::RunSet runs_of(detail::TerrainState& terrain, kernels::SquareSet extent) {
  return {terrain.costs.size(), terrain.device->scratch.cells(extent.squares)};
}

}  // namespace

detail::CostState::CostState(std::shared_ptr<TerrainState> ground, Mover its_mover)
    : OnTerrain{std::move(ground)}, CostStage(*terrain), mover(std::move(its_mover)) {
  if (mover.wall_cost > 0) padded.emplace(*terrain);
  if (mover.unit_size > 1) blended.emplace(*terrain);
  if (mover.slope_cost > 0 || mover.max_slope) sloped.emplace(*terrain);
  if (mover.max_slope) own_connections.emplace();
  if (mover.surface_costs.empty() && !mover.default_cost) return;
  priced.emplace(*terrain);
  own_connections.emplace();
  std::vector table(UINT8_MAX + 1, kernels::kTerrainCost);
  for (int surface = 0; surface <= UINT8_MAX; ++surface) {
    if (const std::optional<Cost> cost = cost_of(mover, static_cast<Surface>(surface))) table[surface] = *cost;
  }
  surface_table.assign(table);
}

void detail::CostState::refresh(const kernels::Blend& terms) {
  kernels::Backend& backend = terrain->backend();
  kernels::View<const Cost> ground = terrain->costs.view();
  const Changes* ground_changes = &terrain->changes;
  const auto go_on_from = [&](const CostStage& stage) {
    ground = stage.costs.view();
    ground_changes = &stage.changes;
  };

  if (priced) {
    follow(*terrain, {ground_changes, &terrain->surface_changes}, 0, 0, *priced, [&](kernels::SquareSet extent) {
      const kernels::RunSet runs = runs_of(*terrain, extent);
      const Surface* surfaces = terrain->surfaces ? terrain->surfaces->view().data : nullptr;
      backend.for_each(runs.count(),
                       kernels::PriceSurfaces{runs, ground.data, surfaces, surface_table.data(), priced->costs.view()});
    });
    go_on_from(*priced);
  }
  if (sloped) {
    follow(*terrain, {ground_changes, &terrain->elevation.changes}, 1, 1, *sloped, [&](kernels::SquareSet extent) {
      const kernels::RunSet runs = runs_of(*terrain, extent);
      backend.for_each(runs.count(),
                       kernels::PriceSlopes{runs, ground.data, terrain->elevation.data(),
                                            static_cast<std::uint32_t>(in_256ths(mover.slope_cost)),
                                            mover.max_slope.value_or(kMaxElevation), sloped->costs.view()});
    });
    go_on_from(*sloped);
  }
  if (padded) {
    follow(*terrain, {ground_changes}, mover.wall_range, mover.wall_range, *padded, [&](kernels::SquareSet extent) {
      const kernels::RunSet runs = runs_of(*terrain, extent);
      backend.for_each(runs.count(), kernels::PriceNearWalls{runs, ground.data, mover.wall_cost, mover.wall_range,
                                                             padded->costs.view()});
    });
    go_on_from(*padded);
  }

  CostStage& sum = blended ? *blended : *this;
  std::array<const Changes*, kMaxTerms + 1> inputs{ground_changes};
  std::ranges::transform(layers, inputs.begin() + 1, [](const auto& layer) { return &layer->changes; });
  last_blend.renew(*terrain, terms, std::span(inputs).first(layers.size() + 1), sum.changes,
                   [&](kernels::SquareSet extent) { backend.blend_costs(terms, ground, sum.costs.view(), extent); });
  if (!blended) return;
  follow(*terrain, {&blended->changes}, mover.unit_size - 1, 0, *this, [&](kernels::SquareSet extent) {
    backend.widen_costs(blended->costs.view(), mover.unit_size, costs.view(), extent);
  });
}

void detail::CostState::before_link_change(const Link& link) {
  if (!may_take(mover, link)) return;
  connections().forget_links();
  ++terrain->version;
  for (const Cell end : {link.from, link.to}) changes.mark_window({end, end}, terrain->version);
}

std::shared_ptr<const detail::SnapshotState> detail::CostState::snapshot() {
  if (last_snapshot && last_snapshot->version == version()) return last_snapshot;
  last_snapshot.reset();  // If nobody else holds it, it goes back to the pool and is used again.

  const auto copy = idle_snapshots->take(terrain->device, costs.size());
  const kernels::SquareSet changed = terrain->changed_since(copy->version, changes);
  copy->costs.download(costs, changed);
  copy->setting.unit_size = mover.unit_size;
  copy->setting.diagonals = diagonals();
  copy->setting.links = table_of(links());
  copy->setting.region_cache = connections().regions;
  copy->setting.wall_versions = terrain->wall_versions;
  copy->setting.origin = idle_snapshots->id();
  copy->note_written(changed, version());
  return last_snapshot = copy;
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

detail::CostState& detail::costs_on(const TerrainState& terrain, const CostMap& costs, const char* what) {
  CostState& state = *Access::state(costs);
  if (state.terrain.get() != &terrain) throw Error(fmt::format("{} is on another terrain", what));
  return state;
}

CostMap::CostMap(const Terrain& terrain, const Mover& mover) {
  detail::check_mover(mover);
  const detail::Turn turn = Access::state(terrain)->take_turn();
  state_ = std::make_shared<detail::CostState>(Access::state(terrain), mover);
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
  return Access::make<CostSnapshot>(state_->snapshot());
}

}  // namespace wf
