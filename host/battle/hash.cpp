// A battle's hash. Replays store it, so nothing here may ever change: a new part of the state may enter only where it
// differs from its default.
#include "host/battle/state.hpp"
#include "kernels/tasks/battle_counts.hpp"

namespace wf::detail {
namespace {

/// A battle with fewer factions is hashed as if the others were there, with no funds and no losses.
constexpr int kLeastHashedFactions = 8;

}  // namespace

std::uint64_t BattleState::hash() const {
  kernels::Backend& backend = device().backend();
  const kernels::BattleView battle = units.view();
  std::uint64_t result = 0;
  const auto add = [&](auto... values) {
    ((result = kernels::hash_with(result, static_cast<std::uint64_t>(values))), ...);
  };
  add(tick, battlefield.data().edit_hash);
  add(reduce(backend, units.slots(), kernels::HashUnits{{}, battle.units}).sum);
  const std::size_t pieces = kernels::HashTerritory::pieces(battle.territory.size).cells();
  add(reduce(backend, pieces, kernels::HashTerritory{{}, battle.territory}).sum);

  int faction = 0;
  for (; faction < std::ssize(scenario().factions); ++faction) add(economy.funds(faction), units.fallen(faction));
  for (; faction < kLeastHashedFactions; ++faction) add(0, 0);
  for (const Group& group : group_orders.data()) {
    if (group.active) add(group.to.x, group.to.y, group.fights);
  }
  for (const auto& [unit, order] : unit_orders.data())
    add(unit, order.type, order.to.x, order.to.y, order.others.size());

  if (regiments.count() > 0) {
    add(reduce(backend, units.slots(), kernels::HashStations{{}, battle.units, battle.stations}).sum);
    add(triggers.data().size());
  }
  for (const RegimentState& regiment : regiments.data().all) {
    add(regiment.condition, regiment.fallen, regiment.kills, regiment.morale.now, regiment.formation,
        regiment.position.x, regiment.position.y, regiment.facing.x, regiment.facing.y, regiment.manoeuvre(),
        regiment.orders.size(), stance_of(regiment, scenario()));
  }
  for (const Plane<std::uint8_t>& knowledge : scouting.planes()) {
    add(reduce(backend, pieces, kernels::HashTerritory{{}, knowledge.view()}).sum);
  }
  return result;
}

}  // namespace wf::detail
