// Why a unit does what it does.
#include <cmath>

#include "host/battle/cells.hpp"
#include "host/battle/state.hpp"
#include "kernels/tasks.hpp"

namespace wf {

using detail::Buffer;

Grid<CellPotential> Battle::potential(UnitId id, std::optional<Area> area) const {
  constexpr int kCellsPerBand = 1 << 18;
  const Size map = state_->terrain.size();
  const auto [corner, size] = checked_area(area.value_or(Area{{}, map}), map);
  const kernels::Soldier self = state_->living_unit(id);
  state_->guidance.refresh_influence();

  Grid<CellPotential> potential(size);
  auto next = potential.values().begin();
  Buffer<kernels::Explain::Entry> on_device(state_->backend());
  std::vector<kernels::Explain::Entry> entries;
  for (int row = 0, rows = kCellsPerBand / size.width; row < size.height; row += rows) {
    const kernels::Window band{corner + Cell{0, row},
                               corner + Cell{size.width - 1, std::min(row + rows, size.height) - 1}};
    entries.resize(band.size().cells());
    on_device.resize(entries.size());
    state_->backend().for_each(entries.size(), kernels::Explain{state_->board(), self, band, on_device.data()});
    on_device.read(entries);
    const auto value = [](std::int32_t term) { return std::ldexp(static_cast<float>(term), -kernels::kWeightBits); };
    for (const auto& [wishes, reachable] : entries) {
      *next++ = {value(wishes.support), value(wishes.friends), value(wishes.enemies),
                 value(wishes.ground),  value(wishes.near),    reachable};
    }
  }
  return potential;
}

Intention Battle::intention(UnitId id) const {
  const kernels::Soldier self = state_->living_unit(id);
  state_->guidance.refresh_fields();
  Intention intention;
  state_->errand_steps.resize(0);
  if (self.duty == kernels::kErrand) {
    const detail::Errand errand = preview_errand(*state_, id);
    intention.path.assign(errand.plan.rbegin(), errand.plan.rend());
    const kernels::ErrandStep step = next_step(*state_, errand, self);
    state_->errand_steps.assign({&step, 1});
  }

  const Buffer<kernels::Decision> on_device(state_->backend(), 1);
  const kernels::Board board = state_->board();
  state_->backend().for_each(1, kernels::Foresee{board, self, on_device.data()});
  const kernels::Decision decision = detail::fetch(state_->backend(), on_device.data());
  if (decision.victim != kernels::kNoSlot) {
    intention.target = detail::fetch(state_->backend(), board.soldiers + decision.victim).id;
  }
  if (decision.intent.steps()) intention.step = self.cell() + step_of(decision.intent.step);
  if (decision.goal != Cell{}) intention.goal = self.cell() + decision.goal;
  intention.flees = decision.intent.has(kernels::Intent::flees);
  return intention;
}

}  // namespace wf
