// Compares layers with their own past: influence snapshots, and a fading memory.
#include <fmt/core.h>

#include "host/fields/layer_state.hpp"
#include "kernels/tasks/fields.hpp"
#include "warfield/error.hpp"
#include "warfield/tactics.hpp"

namespace wf {

using detail::Access;

InfluenceSnapshot::InfluenceSnapshot(Layers factions) {
  detail::check_range("the number of factions", std::ssize(factions), 1, kMaxFactions);
  const auto terrain = Access::make<Terrain>(Access::state(factions.front().get())->terrain);
  const detail::Turn turn = Access::state(terrain)->take_turn();
  for (const Layer& layer : factions) {
    layer_on(*Access::state(terrain), layer, "a faction's layer");
    layers_.emplace_back(terrain).blend({{layer}});
  }
}

const Layer& InfluenceSnapshot::influence(int faction) const {
  detail::check_range("the faction", faction, 0, std::ssize(layers_) - 1);
  return layers_[faction];
}

std::vector<InfluenceSnapshot::Shift> InfluenceSnapshot::since(const InfluenceSnapshot& earlier) const {
  if (earlier.layers_.size() != layers_.size()) {
    throw Error(fmt::format("the earlier snapshot has {} factions, but this one has {}", earlier.layers_.size(),
                            layers_.size()));
  }
  const detail::TerrainState& terrain = *Access::state(influence(0))->terrain;
  const detail::Turn turn = terrain.take_turn();
  const auto sides_of = [&](const InfluenceSnapshot& moment) {
    kernels::FactionLayers sides;
    for (const Layer& layer : moment.layers_)
      sides.layers[sides.count++] = layer_on(terrain, layer, "the earlier snapshot").values.view().data;
    return sides;
  };
  const kernels::FactionLayers now = sides_of(*this);
  const kernels::FactionLayers before = sides_of(earlier);
  std::vector<Shift> shifts(layers_.size());
  for (int side = 0; side < now.count; ++side) {
    const auto count = [&](const kernels::FactionLayers& in, const kernels::FactionLayers& but_not) {
      const kernels::CountLead rule{{}, terrain.costs.view(), in, but_not, side};
      return reduce(terrain.backend(), kernels::RowRuns::grid(terrain.costs.size()).cells(), rule).sum;
    };
    shifts[side] = {count(now, before), count(before, now), count(now, {})};
  }
  return shifts;
}

void InfluenceMemory::remember(const Layer& now, double keep) {
  detail::LayerState& state = *Access::state<Layer>(*this);
  const detail::Turn turn = state.terrain->take_turn();
  if (!(keep >= 0 && keep <= 1)) throw Error(fmt::format("keep is {}, but must be 0 to 1", keep));
  const detail::LayerState& seen = layer_on(*state.terrain, now, "the layer");
  state.over_walls = state.over_walls || seen.over_walls;
  const kernels::FadeMemory rule{seen.values.view().data, detail::in_256ths(keep), state.terrain->costs.view(),
                                 state.values.view().data, state.over_walls};
  state.rewritten();
  state.terrain->backend().for_each(kernels::RowRuns::grid(size()).cells(), rule);
}

}  // namespace wf
