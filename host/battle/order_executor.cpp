// Each order has one function. It checks the order against a battle that it cannot change, and either throws an `Error`
// with the reason for refusing it, or returns what carrying it out does.
#include "host/battle/order_executor.hpp"

#include <algorithm>
#include <functional>

#include "host/battle/cells.hpp"
#include "host/battle/commander.hpp"
#include "host/battle/scenario/check.hpp"
#include "warfield/error.hpp"

namespace wf::detail {
namespace {

using Effect = std::function<void(BattleState&)>;

/// Replaces whatever orders the units had.
void replace_orders(BattleState& battle, std::span<const UnitId> ids, kernels::OrderKind kind) {
  for (const UnitId id : ids) battle.unit_orders.cancel(id);
  battle.units.set_order_kind(ids, kind);
}

void start_unit_order(BattleState& battle, UnitId unit, UnitOrder order) {
  replace_orders(battle, {&unit, 1}, kernels::kUnitOrder);
  battle.unit_orders.set(unit, std::move(order));
}

class OrderExecutor {
 public:
  OrderExecutor(const BattleState& state, int faction)
      : state_(state), scenario_(state.scenario()), faction_(faction) {}

  Effect operator()(const Move& move) const {
    check_way(mobile(own_unit(move.unit)), move.to);
    return [move](BattleState& battle) {
      start_unit_order(battle, move.unit, {.type = UnitOrder::Type::move, .to = move.to});
    };
  }

  Effect operator()(const Follow& follow) const {
    const UnitState unit = mobile(own_unit(follow.unit));
    if (follow.leader == follow.unit) throw Error(fmt::format("unit {} cannot follow itself", follow.unit));
    check_way(unit, own_unit(follow.leader).cell());
    return [follow](BattleState& battle) {
      start_unit_order(battle, follow.unit, {.type = UnitOrder::Type::follow, .others = {follow.leader}});
    };
  }

  Effect operator()(const Attack& attack) const {
    const UnitKind& kind = scenario_.kinds[own_unit(attack.unit).kind];
    if (kind.damage == 0) throw Error(fmt::format("unit {} ({}) is unarmed", attack.unit, kind.name));
    if (state_.units.living(attack.target).faction == faction_) {
      throw Error(fmt::format("unit {} is a friend of unit {}", attack.target, attack.unit));
    }
    return [attack](BattleState& battle) {
      if (battle.unit_orders.add_target(attack.unit, attack.target)) return;
      start_unit_order(battle, attack.unit, {.type = UnitOrder::Type::attack, .others = {attack.target}});
    };
  }

  Effect operator()(const Halt& halt) const {
    const UnitId id = own_unit(halt.unit).id;
    return [id](BattleState& battle) { replace_orders(battle, {&id, 1}, kernels::kHalt); };
  }

  Effect operator()(const MoveGroup& move) const {
    std::vector<UnitState> members = state_.units.read_living();
    std::array<bool, kernels::kMaxGroups> in_use{};
    std::vector<UnitId> listed = move.units;
    std::ranges::sort(listed);
    if (!listed.empty()) state_.units.check_known(listed.back());
    std::erase_if(members, [&](const UnitState& unit) {
      const bool named = std::ranges::binary_search(listed, unit.id);
      if (named) check_own(unit);
      const bool chosen = named || (move.area && move.area->contains(unit.cell()) && unit.faction == faction_);
      if (!chosen && unit.in_group()) in_use[unit.group()] = true;
      return !chosen || scenario_.kinds[unit.kind].move_ticks == 0;
    });
    if (members.empty()) throw Error(fmt::format("the group has no unit of {} that can move", name()));

    const std::optional<Cell> to = move.to ? move.to : find_weak_spot(state_, faction_, members.front().cell());
    if (!to) throw Error("the group cannot get to any enemy");
    check_open(*to);
    std::vector<UnitId> ids;
    for (const UnitState& member : members) {
      if (state_.battlefield.joined(member.cell(), *to)) ids.push_back(member.id);
    }
    if (ids.empty()) throw Error(fmt::format("no unit of the group can get to {}", text_of(*to)));
    const auto index = static_cast<int>(std::ranges::find(in_use, false) - in_use.begin());
    if (index == kernels::kMaxGroups) throw Error(fmt::format("{} groups are on the move, which is the limit", index));

    const Group group{true, faction_, *to, move.fight, static_cast<std::uint32_t>(ids.size())};
    return [index, group, ids = std::move(ids)](BattleState& battle) {
      battle.group_orders.form(index, group);
      replace_orders(battle, ids, kernels::order_kind_of_group(index));
    };
  }

