// Each order has one function. It checks the order against a battle that it cannot change, and either throws an `Error`
// with the reason for refusing it, or returns what carrying it out does.
#include "host/battle/order_executor.hpp"

#include <algorithm>
#include <functional>

#include "host/battle/building_ground.hpp"
#include "host/battle/cells.hpp"
#include "host/battle/command/actions.hpp"
#include "host/battle/command/order_batch.hpp"
#include "host/battle/commander.hpp"
#include "host/battle/scenario/check.hpp"
#include "host/battle/teams.hpp"
#include "host/maps/files/text.hpp"
#include "warfield/error.hpp"

namespace wf::detail {
namespace {

using Effect = std::function<void(BattleState&)>;

using Batch = OrderBatch::Type;

class OrderExecutor {
 public:
  OrderExecutor(const BattleState& state, int faction)
      : state_(state), scenario_(state.scenario()), faction_(faction) {}

  Effect operator()(const Move& move) const { return to_one_unit({Batch::move, {move.unit}, {move.to}}); }
  Effect operator()(const Attack& attack) const {
    return to_one_unit({Batch::attack, {attack.unit}, {}, {attack.target}});
  }
  Effect operator()(const Halt& halt) const { return to_one_unit({Batch::halt, {halt.unit}}); }

  Effect operator()(const Follow& follow) const {
    check_own(state_.units.living(follow.unit));
    if (follow.leader == follow.unit) throw Error(fmt::format("unit {} cannot follow itself", follow.unit));
    check_accepted({Batch::move, {follow.unit}, {own_unit(follow.leader).cell()}});
    return [follow](BattleState& battle) {
      replace_orders(battle, {&follow.unit, 1}, kernels::kUnitOrder);
      battle.unit_orders.set(follow.unit, {.type = UnitOrder::Type::follow, .others = {follow.leader}});
    };
  }

  Effect operator()(const OrderBatch& batch) const {
    check_accepted(batch);
    return [batch](BattleState& battle) { carry_out(battle, batch); };
  }

  Effect operator()(const PackedActions& packed) const {
    return [all = unpack_actions(state_, packed)](BattleState& battle) { give_actions(battle, all.ids, all.actions); };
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

    const UnitState& first = members.front();
    const std::optional<Cell> to = move.to ? move.to : find_weak_spot(state_, faction_, first.cell(), mover_of(first));
    if (!to) throw Error("the group cannot get to any enemy");
    // Each mover needs a field, and so a group, of its own.
    std::map<int, std::vector<UnitId>> by_mover;
    for (const UnitState& member : members) {
      const int mover = mover_of(member);
      if (is_open(mover, *to) && state_.battlefield.joined(mover, member.cell(), *to))
        by_mover[mover].push_back(member.id);
    }
    if (by_mover.empty()) {
      check_open(mover_of(first), *to);
      throw Error(fmt::format("no unit of the group can get to {}", text_of(*to)));
    }
    if (std::ranges::count(in_use, false) < std::ssize(by_mover)) {
      throw Error(fmt::format("{} groups are on the move, which is the limit", kernels::kMaxGroups));
    }

    const Group group{true, faction_, *to, move.fight};
    return [in_use, group, by_mover = std::move(by_mover)](BattleState& battle) {
      int index = 0;
      for (const auto& [mover, ids] : by_mover) {
        while (in_use[index]) ++index;
        Group own = group;
        own.size = static_cast<std::uint32_t>(ids.size());
        own.mover = mover;
        battle.group_orders.form(index, own);
        replace_orders(battle, ids, kernels::order_kind_of_group(index++));
      }
    };
  }

  Effect operator()(const RegimentOrder& order) const {
    const Regiments& regiments = state_.regiments;
    check_regiments_named(order, regiments.count());
    const RegimentState& regiment = regiments[order.regiment];
    const std::string called = "regiment " + files::shown(regiment.name);
    if (regiment.faction != faction_) {
      throw Error(
          fmt::format("{} belongs to {}, not to {}", called, scenario_.factions[regiment.faction].name, name()));
    }
    if (!regiment.steady())
      throw Error(fmt::format("{} is {}", called, kConditionNames[static_cast<int>(regiment.condition)]));
    if (scenario_.kinds[regiment.kind].move_ticks == 0) throw Error(called + " never moves");
    check_stance(order.stance, scenario_.factions[faction_]);
    if (order.queued && regiment.orders.size() >= kMaxWaypoints) {
      throw Error(fmt::format("{} has {} orders, which is the limit", called, kMaxWaypoints));
    }
    if (order.target) {
      const RegimentState& target = regiments[*order.target];
      const std::string enemy = "regiment " + files::shown(target.name);
      if (are_friends(scenario_, target.faction, faction_))
        throw Error(fmt::format("{} is a friend of {}", enemy, called));
      if (!order.queued && target.as_seen_by(faction_).alive == 0) {
        throw Error(target.alive() > 0
                        ? fmt::format("{} does not know where {} is", name(), enemy)
                        : fmt::format("{} is {}", enemy, kConditionNames[static_cast<int>(target.condition)]));
      }
    }
    const int mover = state_.battlefield.mover_of(regiment.kind);
    for (const Cell to : order.waypoints) {
      check_open(mover, to);
      if (state_.battlefield.joined(mover, regiment.seen.central, to)) continue;
      throw Error(fmt::format("{} cannot get to {}", called, text_of(to)));
    }
    return [order](BattleState& battle) {
      if (!order.queued) replace_orders(battle, battle.regiments.roster(order.regiment), kernels::kNoOrder);
      battle.manoeuvres.give(order, false);
    };
  }

