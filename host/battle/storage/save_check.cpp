#include <algorithm>

#include "host/battle/scenario/check.hpp"
#include "host/battle/storage/save.hpp"
#include "warfield/error.hpp"

namespace wf::detail {

void require(bool truth, const char* what) {
  if (!truth) throw Error(std::string(what) + " is not as a battle leaves it");
}

namespace {

void check_factions(const BattleData& data) {
  const std::size_t factions = data.scenario.factions.size();
  require(data.units.casualties.size() == factions && data.economy.size() == factions &&
              data.fields.retreats.size() == factions,
          "the number of factions");
  for (std::size_t faction = 0; faction < factions; ++faction) {
    const int funds = data.economy[faction].funds;
    require(funds >= 0 && funds <= data.scenario.factions[faction].budget.limit, "a budget");
  }
  require(data.victory.ending <= Ending::losses, "the ending");
  if (data.victory.winner) checked_faction(*data.victory.winner, data.scenario);
}

void check_orders(const BattleData& data) {
  const Size map = data.scenario.map.size();
  const auto movers = std::ssize(Movers(data.scenario.kinds).all);
  require(data.group_orders.size() <= kernels::kMaxGroups, "the number of groups");
  for (const Group& group : data.group_orders) {
    checked_faction(group.faction, data.scenario);
    require(map.contains(group.to) && group.still_ticks >= 0 && group.still_ticks < 1000, "a group");
    require(group.mover >= 0 && group.mover < movers, "a group's mover");
  }
  for (const auto& [unit, order] : data.unit_orders) {
    require(order.type <= UnitOrder::Type::attack && order.blocked >= 0 && map.contains(order.to) &&
                std::ranges::all_of(order.path, [&](Cell at) { return map.contains(at); }),
            "a unit's order");
  }
  for (const ScheduledOrder& scheduled : data.order_queue.schedule) check_order(scheduled.order, data.scenario);
  for (const Refusal& refusal : data.order_queue.refusals) checked_faction(refusal.faction, data.scenario);
}

void check_unit(const UnitState& unit, const BattleData& data) {
  const Scenario& scenario = data.scenario;
  const Size map = scenario.map.size();
  checked_faction(unit.faction, scenario);
  require(unit.kind < scenario.kinds.size() && unit.alive() && unit.id < data.units.next_id &&
              unit.health <= scenario.kinds[unit.kind].health && map.contains(unit.cell()),
          "a unit");
  // A unit that was pushed since it struck may aim one cell beyond the map.
  const Size margined{map.width + 2, map.height + 2};
  require(unit.target == kernels::kNoUnit || margined.contains(unit.aim() + Cell{1, 1}), "a unit's aim");
  require(unit.last_step < kernels::kDirections || unit.last_step == kNoDirection, "a unit's step");
  require(kernels::is_action(unit.action), "a unit's action");
  require(!unit.in_group() || (unit.group() < std::ssize(data.group_orders) && data.group_orders[unit.group()].active),
          "a unit's group");
  require((unit.order_kind == kernels::kUnitOrder) == data.unit_orders.contains(unit.id), "a unit's order");
}

}  // namespace

void check_saved(const SavedBattle& saved) {
  const BattleData& data = saved.data;
  check_scenario(data.scenario);
  require(data.tick >= 0 && data.tick < INT64_MAX / 2, "the tick");
  check_factions(data);
  check_orders(data);
  const Grid<Cost>& map = data.scenario.map;
  Grid<std::uint8_t> taken(map.size());
  for (const auto& [index, cost] : data.battlefield.costs_under_walls) {
    require(index < map.size().cells() && cost != kWall, "a built wall");
  }

  check_count(saved.units.size(), "units");
  require(std::ranges::adjacent_find(saved.units, std::greater_equal(), &UnitState::id) == saved.units.end(),
          "a unit's id");
  for (const UnitState& unit : saved.units) {
    check_unit(unit, data);
    // A wall that is removed can make the slope beside it too steep for a mover that stands there.
    const bool may_stand = map[unit.cell()] != kWall || data.scenario.kinds[unit.kind].mover;
    require(may_stand && std::exchange(taken[unit.cell()], 1) == 0, "a unit's cell");
  }
  const auto known = [&](std::uint8_t owner) { return owner == kNobody || owner < data.scenario.factions.size(); };
  require(saved.territory.size() == map.size() && std::ranges::all_of(saved.territory.values(), known),
          "the territory");
  check_saved_regiments(saved);
}

}  // namespace wf::detail
