#include "host/battle/scouting.hpp"

#include <algorithm>

#include "host/battle/teams.hpp"
#include "host/fields/layer_state.hpp"
#include "kernels/tasks/battle.hpp"

namespace wf::detail {

bool has_turn(const Scenario& scenario, std::int64_t tick, int index, int count) {
  const int period = scenario.rules.solve_ticks;
  if (!scenario.rules.stagger_fields) return tick % period == 0;
  const auto first = static_cast<int>(kernels::Rng(scenario.seed, 0).draw(0, kernels::Purpose::turns) % count);
  return tick % period == (first + index) % count * period / count;
}

Scouting::Scouting(const Battlefield& battlefield, const UnitTable& units) : battlefield_(battlefield), units_(units) {
  const Scenario& scenario = battlefield.scenario();
  if (!scenario.rules.fog) return;
  seen_.emplace(battlefield.terrain());
  for (int faction = 0; faction < std::ssize(scenario.factions); ++faction) {
    if (leader_of(scenario, faction) != faction) continue;
    leaders_.push_back(faction);
    planes_.emplace_back(battlefield.device().backend(), scenario.map.size(), kernels::kUnexplored);
  }
}

const Plane<std::uint8_t>& Scouting::plane_of(int faction) const {
  return planes_[std::ranges::find(leaders_, leader_of(battlefield_.scenario(), faction)) - leaders_.begin()];
}

const std::uint8_t* Scouting::knowledge(int faction) const {
  return planes_.empty() ? nullptr : plane_of(faction).view().data;
}

Grid<std::uint8_t> Scouting::read(int faction) const {
  return planes_.empty() ? Grid<std::uint8_t>() : plane_of(faction).read();
}

void Scouting::restore(std::span<const Grid<std::uint8_t>> planes) {
  for (std::size_t team = 0; team < planes.size(); ++team) planes_[team].assign(planes[team]);
}

void Scouting::copy_from(const Scouting& other) {
  for (std::size_t team = 0; team < planes_.size(); ++team)
    planes_[team].assign(other.planes_[team], kernels::Transfer::on_device);
}

void Scouting::look(std::int64_t tick) {
  const Scenario& scenario = battlefield_.scenario();
  kernels::Backend& backend = battlefield_.device().backend();
  const auto teams = static_cast<int>(leaders_.size());
  for (int team = 0; team < teams; ++team) {
    if (tick > 0 && !has_turn(scenario, tick, team, teams)) continue;
    const int reach = std::ranges::max(scenario.kinds, {}, &UnitKind::sight).sight;
    kernels::SourceSummary summary = kernels::SourceSummary::of({{}, 1, reach, reach, Spread::sight});
    summary.total_strength = units_.slots();
    lookouts_.resize(units_.slots());
    backend.for_each(units_.slots(), kernels::ListLookouts{units_.view(), leaders_[team], lookouts_.data()});
    Access::state<Layer>(*seen_)->spread(lookouts_.span(), summary);
    backend.for_each(
        scenario.map.size().cells(),
        kernels::UpdateKnowledge{units_.view(), leaders_[team], seen_->on_device().data, planes_[team].view()});
  }
}

}  // namespace wf::detail
