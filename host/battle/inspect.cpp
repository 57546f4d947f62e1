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

Figure figure_of(const BattleState& state, const kernels::Soldier& soldier) {
  const UnitKind& kind = state.setting.kinds[soldier.kind];
  Figure figure{.unit = state.unit_of(soldier),
                .from = soldier.cell() - step_of(soldier.last_step),
                .aim = soldier.aim(),
                .ticks_since_blow = kind.reload_ticks - soldier.reload};
  const Grid<Cost>& map = state.setting.map;
  if (figure.from != soldier.cell() && map.size().contains(figure.from)) {
    const int length = kernels::walk_length(step_of(soldier.last_step));
    figure.ticks_left = static_cast<float>(soldier.march) / kernels::kMarchPerTick;
    const auto cost = static_cast<float>((map[figure.from] + map[soldier.cell()]) * length) / kCellDistance;
    figure.step_ticks = cost * static_cast<float>(kind.move_ticks);
  }
  return figure;
}

}  // namespace

Grid<std::int32_t> Battle::sample(Sample what, int faction, Lens lens) const {
  Grid<std::int32_t> values(checked_lens(lens, state().terrain.size()).blocks());
  const std::int32_t weight =
      detail::in_256ths(state().setting.factions[state().checked_faction(faction)].weights.threat);
  const Distance* distances = nullptr;
  if (what != Sample::territory) state().guidance.refresh_influence();
  if (what >= Sample::distance) {
    state().guidance.refresh_fields();
    distances = state().guidance.course_of(faction);
  }
  look(state(), values.values(), [&](std::int32_t* out) {
    return kernels::TakeSamples{state().board(), what, faction, weight, distances, lens, out};
  });
  return values;
}

Grid<Crowd> Battle::crowds(Lens lens) const {
  Grid<Crowd> crowds(checked_lens(lens, state().terrain.size()).blocks());
  look(state(), crowds.values(), [&](Crowd* out) { return kernels::CountCrowds{state().board().presence, lens, out}; });
  return crowds;
}

std::vector<Figure> Battle::figures(Area area) const {
  std::vector<kernels::Soldier> soldiers;
  if (checked_area(area, state().terrain.size()).size.cells() < state().roster.slots()) {
    soldiers.resize(area.size.cells());
    look(state(), std::span(soldiers), [&](kernels::Soldier* out) {
      return kernels::CopyOccupants{state().board(), area, out};
    });
  } else {
    soldiers = state().roster.read();
  }
  std::vector<Figure> figures;
  for (const kernels::Soldier& soldier : soldiers) {
    if (soldier.alive() && area.contains(soldier.cell())) figures.push_back(figure_of(state(), soldier));
  }
  std::ranges::sort(figures, {}, [](const Figure& figure) { return figure.unit.id; });
  return figures;
}

Grid<CellPotential> Battle::potential(UnitId id, std::optional<Lens> lens) const {
  using Entry = kernels::Explain::Entry;
  constexpr std::size_t kBlocksAtOnce = 1 << 18;
  const Lens seen = checked_lens(lens.value_or(Lens{{{}, state().terrain.size()}}), state().terrain.size());
  const kernels::Soldier self = state().living_unit(id);
  state().guidance.refresh_influence();

  Grid<CellPotential> potential(seen.blocks());
  std::vector<Entry> entries;
  for (std::uint32_t done = 0; done < potential.values().size();) {
    entries.resize(std::min(kBlocksAtOnce, potential.values().size() - done));
    look(state(), std::span(entries), [&](Entry* out) {
      return kernels::Explain{state().board(), self, seen, done, out};
    });
    const auto value = [](std::int32_t term) { return static_cast<float>(term) / (1 << kernels::kWeightBits); };
    for (const auto& [wishes, reachable] : entries) {
      potential.values()[done++] = {value(wishes.support), value(wishes.friends), value(wishes.enemies),
                                    value(wishes.ground),  value(wishes.near),    reachable};
    }
  }
  return potential;
}

Intention Battle::intention(UnitId id) const {
  const kernels::Soldier self = state().living_unit(id);
  state().guidance.refresh_fields();
  Intention intention;
  state().errand_steps.resize(0);
  if (self.duty == kernels::kErrand) {
    const detail::Errand errand = preview_errand(state(), id);
    intention.path.assign(errand.plan.rbegin(), errand.plan.rend());
    const kernels::ErrandStep step = next_step(state(), errand, self);
    state().errand_steps.assign({&step, 1});
  }

  const kernels::Board board = state().board();
  kernels::Decision decision;
  look(state(), std::span(&decision, 1), [&](kernels::Decision* out) { return kernels::Foresee{board, self, out}; });
  if (decision.victim != kernels::kNoSlot) {
    intention.target = detail::fetch(state().backend(), board.soldiers + decision.victim).id;
  }
  if (decision.intent.steps()) intention.step = self.cell() + step_of(decision.intent.step);
  if (decision.goal != Cell{}) intention.goal = self.cell() + decision.goal;
  intention.flees = decision.intent.has(kernels::Intent::flees);
  return intention;
}

}  // namespace wf
