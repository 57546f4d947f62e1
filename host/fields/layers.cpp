#include "warfield/layers.hpp"

#include <fmt/core.h>

#include <cmath>

#include "host/fields/state.hpp"
#include "warfield/error.hpp"

namespace wf {

using detail::Access;

static_assert(kMaxTerms == kernels::kMaxBlendTerms);

kernels::Blend detail::make_blend(std::span<const Term> terms, const TerrainState& terrain) {
  if (terms.size() > kMaxTerms) {
    throw Error(fmt::format("the blend has {} terms, but the limit is {}", terms.size(), kMaxTerms));
  }
  kernels::Blend blend;
  for (const Term& term : terms) {
    const LayerState& layer = *Access::state(term.layer.get());
    if (layer.terrain.get() != &terrain) {
      throw Error(fmt::format("term {} of the blend is a layer of another terrain", blend.count));
    }
    if (!(std::abs(term.weight) <= kMaxWeight)) {
      throw Error(fmt::format("term {} of the blend has the weight {}, but a weight must be -{} to {}", blend.count,
                              term.weight, kMaxWeight, kMaxWeight));
    }
    if (term.cap < 0) {
      throw Error(
          fmt::format("term {} of the blend has the cap {}, but a cap cannot be negative", blend.count, term.cap));
    }
    // The greatest cap is no cap, so it lets the least influence through as well.
    const Influence low = term.cap == INT32_MAX ? INT32_MIN : -term.cap;
    blend.terms[blend.count++] = {layer.values.view().data, in_256ths(term.weight), low, term.cap};
  }
  return blend;
}

Layer::Layer(const Terrain& terrain)
    : state_(std::make_shared<detail::LayerState>(detail::LayerState{Access::state(terrain)})) {}

Size Layer::size() const { return state_->values.size(); }
Grid<Influence> Layer::read() const { return state_->values.read(); }
void Layer::read(Grid<Influence>& out) const { state_->values.read(out); }
DeviceGrid<Influence> Layer::on_device() const { return detail::on_device(state_->values); }

void PotentialField::blend(std::span<const Term> terms) {
  const detail::LayerState& state = *Access::state<Layer>(*this);
  state.terrain->backend().blend_potential(make_blend(terms, *state.terrain), state.values.view());
}

}  // namespace wf
