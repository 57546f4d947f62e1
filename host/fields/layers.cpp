#include "warfield/layers.hpp"

#include <fmt/core.h>

#include <algorithm>
#include <cmath>

#include "host/fields/layer_state.hpp"
#include "kernels/tasks/fields.hpp"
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

detail::LayerState& detail::layer_on(const TerrainState& terrain, const Layer& layer, const char* what) {
  LayerState& state = *Access::state(layer);
  if (state.terrain.get() != &terrain) throw Error(fmt::format("{} is on another terrain", what));
  return state;
}

detail::LayerState& detail::layer_like(const TerrainState& terrain, const Layer& layer, const char* what) {
  LayerState& state = *Access::state(layer);
  if (state.terrain->device != terrain.device) {
    throw Error(
        fmt::format("{} is on another device: make one terrain with the other's device, since two that "
                    "were opened separately differ, even on the CPU",
                    what));
  }
  check_same_size(what, state.values.size(), terrain.costs.size());
  return state;
}

kernels::View<const Influence> detail::LayerState::on_host() {
  const auto view =
      mirror.update(values, terrain->device->host(), [&] { return terrain->changed_since(mirrored, changes); });
  mirrored = changes.latest();
  return view;
}

namespace {

void gather_into(detail::TerrainState& terrain, const kernels::Blend& blend, std::span<const Cell> cells,
                 std::span<Influence> values) {
  for (const Cell cell : cells) checked_cell(cell, terrain.costs.size(), "the cell");
  const Cell* staged = terrain.device->scratch.cells(cells).data();
  terrain.device->compute(values, [&](Influence* out) {
    return kernels::Gather{blend, terrain.costs.view().pitch, staged, out};
  });
}

}  // namespace

std::vector<Influence> detail::gather(TerrainState& terrain, const kernels::Blend& blend, std::span<const Cell> cells) {
  check_count(cells.size(), "cells");
  std::vector<Influence> values(cells.size());
  gather_into(terrain, blend, cells, values);
  return values;
}

Layer::Layer(const Terrain& terrain) {
  const detail::Turn turn = Access::state(terrain)->take_turn();
  state_ = std::make_shared<detail::LayerState>(detail::LayerState{Access::state(terrain)});
}

Size Layer::size() const { return state_->values.size(); }
Grid<Influence> Layer::read() const {
  const detail::Turn turn = state_->terrain->take_turn();
  return state_->values.read();
}
void Layer::read(Grid<Influence>& out) const {
  const detail::Turn turn = state_->terrain->take_turn();
  state_->values.read(out);
}
void Layer::read(std::span<Influence> out) const {
  const detail::Turn turn = state_->terrain->take_turn();
  detail::read_into(state_->values, out);
}
DeviceGrid<Influence> Layer::on_device() const { return detail::on_device(state_->values); }

std::vector<Influence> Layer::at(std::span<const Cell> cells) const {
  const detail::Turn turn = state_->terrain->take_turn();
  detail::TerrainState& terrain = *state_->terrain;
  return gather(terrain, make_blend(std::array{Term{*this}}, terrain), cells);
}

void Layer::at(std::span<const Cell> cells, std::span<Influence> out) const {
  detail::check_count(cells.size(), "cells");
  if (cells.size() != out.size())
    throw Error(fmt::format("there are {} cells, but room for {} values", cells.size(), out.size()));
  const detail::Turn turn = state_->terrain->take_turn();
  detail::TerrainState& terrain = *state_->terrain;
  gather_into(terrain, make_blend(std::array{Term{*this}}, terrain), cells, out);
}

Grid<Influence> Layer::sample(SampleGrid grid) const {
  const detail::Turn turn = state_->terrain->take_turn();
  Grid<Influence> values(checked_sample_grid(grid, size()).blocks());
  state_->terrain->device->compute(values.values(), [&](Influence* out) {
    return kernels::SampleLayer{state_->values.view(), grid, out};
  });
  return values;
}

void PotentialField::blend(std::span<const Term> terms) {
  detail::LayerState& state = *Access::state<Layer>(*this);
  const detail::Turn turn = state.terrain->take_turn();
  detail::TerrainState& terrain = *state.terrain;
  const kernels::Blend blend = make_blend(terms, terrain);
  std::array<const detail::Changes*, kMaxTerms> inputs{};
  std::ranges::transform(terms, inputs.begin(),
                         [](const Term& term) { return &Access::state(term.layer.get())->changes; });
  state.over_walls =
      std::ranges::any_of(terms, [](const Term& term) { return Access::state(term.layer.get())->over_walls; });
  state.last_blend.renew(
      terrain, blend, std::span(inputs).first(terms.size()), state.changes,
      [&](kernels::SquareSet extent) { terrain.backend().blend_potential(blend, state.values.view(), extent); });
}

namespace {

void write_values(detail::LayerState& state, DeviceGrid<Influence> values, Cell corner, kernels::Transfer transfer) {
  const detail::Turn turn = state.terrain->take_turn();
  const Area area = checked_area({corner, values.size}, state.values.size());
  if (values.data == nullptr) throw Error("the values are a null pointer");
  detail::check_range("the values' pitch", values.pitch, values.size.width, INT32_MAX);
  state.over_walls = true;
  state.last_blend.seen = 0;
  state.changes.mark_window(kernels::Window::of(area), ++state.terrain->version);
  const kernels::View<Influence> out = state.values.view();
  state.terrain->backend().copy({transfer, &out[corner], values.data, area.size.width * sizeof(Influence),
                                 static_cast<std::size_t>(area.size.height), kernels::row_bytes(out, 1),
                                 values.pitch * sizeof(Influence)});
}

}  // namespace

void PotentialField::write(const Grid<Influence>& values, Cell corner) {
  write_values(*Access::state<Layer>(*this), {values.values().data(), values.size(), values.width()}, corner,
               kernels::Transfer::to_device);
}

void PotentialField::write(DeviceGrid<Influence> values, Cell corner) {
  if (values.data == on_device().data) throw Error("a layer cannot be written from itself");
  write_values(*Access::state<Layer>(*this), values, corner, kernels::Transfer::on_device);
}

void PotentialField::front(const Layer& own, const Layer& enemy) {
  detail::LayerState& state = *Access::state<Layer>(*this);
  const detail::Turn turn = state.terrain->take_turn();
  if (&own == this || &enemy == this) throw Error("a front cannot be traced into one of its own two layers");
  const kernels::TraceFront rule{layer_on(*state.terrain, own, "the own layer").values.view().data,
                                 layer_on(*state.terrain, enemy, "the enemy's layer").values.view().data,
                                 state.values.view()};
  state.over_walls = Access::state(own)->over_walls || Access::state(enemy)->over_walls;
  state.rewritten();
  state.terrain->backend().for_each(size().cells(), rule);
}

}  // namespace wf
