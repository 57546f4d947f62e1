// What the AI does for a faction as a whole.
#include <algorithm>

#include "host/battle/cells.hpp"
#include "host/battle/state.hpp"
#include "host/battle/walk_outward.hpp"
#include "host/tactics/spots.hpp"

namespace wf::detail {
namespace {

/// The AI summons within so many cells of its home.
constexpr int kHomeExtent = 24;

/// Once, at the start: a group that changed its mind on the way would slide along the front under fire.
void send_raiders(BattleState& state, int faction) {
  const Faction& settings = state.setting.factions[faction];
  const std::optional<Cell> spot = find_weak_spot(state, faction, *settings.home);
  if (!spot) return;
  std::vector<UnitState> troops = state.roster.read_living();
  std::erase_if(troops, [&](const UnitState& soldier) {
    return soldier.faction != faction || soldier.order_kind != kernels::kNoOrder ||
           state.setting.kinds[soldier.kind].move_ticks == 0;
  });
  std::ranges::stable_sort(troops, {},
                           [&](const UnitState& soldier) { return kernels::walk_length(soldier.cell() - *spot); });
  troops.resize(troops.size() * settings.raiders / 100);
  if (troops.empty()) return;
  MoveGroup raid{.to = spot};
  for (const UnitState& soldier : troops) raid.units.push_back(soldier.id);
  if (auto reason = give_order(state, {faction, std::move(raid)}, true)) state.refuse(faction, std::move(*reason));
}

/// The kind that it is saving for, if it can pay for that now. Chance picks one for each summons.
std::optional<int> next_purchase(const BattleState& state, int faction) {
  const std::vector<UnitKind>& kinds = state.setting.kinds;
  const int means = means_of(state, faction);
  const auto wanted = [&](const UnitKind& kind) {
    return kind.price > 0 && kind.price <= means && kind.move_ticks > 0;
  };
  const auto choices = static_cast<std::uint64_t>(std::ranges::count_if(kinds, wanted));
  if (choices == 0) return std::nullopt;
  const Account& account = state.host.accounts[faction];
  const kernels::Rng rng(state.setting.seed, account.summoned);
  std::uint64_t choice = rng.draw(faction, kernels::Purpose::summon) % choices;
  int kind = 0;
  while (!wanted(kinds[kind]) || choice-- > 0) ++kind;
  return kinds[kind].price <= account.funds ? std::optional(kind) : std::nullopt;
}

void summon(BattleState& state, int faction) {
  std::optional<int> kind = next_purchase(state, faction);
  if (!kind) return;
  const Cell home = *state.setting.factions[faction].home;
  const auto window = kernels::Window::around(home, kHomeExtent, state.terrain.size());
  const Area area{window.first, window.size()};
  const Grid<Cost> ground = cropped(state.setting.map, area);
  const Grid<std::uint32_t> occupants = state.roster.occupants(area);
  std::vector<UnitState> recruits;
  walk_outward(ground, home - area.corner, [&](Cell at) {
    if (state.roster.slots() + recruits.size() >= kMaxCount) return false;
    if (ground[at] == kWall || occupants[at] != kernels::kNoSlot) return true;
    state.buy(faction, *kind, area.corner + at, recruits);
    kind = next_purchase(state, faction);
    return kind.has_value();
  });
  state.enlist(recruits);
}

}  // namespace

int means_of(const BattleState& state, int faction) {
  const Budget& budget = state.setting.factions[faction].budget;
  return budget.refill_ticks > 0 ? budget.limit : state.host.accounts[faction].funds;
}

std::optional<Cell> find_weak_spot(BattleState& state, int faction, Cell from) {
  std::vector<Cell> targets;
  for (const UnitState& soldier : state.roster.read()) {
    if (soldier.alive() && soldier.faction != faction && state.joined(from, soldier.cell()))
      targets.push_back(soldier.cell());
  }
  const std::vector<Spot> spots =
      rank_targets(*Access::state(state.terrain), state.guidance.weighed(faction, 1, -1), targets, {.from = from});
  return spots.empty() ? std::nullopt : std::optional(spots.front().cell);
}

void command_factions(BattleState& state) {
  if (state.host.tick % state.setting.rules.solve_ticks != 0) return;
  for (int faction = 0; faction < state.factions(); ++faction) {
    const Faction& settings = state.setting.factions[faction];
    const bool beaten = state.roster.alive(faction) == 0 && state.host.accounts[faction].fallen > 0;
    if (settings.control != Control::ai || !settings.home || beaten) continue;
    if (state.host.tick == 0 && settings.raiders > 0) send_raiders(state, faction);
    summon(state, faction);
  }
}

}  // namespace wf::detail
