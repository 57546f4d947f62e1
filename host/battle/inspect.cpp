// Looking into a battle: parts of it for a renderer, and why a unit does what it does.
#include <algorithm>

#include "host/battle/cells.hpp"
#include "host/battle/state.hpp"
#include "kernels/tasks.hpp"

namespace wf {
namespace {

using detail::BattleState;

template <class T, class RuleFor>
void look(const BattleState& state, std::span<T> out, const RuleFor& rule_for) {
  detail::Access::state(state.terrain)->ask(out, rule_for);
}

AnimatedUnit figure_of(const BattleState& state, const kernels::UnitState& soldier) {
  const UnitKind& kind = state.setting.kinds[soldier.kind];
  AnimatedUnit figure{.unit = state.unit_of(soldier),
                      .from = soldier.cell() - step_of(soldier.last_step),
                      .aim = soldier.aim(),
                      .ticks_since_blow = kind.reload_ticks - soldier.reload};
  const Grid<Cost>& map = state.setting.map;
  if (figure.from != soldier.cell() && map.size().contains(figure.from)) {
    const int length = kernels::walk_length(step_of(soldier.last_step));
    figure.ticks_left = static_cast<float>(soldier.step_time_left) / kernels::kTimeUnitsPerTick;
    const auto cost = static_cast<float>((map[figure.from] + map[soldier.cell()]) * length) / kCellDistance;
    figure.step_ticks = cost * static_cast<float>(kind.move_ticks);
  }
  return figure;
}

}  // namespace

Grid<std::int32_t> Battle::sample(Sample what, int faction, SampleGrid grid) const {
  Grid<std::int32_t> values(checked_sample_grid(grid, state().terrain.size()).blocks());
  const std::int32_t weight =
      detail::in_256ths(state().setting.factions[state().checked_faction(faction)].weights.threat);
  const Distance* distances = nullptr;
  if (what != Sample::territory) state().guidance.refresh_influence();
  if (what >= Sample::distance) {
    state().guidance.refresh_fields();
    distances = state().guidance.field_of(faction);
  }
  look(state(), values.values(), [&](std::int32_t* out) {
    return kernels::TakeSamples{state().view(), what, faction, weight, distances, grid, out};
  });
  return values;
}

Grid<BlockOccupancy> Battle::occupancy(SampleGrid grid) const {
  Grid<BlockOccupancy> blocks(checked_sample_grid(grid, state().terrain.size()).blocks());
  look(state(), blocks.values(), [&](BlockOccupancy* out) {
    return kernels::CountOccupancy{state().view().occupancy, grid, out};
  });
  return blocks;
}

std::vector<AnimatedUnit> Battle::animated_units(Area area) const {
  std::vector<kernels::UnitState> soldiers;
  if (checked_area(area, state().terrain.size()).size.cells() < state().roster.slots()) {
    soldiers.resize(area.size.cells());
    look(state(), std::span(soldiers), [&](kernels::UnitState* out) {
      return kernels::CopyOccupants{state().view(), area, out};
    });
  } else {
    soldiers = state().roster.read();
  }
  std::vector<AnimatedUnit> figures;
  for (const kernels::UnitState& soldier : soldiers) {
    if (soldier.alive() && area.contains(soldier.cell())) figures.push_back(figure_of(state(), soldier));
  }
  std::ranges::sort(figures, {}, [](const AnimatedUnit& figure) { return figure.unit.id; });
  return figures;
}

Grid<CellPotential> Battle::potential(UnitId id, std::optional<SampleGrid> grid) const {
  using Entry = kernels::ComputePotential::Entry;
  constexpr std::size_t kBlocksAtOnce = 1 << 18;
  const SampleGrid seen =
      checked_sample_grid(grid.value_or(SampleGrid{{{}, state().terrain.size()}}), state().terrain.size());
  const kernels::UnitState self = state().living_unit(id);
  state().guidance.refresh_influence();

  Grid<CellPotential> potential(seen.blocks());
  std::vector<Entry> entries;
  for (std::uint32_t done = 0; done < potential.values().size();) {
    entries.resize(std::min(kBlocksAtOnce, potential.values().size() - done));
    look(state(), std::span(entries), [&](Entry* out) {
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
  const kernels::UnitState self = state().living_unit(id);
  state().guidance.refresh_fields();
  Intention intention;
  state().order_steps.resize(0);
  if (self.order_kind == kernels::kUnitOrder) {
    const detail::UnitOrder unit_order = preview_unit_order(state(), id);
    intention.path.assign(unit_order.plan.rbegin(), unit_order.plan.rend());
    const kernels::OrderStep step = next_step(state(), unit_order, self);
    state().order_steps.assign({&step, 1});
  }

  const kernels::BattleView battle = state().view();
  kernels::Decision decision;
  look(state(), std::span(&decision, 1), [&](kernels::Decision* out) {
    return kernels::PreviewDecision{battle, self, out};
  });
  if (decision.victim != kernels::kNoSlot) {
    intention.target = detail::fetch(state().backend(), battle.units + decision.victim).id;
  }
  if (decision.intent.steps()) intention.step = self.cell() + step_of(decision.intent.step);
  if (decision.goal != Cell{}) intention.goal = self.cell() + decision.goal;
  intention.flees = decision.intent.has(kernels::Intent::flees);
  return intention;
}

}  // namespace wf
