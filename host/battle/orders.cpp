// Each order is checked in full before anything changes. A refusal travels as an `Error` until `give_order` catches it.
#include <algorithm>

#include "host/battle/cells.hpp"
#include "host/battle/scenario/check.hpp"
#include "host/battle/state.hpp"
#include "warfield/error.hpp"

namespace wf::detail {
namespace {

class OrderExecutor {
 public:
  OrderExecutor(BattleState& state, int faction, bool for_real)
      : state_(state), host_(state.host), setting_(state.setting), faction_(faction), for_real_(for_real) {}

  void operator()(const Move& move) {
    check_way(mobile(own_unit(move.unit)), move.to);
    if (for_real_) send(move.unit, {.aim = UnitOrder::Aim::move, .to = move.to});
  }

  void operator()(const Follow& follow) {
    const UnitState self = mobile(own_unit(follow.unit));
    if (follow.leader == follow.unit) throw Error(fmt::format("unit {} cannot follow itself", follow.unit));
    check_way(self, own_unit(follow.leader).cell());
    if (for_real_) send(follow.unit, {.aim = UnitOrder::Aim::follow, .others = {follow.leader}});
  }

  void operator()(const Attack& attack) {
    const UnitKind& kind = setting_.kinds[own_unit(attack.unit).kind];
    if (kind.damage == 0) throw Error(fmt::format("unit {} ({}) is unarmed", attack.unit, kind.name));
    if (state_.living_unit(attack.target).faction == faction_) {
      throw Error(fmt::format("unit {} is a friend of unit {}", attack.target, attack.unit));
    }
    if (!for_real_) return;
    const auto earlier = host_.unit_orders.find(attack.unit);
    if (earlier == host_.unit_orders.end() || earlier->second.aim != UnitOrder::Aim::attack) {
      return send(attack.unit, {.aim = UnitOrder::Aim::attack, .others = {attack.target}});
    }
    std::vector<UnitId>& list = earlier->second.others;
    if (std::ranges::find(list, attack.target) == list.end()) list.push_back(attack.target);
  }

  void operator()(const Halt& halt) {
    own_unit(halt.unit);
    if (for_real_) assign({&halt.unit, 1}, kernels::kHalt);
  }

  void operator()(const MoveGroup& move) {
    std::vector<UnitState> members = state_.roster.read_living();
    std::array<bool, kernels::kMaxGroups> manned{};
    std::vector<UnitId> listed = move.units;
    std::ranges::sort(listed);
    if (!listed.empty() && listed.back() >= host_.next_id) state_.living_unit(listed.back());
    std::erase_if(members, [&](const UnitState& soldier) {
      const bool named = std::ranges::binary_search(listed, soldier.id);
      if (named) check_own(soldier);
      const bool chosen = named || (move.area && move.area->contains(soldier.cell()) && soldier.faction == faction_);
      if (!chosen && soldier.order_kind >= kernels::kFirstGroup)
        manned[soldier.order_kind - kernels::kFirstGroup] = true;
      return !chosen || setting_.kinds[soldier.kind].move_ticks == 0;
    });
    if (members.empty()) throw Error(fmt::format("the group has no unit of {} that can move", name()));

    const std::optional<Cell> to = move.to ? move.to : find_weak_spot(state_, faction_, members.front().cell());
    if (!to) throw Error("the group cannot get to any enemy");
    check_open(*to);
    std::vector<UnitId> ids;
    for (const UnitState& member : members) {
      if (state_.joined(member.cell(), *to)) ids.push_back(member.id);
    }
    if (ids.empty()) throw Error(fmt::format("no unit of the group can get to {}", text_of(*to)));
    const auto index = std::ranges::find(manned, false) - manned.begin();
    if (index == kernels::kMaxGroups) throw Error(fmt::format("{} groups are on the move, which is the limit", index));
    if (!for_real_) return;

    host_.groups[index] = {true, faction_, *to, move.fight, static_cast<std::uint32_t>(ids.size())};
    assign(ids, static_cast<kernels::OrderKind>(kernels::kFirstGroup + index));
    state_.make_fields_due();
  }

