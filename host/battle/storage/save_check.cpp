#include <algorithm>

#include "host/battle/scenario/check.hpp"
#include "host/battle/storage/save.hpp"
#include "warfield/error.hpp"

namespace wf::detail {
namespace {

void require(bool truth, const char* what) {
  if (!truth) throw Error(std::string(what) + " is not as a battle leaves it");
}

void check_ledger(const HostState& host, const Scenario& setting) {
  const Size map = setting.map.size();
  require(host.tick >= 0 && host.tick < INT64_MAX / 2 && host.ending <= Ending::time_limit, "the tick");
  if (host.winner) checked_faction(*host.winner, setting);
  for (std::size_t faction = 0; faction < setting.factions.size(); ++faction) {
    const int funds = host.accounts[faction].funds;
    require(funds >= 0 && funds <= setting.factions[faction].budget.limit, "a budget");
  }
  for (const Group& group : host.groups) {
    checked_faction(group.faction, setting);
    require(map.contains(group.to) && group.still_ticks >= 0 && group.still_ticks < 1000, "a group");
  }
  for (const auto& [unit, unit_order] : host.unit_orders) {
    require(unit_order.aim <= UnitOrder::Aim::attack && unit_order.blocked >= 0 && map.contains(unit_order.to) &&
                std::ranges::all_of(unit_order.plan, [&](Cell at) { return map.contains(at); }),
            "an errand");
  }
  for (const auto& [index, cost] : host.buried) require(index < map.cells() && cost != kWall, "a built wall");
  for (const TimedOrder& timed : host.schedule) check_order(timed.order, setting);
  for (const Refusal& refusal : host.refusals) checked_faction(refusal.faction, setting);
}

void check_unit(const UnitState& soldier, const Scenario& setting, const HostState& host) {
  const Size map = setting.map.size();
  checked_faction(soldier.faction, setting);
  require(soldier.kind < setting.kinds.size() && soldier.alive() && soldier.id < host.next_id &&
              soldier.health <= setting.kinds[soldier.kind].health && map.contains(soldier.cell()),
          "a unit");
  // A unit that was pushed since it struck may aim one cell beyond the map.
  const Size margined{map.width + 2, map.height + 2};
  require(soldier.target == kernels::kNoUnit || margined.contains(soldier.aim() + Cell{1, 1}), "a unit's aim");
  require(soldier.last_step < kernels::kDirections || soldier.last_step == kNoDirection, "a unit's step");
  const int group = soldier.order_kind - kernels::kFirstGroup;
  require(group < kernels::kMaxGroups && (group < 0 || host.groups[group].active), "a unit's group");
  require((soldier.order_kind == kernels::kUnitOrder) == host.unit_orders.contains(soldier.id), "a unit's errand");
}

}  // namespace

void check_saved(const Scenario& setting, const HostState& host, std::span<const UnitState> soldiers,
                 const Grid<std::uint8_t>& territory) {
  check_scenario(setting);
  check_ledger(host, setting);
  check_count(soldiers.size(), "units");
  require(std::ranges::adjacent_find(soldiers, std::greater_equal(), &UnitState::id) == soldiers.end(), "a unit's id");
  Grid<Cost> free = setting.map;
  for (const UnitState& soldier : soldiers) {
    check_unit(soldier, setting, host);
    require(std::exchange(free[soldier.cell()], kWall) != kWall, "a unit's cell");
  }
  const auto known = [&](std::uint8_t owner) { return owner == kNobody || owner < setting.factions.size(); };
  require(territory.size() == free.size() && std::ranges::all_of(territory.values(), known), "the territory");
}

}  // namespace wf::detail
