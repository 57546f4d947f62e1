#include "warfield/fog.hpp"

#include <fmt/core.h>

#include <algorithm>

#include "host/fields/layer_state.hpp"
#include "kernels/tasks/fields.hpp"
#include "warfield/error.hpp"

namespace wf {
namespace {

static_assert(kNeverSeen == kernels::AgeFog::kNever);

void age_fog(detail::LayerState& fog, const Influence* seen, int ticks) {
  fog.rewritten();
  fog.terrain->backend().for_each(kernels::RowRuns::grid(fog.values.size()).cells(),
                                  kernels::AgeFog{seen, ticks, fog.values.view()});
}

}  // namespace

FogOfWar::FogOfWar(const Terrain& terrain) : Layer(terrain) {
  detail::LayerState& state = *detail::Access::state<Layer>(*this);
  const detail::Turn turn = state.terrain->take_turn();
  state.over_walls = true;
  age_fog(state, nullptr, 1);
}

void FogOfWar::update(const Layer& seen, int ticks) {
  detail::LayerState& state = *detail::Access::state<Layer>(*this);
  const detail::Turn turn = state.terrain->take_turn();
  if (&seen == this) throw Error("a fog of war cannot be updated from itself");
  detail::check_range("ticks", ticks, 1, kNeverSeen - 1);
  age_fog(state, layer_like(*state.terrain, seen, "the layer of what is seen").values.view().data, ticks);
}

void FogOfWar::restore(const Grid<Influence>& ages) {
  detail::LayerState& state = *detail::Access::state<Layer>(*this);
  const detail::Turn turn = state.terrain->take_turn();
  detail::check_same_size("the grid of ages", ages.size(), size());
  const std::span<const Influence> values = ages.values();
  if (const auto bad = std::ranges::find_if(values, [](Influence age) { return age < 0; }); bad != values.end()) {
    const Cell at = kernels::cell_at(size(), static_cast<std::uint32_t>(bad - values.begin()));
    throw Error(fmt::format("cell ({}, {}): the age is {}, but cannot be below 0", at.x, at.y, *bad));
  }
  state.rewritten();
  state.values.assign(ages);
}

}  // namespace wf