  void operator()(const Summon& summon) {
    const UnitKind& kind = setting_.kinds[summon.kind];
    const Account& account = host_.accounts[faction_];
    if (state_.roster.alive(faction_) == 0 && account.fallen > 0) throw Error(fmt::format("{} is beaten", name()));
    if (kind.price == 0) throw Error(fmt::format("{} has no price, so it cannot be summoned", kind.name));
    check_open(summon.at);
    check_free({summon.at, {1, 1}});
    if (kind.price > account.funds) {
      throw Error(fmt::format("{} costs {}, but {} has {}", kind.name, kind.price, name(), account.funds));
    }
    std::size_t units = 1;
    for (int faction = 0; faction < state_.factions(); ++faction) units += state_.roster.alive(faction);
    check_count(units, "units");
    if (!for_real_) return;
    std::vector<UnitState> recruits;
    state_.buy(faction_, summon.kind, summon.at, recruits);
    state_.enlist(recruits);
  }

  void operator()(const BuildWall& build) {
    check_free(build.area);
    for (const Faction& faction : setting_.factions) {
      if (!faction.objective || !build.area.contains(*faction.objective)) continue;
      throw Error(fmt::format("{} is the objective of {}", text_of(*faction.objective), faction.name));
    }
    rebuild(build.area, true);
  }

  void operator()(const RemoveWall& remove) { rebuild(remove.area, false); }

 private:
  [[nodiscard]] const std::string& name() const { return setting_.factions[faction_].name; }

  void check_own(const UnitState& soldier) const {
    if (soldier.faction == faction_) return;
    throw Error(
        fmt::format("unit {} belongs to {}, not to {}", soldier.id, setting_.factions[soldier.faction].name, name()));
  }

  UnitState own_unit(UnitId id) {
    const UnitState soldier = state_.living_unit(id);
    check_own(soldier);
    return soldier;
  }

  [[nodiscard]] UnitState mobile(const UnitState& soldier) const {
    const UnitKind& kind = setting_.kinds[soldier.kind];
    if (kind.move_ticks == 0) throw Error(fmt::format("unit {} ({}) never moves", soldier.id, kind.name));
    return soldier;
  }

  void check_open(Cell cell) const {
    if (setting_.map[cell] == kWall) throw Error(fmt::format("{} is a wall", text_of(cell)));
  }

  void check_way(const UnitState& soldier, Cell to) {
    check_open(to);
    if (!state_.joined(soldier.cell(), to))
      throw Error(fmt::format("unit {} cannot get to {}", soldier.id, text_of(to)));
  }

  void check_free(Area area) const {
    const Grid<std::uint32_t> occupants = state_.roster.occupants(area);
    for_each_cell(area, [&](Cell at) {
      if (occupants[at - area.corner] == kernels::kNoSlot) return;
      throw Error(fmt::format("unit {} stands on {}", state_.roster.at(at)->id, text_of(at)));
    });
  }

  void assign(std::span<const UnitId> ids, kernels::OrderKind order_kind) {
    for (const UnitId id : ids) host_.unit_orders.erase(id);
    state_.roster.assign(state_.view(), ids, order_kind);
  }

  void send(UnitId unit, UnitOrder unit_order) {
    assign({&unit, 1}, kernels::kUnitOrder);
    host_.unit_orders[unit] = std::move(unit_order);
  }

  void rebuild(Area area, bool walls) {
    Grid<Cost>& map = state_.setting.map;
    bool changes = false;
    for_each_cell(area, [&](Cell at) { changes = changes || (map[at] == kWall) != walls; });
    if (!changes) throw Error(fmt::format("there is {} wall at {}", walls ? "already a" : "no", text_of(area.corner)));
    if (!for_real_) return;

    for_each_cell(area, [&](Cell at) {
      if ((map[at] == kWall) == walls) return;
      const auto index = static_cast<std::uint32_t>(at.y * map.width() + at.x);
      host_.edits = kernels::hash_with(host_.edits, index);
      if (walls) {
        host_.buried[index] = std::exchange(map[at], kWall);
      } else {
        const auto ground = host_.buried.extract(index);
        map[at] = ground ? ground.mapped() : kOpenGround;
      }
    });
    Access::state(state_.terrain)->edit(area.corner, cropped(map, area));
    state_.roster.note_walls(area);
    for (auto& [unit, unit_order] : host_.unit_orders) unit_order.plan.clear();
    state_.make_fields_due();
  }

  BattleState& state_;
  HostState& host_;
  const Scenario& setting_;
  int faction_;
  bool for_real_;
};

}  // namespace

std::optional<std::string> give_order(BattleState& state, const Order& order, bool for_real) {
  try {
    if (state.host.ending != Ending::none) throw Error("the battle is decided");
    check_order(order, state.setting);
    std::visit(OrderExecutor(state, order.faction, for_real), order.action);
    return std::nullopt;
  } catch (const Error& error) {
    if (error.cause() != Error::Cause::input) throw;
    return error.what();
  }
}

}  // namespace wf::detail
