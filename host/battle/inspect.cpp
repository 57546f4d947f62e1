// Looking into a battle: parts of it for a renderer, and why a unit does what it does.
#include <algorithm>

#include "host/battle/scenario/check.hpp"
#include "host/battle/state.hpp"
#include "host/fields/layer_state.hpp"
#include "kernels/tasks/battle.hpp"

namespace wf {
namespace {

using kernels::UnitState;

AnimatedUnit animate(const detail::BattleState& state, const UnitState& unit, const Unit& shown) {
  const UnitKind& kind = state.scenario().kinds[unit.kind];
  AnimatedUnit animated{.unit = shown,
                        .from = unit.cell() - step_of(unit.last_step),
                        .aim = unit.aim(),
                        .ticks_since_blow = kind.reload_ticks - unit.reload};
  const Grid<Cost>& map = state.battlefield.map(state.battlefield.mover_of(unit.kind));
  if (animated.from != unit.cell() && map.size().contains(animated.from)) {
    const int length = kernels::walk_length(step_of(unit.last_step));
    animated.ticks_left = static_cast<float>(unit.step_time_left) / kernels::kTimeUnitsPerTick;
    const auto cost = static_cast<float>((map[animated.from] + map[unit.cell()]) * length) / kCellDistance;
    animated.step_ticks = cost * static_cast<float>(kind.move_ticks);
  }
  return animated;
}

}  // namespace

Grid<std::int32_t> Battle::sample(Sample what, int faction, SampleGrid grid) const {
  const detail::Turn turn = state_->device().take_turn();
  Grid<std::int32_t> values(checked_sample_grid(grid, scenario().map.size()).blocks());
  const std::int32_t weight =
      detail::in_256ths(scenario().factions[detail::checked_faction(faction, scenario())].weights.threat);
  if (what != Sample::territory && what != Sample::visibility) state().fields.update_influence();
  const bool of_field = what == Sample::distance || what == Sample::direction;
  const Distance* distances = of_field ? state().fields.distances_of(faction) : nullptr;
  state().device().compute(values.values(), [&](std::int32_t* out) {
    return kernels::TakeSamples{state().view(), what, faction, weight, distances, grid, out};
  });
  return values;
}

void Battle::spread_sight(int faction, int reach, InfluenceMap& seen) const {
  const detail::Turn turn = state_->device().take_turn();
  const std::span<const UnitState> units = state().units.states(detail::checked_faction(faction, scenario()));
  detail::check_range("reach", reach, 0, kMaxReach);
  detail::LayerState& layer = layer_like(*detail::Access::state(state().battlefield.terrain()), seen, "the layer");
  kernels::Backend& backend = state().device().backend();
  const kernels::Buffer<Source> viewers(backend, units.size());
  backend.for_each(units.size(), kernels::ListViewers{units.data(), reach, viewers.data()});
  kernels::SourceSummary summary = kernels::SourceSummary::of({{}, 1, reach, reach, Spread::sight});
  summary.total_strength = units.size();
  layer.spread(viewers.span(), summary);
}

Grid<BlockOccupancy> Battle::occupancy(SampleGrid grid) const {
  const detail::Turn turn = state_->device().take_turn();
  Grid<BlockOccupancy> blocks(checked_sample_grid(grid, scenario().map.size()).blocks());
  state().device().compute(blocks.values(), [&](BlockOccupancy* out) {
    return kernels::CountOccupancy{state().view(), grid, out};
  });
  return blocks;
}

std::vector<AnimatedUnit> Battle::animated_units(Area area) const {
  const detail::Turn turn = state_->device().take_turn();
  // Look at the cells of the area or at all units, whichever are fewer.
  std::vector<UnitState> units;
  if (checked_area(area, scenario().map.size()).size.cells() < state().units.slots()) {
    units.resize(area.size.cells());
    state().device().compute(std::span(units), [&](UnitState* out) {
      return kernels::CopyOccupants{state().view(), area, out};
    });
    std::erase_if(units, [](const UnitState& unit) { return !unit.alive(); });
    std::ranges::sort(units, {}, &UnitState::id);
  } else {
    units = state().units.read_living();
  }
  std::erase_if(units, [area](const UnitState& unit) { return !area.contains(unit.cell()); });
  const std::vector<Unit> shown = state().public_units(units);
  std::vector<AnimatedUnit> animated;
  animated.reserve(units.size());
  for (std::size_t i = 0; i < units.size(); ++i) animated.push_back(animate(state(), units[i], shown[i]));
  return animated;
}

Grid<CellPotential> Battle::potential(UnitId id, std::optional<SampleGrid> grid) const {
  const detail::Turn turn = state_->device().take_turn();
  using Entry = kernels::ComputePotential::Entry;
  constexpr std::size_t kBlocksAtOnce = 1 << 18;
  const Size map = scenario().map.size();
  const SampleGrid seen = checked_sample_grid(grid.value_or(SampleGrid{{{}, map}}), map);
  const UnitState self = state().units.living(id);
  state().fields.update_influence();

  Grid<CellPotential> potential(seen.blocks());
  std::vector<Entry> entries;
  for (std::uint32_t done = 0; done < potential.values().size();) {
    entries.resize(std::min(kBlocksAtOnce, potential.values().size() - done));
    state().device().compute(std::span(entries), [&](Entry* out) {
      return kernels::ComputePotential{state().view(), self, seen, done, out};
    });
    const auto value = [](std::int32_t term) { return static_cast<float>(term) / (1 << kernels::kWeightBits); };
    for (const auto& [terms, reachable] : entries) {
      potential.values()[done++] = {value(terms.support), value(terms.friends), value(terms.enemies),
                                    value(terms.ground),  value(terms.near),    reachable};
    }
  }
  return potential;
}

Intention Battle::intention(UnitId id) const {
  const detail::Turn turn = state_->device().take_turn();
  const UnitState self = state().units.living(id);
  state().fields.update_influence();
  state().fields.update_flow_fields();
  detail::UnitOrders::Preview order{{}, {id}};
  if (self.order_kind == kernels::kUnitOrder) order = state().unit_orders.preview(self, state().units);

  const kernels::BattleView battle = state().view();
  kernels::Decision decision;
  state().device().compute(std::span(&decision, 1), [&](kernels::Decision* out) {
    return kernels::PreviewDecision{battle, self, order.step, out};
  });
  Intention intention{.flees = decision.intent.has(kernels::Intent::flees), .path = std::move(order.path)};
  if (decision.victim != kernels::kNoSlot) {
    intention.target = detail::fetch(state().device().backend(), battle.units + decision.victim).id;
  }
  if (decision.intent.steps()) intention.step = self.cell() + step_of(decision.intent.step);
  if (decision.intent.has(kernels::Intent::trades)) intention.step.reset();
  if (decision.intent.has(kernels::Intent::crosses)) intention.step = kernels::unpack_cell(decision.intent.target);
  if (decision.goal != Cell{}) intention.goal = self.cell() + decision.goal;
  return intention;
}

}  // namespace wf