  Effect operator()(const Summon& summon) const {
    const UnitKind& kind = scenario_.kinds[summon.kind];
    if (state_.units.wiped_out(faction_)) throw Error(fmt::format("{} is beaten", name()));
    if (kind.price == 0) throw Error(fmt::format("{} has no price, so it cannot be summoned", kind.name));
    check_open(state_.battlefield.mover_of(summon.kind), summon.at);
    check_free({summon.at, {1, 1}});
    check_own_ground({state_, faction_, {summon.at, {1, 1}}}, summon.at);
    check_funds(kind.name, kind.price);
    check_count(state_.units.alive() + 1, "units");
    return [unit = NewUnit{faction_, {summon.at, summon.kind}}](BattleState& battle) {
      battle.economy.pay_for(unit.faction, unit.placement.kind);
      battle.regiments.recruit({unit});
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

  [[nodiscard]] Effect to_one_unit(const OrderBatch& batch) const {
    check_own(state_.units.living(batch.units.front()));
    return (*this)(batch);
  }

  /// Throws with the reason for the first order of a batch that is not accepted.
  void check_accepted(const OrderBatch& batch) const {
    const std::vector<OrderStatus> statuses = statuses_of(state_, batch);
    for (std::size_t row = 0; row < statuses.size(); ++row) {
      if (statuses[row] != OrderStatus::accepted) throw Error(reason_for(statuses[row], batch, row));
    }
  }

  /// Asking for a unit that is not alive throws the reason for that.
  [[nodiscard]] std::string reason_for(OrderStatus status, const OrderBatch& batch, std::size_t row) const {
    const UnitState unit = state_.units.living(batch.units[row]);
    const std::string& kind = scenario_.kinds[unit.kind].name;
    if (status == OrderStatus::immobile) return fmt::format("unit {} ({}) never moves", unit.id, kind);
    if (status == OrderStatus::unarmed) return fmt::format("unit {} ({}) is unarmed", unit.id, kind);
    if (batch.type == Batch::move) {
      check_open(mover_of(unit), checked_cell(batch.cells[row], scenario_.map.size(), "the goal"));
      return fmt::format("unit {} cannot get to {}", unit.id, text_of(batch.cells[row]));
    }
    const UnitId target = state_.units.living(batch.targets[row]).id;
    return status == OrderStatus::target_friendly ? fmt::format("unit {} is a friend of unit {}", target, unit.id)
                                                  : fmt::format("{} does not see unit {}", name(), target);
  }

  [[nodiscard]] int mover_of(const UnitState& unit) const { return state_.battlefield.mover_of(unit.kind); }
  [[nodiscard]] bool is_open(int mover, Cell cell) const { return state_.battlefield.map(mover)[cell] != kWall; }

  void check_open(int mover, Cell cell) const {
    if (!is_open(mover, cell)) throw Error(fmt::format("{} is a wall", text_of(cell)));
  }

  void check_free(Area area) const {
    const Grid<std::uint32_t> occupants = state_.units.occupants(area);
    for_each_cell(area, [&](Cell at) {
      if (occupants[at - area.corner] == kernels::kNoSlot) return;
      throw Error(fmt::format("unit {} stands on {}", state_.units.at(at)->id, text_of(at)));
    });
  }

  void check_own_ground(const BuildingGround& ground, Cell cell) const {
    if (!ground.contains(cell))
      throw Error(fmt::format("{} is not on or beside the ground of {}", text_of(cell), name()));
  }

  void check_funds(const std::string& what, std::int64_t price) const {
    const int funds = state_.economy.funds(faction_);
    if (price > funds) throw Error(fmt::format("{} costs {}, but {} has {}", what, price, name(), funds));
  }

  [[nodiscard]] Effect set_walls(Area area, bool walls) const {
    const BuildingGround ground(state_, faction_, area);
    std::int64_t changes = 0;
    for_each_cell(area, [&](Cell at) {
      if ((scenario_.map[at] == kWall) == walls) return;
      check_own_ground(ground, at);
      ++changes;
    });
    if (changes == 0)
      throw Error(fmt::format("there is {} wall at {}", walls ? "already a" : "no", text_of(area.corner)));
    const std::int64_t price = changes * scenario_.rules.wall_price;
    check_funds(walls ? "the wall" : "removing the wall", price);
    return [area, walls, price, faction = faction_](BattleState& battle) {
      battle.economy.pay(faction, static_cast<int>(price));
      battle.battlefield.set_walls(area, walls);
      battle.units.copy_walls(area);
      battle.unit_orders.forget_paths();
      battle.manoeuvres.forget_routes();
      battle.regiments.publish();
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
