#include "host/battle/commander.hpp"

#include <algorithm>

#include "host/battle/building_ground.hpp"
#include "host/battle/cells.hpp"
#include "host/battle/teams.hpp"
#include "host/battle/walk_outward.hpp"
#include "host/tactics/weak_spots.hpp"

namespace wf::detail {
namespace {

/// The AI summons within this many cells of its home.
constexpr int kHomeExtent = 24;

/// This happens once, at the start: a group that changed its goal on the way would slide along the front under fire.
void send_raiders(BattleState& state, int faction) {
  const Faction& settings = state.scenario().factions[faction];
  const std::optional<Cell> spot = find_weak_spot(state, faction, *settings.home);
  if (!spot) return;
  std::vector<UnitState> troops = state.units.read_living();
  std::erase_if(troops, [&](const UnitState& unit) {
    return unit.faction != faction || unit.order_kind != kernels::kNoOrder ||
           state.scenario().kinds[unit.kind].move_ticks == 0;
  });
  const auto end = troops.begin() + std::ssize(troops) * settings.raiders / 100;
  std::ranges::nth_element(troops, end, {}, [&](const UnitState& unit) {
    return std::pair(kernels::walk_length(unit.cell() - *spot), unit.id);
  });
  MoveGroup raid{.to = spot};
  std::transform(troops.begin(), end, std::back_inserter(raid.units), [](const UnitState& unit) { return unit.id; });
  if (!raid.units.empty()) state.give_or_note_refusal({faction, std::move(raid)});
}

void summon(BattleState& state, int faction) {
  std::optional<int> kind = state.economy.next_purchase(faction);
  if (!kind) return;
  const Cell home = *state.scenario().factions[faction].home;
  const auto window = kernels::Window::around(home, kHomeExtent, state.battlefield.map().size());
  const Area area{window.first, window.size()};
  const Grid<Cost> ground = cropped(state.battlefield.map(state.battlefield.mover_of(*kind)), area);
  const Grid<std::uint32_t> occupants = state.units.occupants(area);
  const BuildingGround allowed(state, faction, area);
  std::vector<NewUnit> bought;
  walk_outward(ground, home - area.corner, [&](Cell at) {
    if (state.units.slots() + bought.size() >= kMaxCount) return false;
    const Grid<Cost>& map = state.battlefield.map(state.battlefield.mover_of(*kind));
    if (map[area.corner + at] == kWall || occupants[at] != kernels::kNoSlot) return true;
    if (!allowed.contains(area.corner + at)) return true;
    bought.push_back({faction, {area.corner + at, *kind}});
    state.economy.pay_for(faction, *kind);
    kind = state.economy.next_purchase(faction);
    return kind.has_value();
  });
  state.regiments.recruit(std::move(bought));
}

}  // namespace

std::optional<Cell> find_weak_spot(const BattleState& state, int faction, Cell from, int mover) {
  const Scenario& scenario = state.scenario();
  const unsigned team = team_of(scenario, faction);
  const Grid<std::uint8_t> known = state.scouting.read(faction);
  std::vector<Cell> targets;
  for (const UnitState& unit : state.units.read_slots()) {
    if (!unit.alive() || (team >> unit.faction & 1) != 0) continue;
    if (scenario.rules.fog && !kernels::is_in_view(known[unit.cell()])) continue;
    if (state.battlefield.joined(mover, from, unit.cell())) targets.push_back(unit.cell());
  }
  const std::vector<Spot> spots =
      rank_targets(*Access::state(state.battlefield.terrain()), state.fields.weighted_influence(faction, 1, -1),
                   targets, {.from = from});
  return spots.empty() ? std::nullopt : std::optional(spots.front().cell);
}

void command_factions(BattleState& state) {
  if (state.tick % state.scenario().rules.solve_ticks != 0) return;
  for (int faction = 0; faction < std::ssize(state.scenario().factions); ++faction) {
    const Faction& settings = state.scenario().factions[faction];
    if (settings.control != Control::ai || !settings.home || state.units.wiped_out(faction)) continue;
    if (state.tick == 0 && settings.raiders > 0) send_raiders(state, faction);
    summon(state, faction);
  }
}

}  // namespace wf::detail