  Effect operator()(const Summon& summon) const {
    const UnitKind& kind = scenario_.kinds[summon.kind];
    const int funds = state_.economy.funds(faction_);
    if (state_.units.wiped_out(faction_)) throw Error(fmt::format("{} is beaten", name()));
    if (kind.price == 0) throw Error(fmt::format("{} has no price, so it cannot be summoned", kind.name));
    check_open(summon.at);
    check_free({summon.at, {1, 1}});
    if (kind.price > funds)
      throw Error(fmt::format("{} costs {}, but {} has {}", kind.name, kind.price, name(), funds));
    check_count(state_.units.alive() + 1, "units");
    return [unit = NewUnit{faction_, {summon.at, summon.kind}}](BattleState& battle) {
      battle.economy.pay_for(unit.faction, unit.placement.kind);
      battle.units.add({&unit, 1});
    };
  }

  Effect operator()(const BuildWall& build) const {
    check_free(build.area);
    for (const Faction& faction : scenario_.factions) {
      if (!faction.objective || !build.area.contains(*faction.objective)) continue;
      throw Error(fmt::format("{} is the objective of {}", text_of(*faction.objective), faction.name));
    }
    return set_walls(build.area, true);
  }

  Effect operator()(const RemoveWall& remove) const { return set_walls(remove.area, false); }

 private:
  [[nodiscard]] const std::string& name() const { return scenario_.factions[faction_].name; }

  void check_own(const UnitState& unit) const {
    if (unit.faction == faction_) return;
    throw Error(
        fmt::format("unit {} belongs to {}, not to {}", unit.id, scenario_.factions[unit.faction].name, name()));
  }

  [[nodiscard]] UnitState own_unit(UnitId id) const {
    const UnitState unit = state_.units.living(id);
    check_own(unit);
    return unit;
  }

  [[nodiscard]] UnitState mobile(const UnitState& unit) const {
    const UnitKind& kind = scenario_.kinds[unit.kind];
    if (kind.move_ticks == 0) throw Error(fmt::format("unit {} ({}) never moves", unit.id, kind.name));
    return unit;
  }

  void check_open(Cell cell) const {
    if (scenario_.map[cell] == kWall) throw Error(fmt::format("{} is a wall", text_of(cell)));
  }

  void check_way(const UnitState& unit, Cell to) const {
    check_open(to);
    if (state_.battlefield.joined(unit.cell(), to)) return;
    throw Error(fmt::format("unit {} cannot get to {}", unit.id, text_of(to)));
  }

  void check_free(Area area) const {
    const Grid<std::uint32_t> occupants = state_.units.occupants(area);
    for_each_cell(area, [&](Cell at) {
      if (occupants[at - area.corner] == kernels::kNoSlot) return;
      throw Error(fmt::format("unit {} stands on {}", state_.units.at(at)->id, text_of(at)));
    });
  }

  [[nodiscard]] Effect set_walls(Area area, bool walls) const {
    bool changes = false;
    for_each_cell(area, [&](Cell at) { changes = changes || (scenario_.map[at] == kWall) != walls; });
    if (!changes) throw Error(fmt::format("there is {} wall at {}", walls ? "already a" : "no", text_of(area.corner)));
    return [area, walls](BattleState& battle) {
      battle.battlefield.set_walls(area, walls);
      battle.units.copy_walls(area);
      battle.unit_orders.forget_paths();
    };
  }

  const BattleState& state_;
  const Scenario& scenario_;
  int faction_;
};

struct Verdict {
  Effect effect;
  std::optional<std::string> refusal;
};

Verdict verdict_on(const BattleState& state, const AnyOrder& order) {
  try {
    if (state.victory.data().ending != Ending::none) throw Error("the battle is decided");
    check_order(order, state.scenario());
    return {std::visit(OrderExecutor(state, order.faction), order.action), std::nullopt};
  } catch (const Error& error) {
    if (error.cause() != Error::Cause::input) throw;
    return {nullptr, error.what()};
  }
}

}  // namespace

std::optional<std::string> refusal_of(const BattleState& state, const AnyOrder& order) {
  return verdict_on(state, order).refusal;
}

std::optional<std::string> execute_order(BattleState& state, const AnyOrder& order) {
  Verdict verdict = verdict_on(state, order);
  if (verdict.effect) verdict.effect(state);
  return std::move(verdict.refusal);
}

}  // namespace wf::detail
