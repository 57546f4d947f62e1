#include "host/battle/victory.hpp"

#include <algorithm>
#include <bit>

#include "host/battle/cells.hpp"
#include "host/battle/teams.hpp"
#include "kernels/tasks/battle_counts.hpp"

namespace wf::detail {

// A faction that starts with no units stays in for as long as it could summon its first.
bool VictoryCheck::is_out(int faction) const {
  const auto affordable = [&](const UnitKind& kind) { return economy_.could_ever_buy(faction, kind); };
  return units_.wiped_out(faction) ||
         (units_.alive(faction) == 0 && std::ranges::none_of(battlefield_.scenario().kinds, affordable));
}

bool VictoryCheck::has_quorum(int faction) const {
  const Scenario& scenario = battlefield_.scenario();
  const std::size_t alive = units_.alive(faction);
  const auto states = units_.states(faction);
  const kernels::CountNear count{{}, states.data(), *scenario.factions[faction].objective, gathering_radius(alive)};
  return reduce(battlefield_.device().backend(), states.size(), count).sum * 100 >= alive * scenario.victory.quorum;
}

std::array<Ending, kMaxFactions> VictoryCheck::defeats() const {
  const Scenario& scenario = battlefield_.scenario();
  struct Team {
    std::uint64_t units = 0;
    std::uint64_t fallen = 0;
    std::uint64_t routing = 0;
    bool is_in = false;
  };
  std::array<Team, kMaxFactions> teams{};
  const std::array<std::size_t, kMaxFactions> to_come = triggers_.units_to_come();
  std::array<std::uint64_t, kMaxFactions> routing{};
  for (const RegimentState& regiment : regiments_.data().all) {
    if (regiment.condition == RegimentCondition::routing) routing[regiment.faction] += regiment.alive();
  }
  for (int faction = 0; faction < std::ssize(scenario.factions); ++faction) {
    Team& team = teams[leader_of(scenario, faction)];
    team.units += units_.alive(faction) + units_.fallen(faction) + to_come[faction];
    team.fallen += units_.fallen(faction);
    team.routing += routing[faction];
    team.is_in = team.is_in || to_come[faction] > 0 || !is_out(faction);
  }
  std::array<Ending, kMaxFactions> all{};
  for (int faction = 0; faction < std::ssize(scenario.factions); ++faction) {
    const Team& team = teams[leader_of(scenario, faction)];
    const auto reaches = [&](std::uint64_t units, int percent) {
      return percent > 0 && units > 0 && units * 100 >= team.units * percent;
    };
    all[faction] = !team.is_in                                                      ? Ending::elimination
                   : reaches(team.fallen, scenario.victory.losses)                  ? Ending::losses
                   : reaches(team.fallen + team.routing, scenario.victory.collapse) ? Ending::collapse
                                                                                    : Ending::none;
  }
  return all;
}

// If factions of one team qualify it wins, and if those of several do it is a draw.
template <class Qualifies>
bool VictoryCheck::end_if_any(Ending ending, const Qualifies& qualifies) {
  unsigned teams = 0;
  for (int faction = 0; faction < std::ssize(battlefield_.scenario().factions); ++faction) {
    if (qualifies(faction)) teams |= 1U << leader_of(battlefield_.scenario(), faction);
  }
  if (teams != 0) data_ = {ending, std::has_single_bit(teams) ? std::optional(std::countr_zero(teams)) : std::nullopt};
  return teams != 0;
}

void VictoryCheck::update(const kernels::TickEvents& events, std::int64_t tick) {
  const Scenario& scenario = battlefield_.scenario();
  const auto factions = static_cast<int>(scenario.factions.size());
  const auto holds_objective = [&](int faction) {
    return events.on_objective[faction] != 0 && scenario.factions[faction].stance != Stance::hold &&
           has_quorum(faction);
  };
  if (end_if_any(Ending::objective, holds_objective)) return;

  const std::array<Ending, kMaxFactions> beaten = defeats();
  const auto is_in = [&](int faction) {
    return beaten[faction] == Ending::none && leader_of(scenario, faction) == faction;
  };
  int still_in = 0;
  for (int faction = 0; faction < factions; ++faction) still_in += is_in(faction) ? 1 : 0;
  if (still_in <= 1) {
    data_.ending = std::ranges::max(beaten);
    end_if_any(data_.ending, is_in);
    return;
  }

  if (scenario.victory.time_limit == 0 || tick < scenario.victory.time_limit) return;
  std::array<std::int64_t, kMaxFactions> held{};
  for (int faction = 0; faction < factions; ++faction) {
    if (!is_in(faction)) held[faction] = -1;
    if (beaten[faction] == Ending::none)
      held[leader_of(scenario, faction)] += static_cast<std::int64_t>(units_.cells_held(faction));
  }
  end_if_any(Ending::time_limit, [&](int faction) { return held[faction] == std::ranges::max(held); });
}

}  // namespace wf::detail
