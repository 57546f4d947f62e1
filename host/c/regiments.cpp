// Ordering regiments, and reading them, their accounts and their events.
#include <functional>

#include "host/c/battle.hpp"

using namespace wf;
using namespace wf::c;

namespace {

static_assert(WF_NO_REGIMENT == Unit{}.regiment);
static_assert(Formation{WF_FORMATION_PRESENT} == Formation::present &&
              Formation{WF_FORMATION_SQUARE} == Formation::square && Formation{WF_FORMATION_NONE} == Formation::none &&
              WF_FORMATION_NONE + 1 == kFormationNames.size());
static_assert(Manoeuvre{WF_MANOEUVRE_NONE} == Manoeuvre::none && Manoeuvre{WF_MANOEUVRE_HOLD} == Manoeuvre::hold &&
              Manoeuvre{WF_MANOEUVRE_PURSUE} == Manoeuvre::pursue && WF_MANOEUVRE_PURSUE + 1 == kManoeuvreNames.size());
static_assert(Stance{WF_STANCE_HOLD} == Stance::hold && Stance{WF_STANCE_REACH} == Stance::reach &&
              WF_STANCE_REACH + 1 == kStanceNames.size());
static_assert(RegimentCondition{WF_REGIMENT_STEADY} == RegimentCondition::steady &&
              RegimentCondition{WF_REGIMENT_DESTROYED} == RegimentCondition::destroyed &&
              WF_REGIMENT_DESTROYED + 1 == kConditionNames.size());
static_assert(BattleEvent::Type{WF_EVENT_ARRIVED} == BattleEvent::Type::arrived &&
              BattleEvent::Type{WF_EVENT_CONTACT} == BattleEvent::Type::contact &&
              BattleEvent::Type{WF_EVENT_DESTROYED} == BattleEvent::Type::destroyed &&
              WF_EVENT_DESTROYED + 1 == kEventNames.size());

constexpr std::size_t kMostWaypoints = 256;

RegimentOrder regiment_order_of(const wf_regiment_order* given) {
  const wf_regiment_order order = checked_options(given, "wf_regiment_order");
  const auto waypoints = array<const Cell>(order.waypoints, order.count, "waypoints", kMostWaypoints);
  RegimentOrder made{
      .regiment = order.regiment,
      .manoeuvre = static_cast<Manoeuvre>(WF_CONSTANT(order.manoeuvre, WF_MANOEUVRE_NONE, WF_MANOEUVRE_PURSUE)),
      .waypoints = {waypoints.begin(), waypoints.end()},
      .files = order.files,
      .queued = order.queued};
  if (order.has_target) made.target = order.target;
  if (order.has_facing) made.facing = order.facing;
  if (order.has_formation) {
    made.formation = static_cast<Formation>(WF_CONSTANT(order.formation, WF_FORMATION_PRESENT, WF_FORMATION_NONE));
  }
  if (order.has_stance)
    made.stance = static_cast<Stance>(WF_CONSTANT(order.stance, WF_STANCE_ASSAULT, WF_STANCE_REACH));
  return made;
}

wf_regiment_status regiment_to_c(const RegimentStatus& it) {
  wf_regiment_status status{.name = {},
                            .faction = it.faction,
                            .kind = it.kind,
                            .condition = static_cast<int32_t>(it.condition),
                            .alive = it.alive,
                            .fallen = it.fallen,
                            .kills = it.kills,
                            .morale = it.morale,
                            .middle = to_c(it.middle),
                            .facing = it.facing,
                            .formation = static_cast<int32_t>(it.formation),
                            .stance = static_cast<int32_t>(it.stance),
                            .manoeuvre = static_cast<int32_t>(it.manoeuvre),
                            .in_contact = it.in_contact,
                            .full_morale = it.full_morale,
                            .width = it.width,
                            .depth = it.depth,
                            .target = it.target.value_or(WF_NO_REGIMENT),
                            .reserved = {}};
  copy_text(it.name, status.name);
  return status;
}

wf_kind_account account_to_c(const KindAccount& it) { return {it.faction, it.kind, it.alive, it.fallen, it.kills, {}}; }

wf_battle_event event_to_c(const BattleEvent& it) {
  return {it.tick, static_cast<int32_t>(it.type), it.regiment, to_c(it.cell), {}};
}

}  // namespace

wf_status wf_battle_order_regiment(wf_battle* battle, const wf_regiment_order* order) {
  return change_battle(
      battle, [&](Battle& it) { throw_if_refused(it.order(WF_GIVEN(order).faction, regiment_order_of(order))); });
}

wf_status wf_battle_check_regiment(const wf_battle* battle, const wf_regiment_order* order) {
  return read_battle(
      battle, [&](const Battle& it) { throw_if_refused(it.check(WF_GIVEN(order).faction, regiment_order_of(order))); });
}

wf_status wf_battle_find_regiment(const wf_battle* battle, const char* name, int32_t* regiment) {
  return read_battle(battle, [&](const Battle& it) {
    const std::vector<RegimentStatus> all = it.regiments();
    const auto found = std::ranges::find(all, std::string_view(&WF_GIVEN(name)), &RegimentStatus::name);
    WF_GIVEN(regiment) = found != all.end() ? static_cast<int32_t>(found - all.begin()) : WF_NO_REGIMENT;
  });
}

wf_status wf_battle_regiment_of(const wf_battle* battle, uint32_t id, int32_t* regiment) {
  return read_battle(battle, [&](const Battle& it) { WF_GIVEN(regiment) = it.unit(id).value_or(Unit{}).regiment; });
}

wf_status wf_battle_regiments(const wf_battle* battle, wf_regiment_status* regiments, size_t room, size_t* count) {
  return read_battle(battle,
                     [&](const Battle& it) { write_list(it.regiments(), regiments, room, count, regiment_to_c); });
}

wf_status wf_battle_unit_regiments(const wf_battle* battle, int32_t* regiments, size_t room, size_t* count) {
  return read_battle(
      battle, [&](const Battle& it) { write_list(it.units(), regiments, room, count, std::mem_fn(&Unit::regiment)); });
}

wf_status wf_battle_waypoints(const wf_battle* battle, int32_t regiment, wf_cell* cells, size_t room, size_t* count) {
  return read_battle(battle, [&](const Battle& it) {
    const std::vector<RegimentStatus> all = it.regiments();
    if (regiment < 0 || regiment >= std::ssize(all)) throw Error("there is no regiment " + std::to_string(regiment));
    write_list(all[regiment].waypoints, cells, room, count, to_c);
  });
}

wf_status wf_battle_accounts(const wf_battle* battle, wf_kind_account* accounts, size_t room, size_t* count) {
  return read_battle(battle, [&](const Battle& it) { write_list(it.accounts(), accounts, room, count, account_to_c); });
}

wf_status wf_battle_events(const wf_battle* battle, wf_battle_event* events, size_t room, size_t* count) {
  return read_battle(battle, [&](const Battle& it) { write_list(it.events(), events, room, count, event_to_c); });
}
