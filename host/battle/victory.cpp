#include "host/battle/victory.hpp"

#include <algorithm>

#include "host/battle/cells.hpp"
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

// If one faction qualifies it wins, and if several do it is a draw.
template <class Qualifies>
bool VictoryCheck::end_if_any(Ending ending, const Qualifies& qualifies) {
  int count = 0;
  for (int faction = 0; faction < std::ssize(battlefield_.scenario().factions); ++faction) {
    if (qualifies(faction)) data_ = {ending, ++count == 1 ? std::optional(faction) : std::nullopt};
  }
  return count > 0;
}

void VictoryCheck::update(const kernels::TickEvents& events, std::int64_t tick) {
  const Scenario& scenario = battlefield_.scenario();
  const auto factions = static_cast<int>(scenario.factions.size());
  const auto holds_objective = [&](int faction) {
    return events.on_objective[faction] != 0 && scenario.factions[faction].stance != Stance::hold &&
           has_quorum(faction);
  };
  if (end_if_any(Ending::objective, holds_objective)) return;

  const auto is_in = [&](int faction) { return !is_out(faction); };
  int still_in = 0;
  for (int faction = 0; faction < factions; ++faction) still_in += is_in(faction) ? 1 : 0;
  if (still_in <= 1) {
    data_.ending = Ending::elimination;
    end_if_any(Ending::elimination, is_in);
    return;
  }

  if (scenario.victory.time_limit == 0 || tick < scenario.victory.time_limit) return;
  std::array<std::int64_t, kMaxFactions> held{};
  for (int faction = 0; faction < factions; ++faction) {
    held[faction] = is_in(faction) ? static_cast<std::int64_t>(units_.cells_held(faction)) : -1;
  }
  end_if_any(Ending::time_limit, [&](int faction) { return held[faction] == std::ranges::max(held); });
}

}  // namespace wf::detail
