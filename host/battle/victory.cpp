// When a battle ends, and who has won. An objective comes before elimination, and that before the time limit.
#include <algorithm>

#include "host/battle/cells.hpp"
#include "host/battle/state.hpp"
#include "kernels/tasks.hpp"

namespace wf::detail {
namespace {

/// A faction that starts with no units has the time to summon its first.
bool is_out(const BattleState& state, int faction) {
  if (state.roster.alive(faction) > 0) return false;
  const int means = means_of(state, faction);
  return state.host.accounts[faction].fallen > 0 ||
         std::ranges::none_of(state.setting.kinds,
                              [&](const UnitKind& kind) { return kind.price > 0 && kind.price <= means; });
}

bool has_quorum(const BattleState& state, int faction) {
  const std::size_t alive = state.roster.alive(faction);
  const auto soldiers = state.roster.soldiers(faction);
  const kernels::CountNear count{
      {}, soldiers.data(), *state.setting.factions[faction].objective, gathering_radius(alive)};
  return reduce(state.backend(), soldiers.size(), count).sum * 100 >= alive * state.setting.victory.quorum;
}

/// Of the factions that `qualifies`, one wins, and any other number draw.
template <class Qualifies>
bool end_if_any(BattleState& state, Ending ending, const Qualifies& qualifies) {
  int count = 0;
  for (int faction = 0; faction < state.factions(); ++faction) {
    if (!qualifies(faction)) continue;
    state.host.winner = ++count == 1 ? std::optional(faction) : std::nullopt;
    state.host.ending = ending;
  }
  return count > 0;
}

}  // namespace

void judge(BattleState& state, const kernels::TickEvents& events) {
  const auto holds_objective = [&](int faction) {
    return events.on_objective[faction] != 0 && state.setting.factions[faction].stance != Stance::hold &&
           has_quorum(state, faction);
  };
  if (end_if_any(state, Ending::objective, holds_objective)) return;

  const auto stands = [&](int faction) { return !is_out(state, faction); };
  int standing = 0;
  for (int faction = 0; faction < state.factions(); ++faction) standing += stands(faction) ? 1 : 0;
  if (standing <= 1) {
    state.host.ending = Ending::elimination;
    end_if_any(state, Ending::elimination, stands);
    return;
  }

  const int limit = state.setting.victory.time_limit;
  if (limit == 0 || state.host.tick < limit) return;
  std::array<std::int64_t, kMaxFactions> held{};
  for (int faction = 0; faction < state.factions(); ++faction) {
    held[faction] = stands(faction) ? static_cast<std::int64_t>(state.count_ground(faction).held) : -1;
  }
  end_if_any(state, Ending::time_limit, [&](int faction) { return held[faction] == std::ranges::max(held); });
}

}  // namespace wf::detail
