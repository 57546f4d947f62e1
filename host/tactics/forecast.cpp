// Each observation records the mass of every block. Touching blocks that recently held any mass form a body, whose
// trail links its old position to its current one. Centres of mass suit a long column, whose middle looks the same from
// one tick to the next however fast it marches.
#include <algorithm>
#include <boost/multiprecision/cpp_int.hpp>
#include <deque>
#include <map>

#include "host/fields/layer_state.hpp"
#include "kernels/tasks/fields.hpp"
#include "warfield/tactics.hpp"

namespace wf {
namespace {

using kernels::kDriftBlock;
using Weight = kernels::WeighBlocks::Weight;
using Wide = boost::multiprecision::int128_t;

constexpr int kMaxTicks = 1'000'000;

struct Observation {
  std::int64_t tick;
  std::vector<std::pair<Cell, Weight>> blocks;  ///< Those with any weight.
};

struct Centre {
  Wide mass = 0;
  Wide x = 0;
  Wide y = 0;

  void add(Cell block, const Weight& weight) {
    mass += weight.mass;
    x += weight.x + Wide{weight.mass} * block.x * kDriftBlock;
    y += weight.y + Wide{weight.mass} * block.y * kDriftBlock;
  }
};

/// How far a body will go, to the nearest cell.
Cell drift_of(const Centre& then, const Centre& now, Wide ticks_apart, int ticks_ahead) {
  if (then.mass == 0 || ticks_apart == 0) return {};
  constexpr int kParts = 1024;  // Of a cell.
  const auto along = [&](Wide Centre::*axis) {
    const Wide parts = (now.*axis * kParts / now.mass - then.*axis * kParts / then.mass) * ticks_ahead / ticks_apart;
    return static_cast<int>(
        std::clamp<Wide>((parts + (parts < 0 ? -kParts : kParts) / 2) / kParts, -kMaxSide, kMaxSide));
  };
  return {along(&Centre::x), along(&Centre::y)};
}

}  // namespace

struct detail::ForecastState {
  int memory_ticks;
  PotentialField last;
  Size blocks{kernels::divide_up(last.size().width, kDriftBlock), kernels::divide_up(last.size().height, kDriftBlock)};
  std::deque<Observation> observations{};
  std::vector<Weight> weights{};
  Buffer<kernels::Drift::Block> drifts{Access::state<Layer>(last)->terrain->backend()};
};

Forecast::Forecast(const Terrain& terrain, int memory_ticks) : Layer(terrain) {
  detail::check_range("memory_ticks", memory_ticks, 1, kMaxTicks);
  track_ = std::make_shared<detail::ForecastState>(detail::ForecastState{memory_ticks, PotentialField(terrain)});
}

void Forecast::observe(const Layer& layer, std::int64_t tick) {
  detail::TerrainState& terrain = *detail::Access::state<Layer>(*this)->terrain;
  const detail::Turn turn = terrain.take_turn();
  const kernels::View<const Influence> values = layer_on(terrain, layer, "the layer").values.view();
  track_->last.blend({{layer}});
  track_->weights.resize(track_->blocks.cells());
  terrain.device->compute(std::span(track_->weights), [&](Weight* out) {
    return kernels::WeighBlocks{values, track_->blocks, out};
  });

  std::deque<Observation>& observations = track_->observations;
  if (!observations.empty() && observations.back().tick > tick) observations.clear();
  if (!observations.empty() && observations.back().tick == tick) observations.pop_back();
  Observation& newest = observations.emplace_back(Observation{tick, {}});
  for (std::uint32_t index = 0; index < track_->weights.size(); ++index) {
    if (track_->weights[index].mass > 0)
      newest.blocks.emplace_back(kernels::cell_at(track_->blocks, index), track_->weights[index]);
  }
  while (observations.size() > 2 && Wide{tick} - observations[1].tick >= track_->memory_ticks) observations.pop_front();
}

void Forecast::predict(int ticks) {
  detail::check_range("ticks", ticks, 0, kMaxTicks);
  detail::LayerState& state = *detail::Access::state<Layer>(*this);
  const detail::Turn turn = state.terrain->take_turn();
  state.rewritten();
  state.values.fill_bytes(0);
  state.over_walls = detail::Access::state<Layer>(track_->last)->over_walls;
  const std::deque<Observation>& observations = track_->observations;
  if (observations.empty()) return;

  Grid<Cost> trail(track_->blocks, kWall);
  for (const Observation& observation : observations) {
    for (const auto& [block, weight] : observation.blocks) trail[block] = kOpenGround;
  }
  const detail::Regions bodies(trail);
  std::map<std::uint32_t, std::pair<Centre, Centre>> centres;
  for (const auto& [block, weight] : observations.front().blocks)
    centres[bodies.region_of(block)].first.add(block, weight);
  for (const auto& [block, weight] : observations.back().blocks)
    centres[bodies.region_of(block)].second.add(block, weight);

  std::vector<kernels::Drift::Block> drifts;
  for (const auto& [block, weight] : observations.back().blocks) {
    const auto& [then, now] = centres[bodies.region_of(block)];
    drifts.push_back({{block.x * kDriftBlock, block.y * kDriftBlock},
                      drift_of(then, now, Wide{observations.back().tick} - observations.front().tick, ticks)});
  }
  track_->drifts.assign(drifts);
  state.terrain->backend().for_each(
      drifts.size() * kernels::Drift::kCells,
      kernels::Drift{detail::Access::state<Layer>(track_->last)->values.view(), state.terrain->costs.view(),
                     track_->drifts.data(), state.values.view(), state.over_walls});
}

}  // namespace wf
