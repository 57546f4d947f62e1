#include "host/c/battle.hpp"

using namespace wf;
using namespace wf::c;

namespace {

MoveGroup group_of(const wf_order& order) {
  const auto units = array<const UnitId>(order.units, order.count, "units");
  MoveGroup group{.units = {units.begin(), units.end()}, .fight = !order.ignore_enemies};
  if (from_c(order.area) != Area{}) group.area = from_c(order.area);
  if (!order.to_weak_spot) group.to = from_c(order.cell);
  return group;
}

decltype(Order::action) action_of(const wf_order& order) {
  switch (order.type) {
    case WF_ORDER_MOVE:
      return Move{order.unit, from_c(order.cell)};
    case WF_ORDER_FOLLOW:
      return Follow{order.unit, order.target};
    case WF_ORDER_ATTACK:
      return Attack{order.unit, order.target};
    case WF_ORDER_HALT:
      return Halt{order.unit};
    case WF_ORDER_MOVE_GROUP:
      return group_of(order);
    case WF_ORDER_SUMMON:
      return Summon{order.kind, from_c(order.cell)};
    case WF_ORDER_BUILD_WALL:
      return BuildWall{from_c(order.area)};
    case WF_ORDER_REMOVE_WALL:
      return RemoveWall{from_c(order.area)};
    default:
      throw Error("wf_order.type is " + std::to_string(order.type) +
                  ", but must be WF_ORDER_MOVE to WF_ORDER_REMOVE_WALL");
  }
}

Order order_of(const wf_order* order) {
  const wf_order checked = checked_options(&WF_GIVEN(order), "wf_order");
  return {checked.faction, action_of(checked)};
}

wf_refusal refusal_to_c(const Refusal& it) {
  wf_refusal refusal{it.tick, it.faction, {}};
  copy_text(it.reason, refusal.reason);
  return refusal;
}

}  // namespace

wf_status wf_battle_order(wf_battle* battle, const wf_order* order) {
  return change_battle(battle, [&](Battle& it) { throw_if_refused(it.order(order_of(order))); });
}

wf_status wf_battle_check(const wf_battle* battle, const wf_order* order) {
  return read_battle(battle, [&](const Battle& it) { throw_if_refused(it.check(order_of(order))); });
}

wf_status wf_battle_refusals(const wf_battle* battle, wf_refusal* refusals, size_t room, size_t* count) {
  return read_battle(battle, [&](const Battle& it) { write_list(it.refusals(), refusals, room, count, refusal_to_c); });
}
