// The start of a battle, and its tick.
#include "host/battle/state.hpp"

#include <fmt/core.h>

#include <algorithm>

#include "host/battle/cells.hpp"
#include "host/battle/scenario/check.hpp"
#include "kernels/tasks.hpp"
#include "warfield/error.hpp"

namespace wf::detail {
namespace {

constexpr int kTicksPerSort = 32;
constexpr std::size_t kMaxRefusals = 1000;

/// A group whose units have neither moved nor struck for so long has arrived, or never will.
constexpr int kStillTicks = 32;

UnitState new_unit(const Scenario& setting, UnitId id, int faction, Placement unit) {
  return {.id = id,
          .x = static_cast<std::int16_t>(unit.cell.x),
          .y = static_cast<std::int16_t>(unit.cell.y),
          .health = static_cast<std::int16_t>(unit.health > 0 ? unit.health : setting.kinds[unit.kind].health),
          .kind = static_cast<std::uint8_t>(unit.kind),
          .faction = static_cast<std::uint8_t>(faction)};
}

/// The cell of the unit nearest to the middle of them all. They are in reading order.
Cell middle_of(const std::vector<Placement>& units) {
  std::int64_t x = 0;
  std::int64_t y = 0;
  for (const Placement& unit : units) {
    x += unit.cell.x;
    y += unit.cell.y;
  }
  const Cell middle{static_cast<int>(x / std::ssize(units)), static_cast<int>(y / std::ssize(units))};
  return std::ranges::min(units, {}, [&](const Placement& unit) { return kernels::walk_length(unit.cell - middle); })
      .cell;
}

}  // namespace

BattleState::BattleState(const Device& device, Scenario checked_setting, HostState first_host)
    : setting(std::move(checked_setting)),
      host(std::move(first_host)),
      terrain(device, setting.map),
      roster(*Access::state(terrain), setting),
      guidance(terrain, setting, host, roster, clock) {
  Access::state(terrain)->sealed = true;
}

std::shared_ptr<BattleState> BattleState::start(const Device& device, const Scenario& scenario) {
  check_scenario(scenario);
  std::size_t count = 0;
  for (const Faction& faction : scenario.factions) count += faction.units.size();
  check_room(device, scenario, count);
  Scenario setting = scenario;
  HostState host;
  host.schedule = std::exchange(setting.orders, {});
  std::ranges::stable_sort(host.schedule, {}, &TimedOrder::tick);
  std::ranges::reverse(host.schedule);

  std::vector<UnitState> soldiers;
  for (int index = 0; index < std::ssize(setting.factions); ++index) {
    Faction& faction = setting.factions[index];
    std::vector<Placement> units = std::exchange(faction.units, {});
    std::ranges::sort(units, {}, [](const Placement& unit) { return reading_order(unit.cell); });
    for (const Placement& unit : units) soldiers.push_back(new_unit(setting, host.next_id++, index, unit));
    if (!faction.home && !units.empty()) faction.home = middle_of(units);
    host.accounts[index].funds = faction.budget.start;
  }

  auto state = std::make_shared<BattleState>(device, std::move(setting), std::move(host));
  state->enlist(soldiers);
  state->backend().for_each(state->roster.slots(), kernels::ReportEvents{state->view()});
  state->settle_accounts(state->roster.take_events());
  return state;
}

int BattleState::checked_faction(int faction) const { return detail::checked_faction(faction, setting); }

UnitState BattleState::living_unit(UnitId id) {
  if (id >= host.next_id) throw Error(fmt::format("there is no unit {}", id));
  const UnitState soldier = roster.find({&id, 1}).front();
  if (!soldier.alive()) throw Error(fmt::format("unit {} has fallen", id));
  return soldier;
}

kernels::BattleView BattleState::view() const {
  kernels::BattleView battle = guidance.view();
  battle.order_steps = order_steps.data();
  battle.order_step_count = static_cast<std::uint32_t>(order_steps.size());
  return battle;
}

bool BattleState::joined(Cell from, Cell to) const {
  // The host has the map, so labelling its regions needs no download.
  const Grid<Cost>& map = setting.map;
  const auto label = [&] { return Regions(map.values().data(), map.size(), map.width()); };
  return Access::state(terrain)->regions->get(label).joined(from, to);
}

Unit BattleState::unit_of(const UnitState& soldier) const {
  const Activity activity = soldier.fleeing(setting.rules.rally_ticks)   ? Activity::fleeing
                            : soldier.order_kind >= kernels::kFirstGroup ? Activity::in_group
                            : soldier.order_kind == kernels::kUnitOrder  ? Activity::on_errand
                            : soldier.order_kind == kernels::kHalt       ? Activity::halted
                                                                         : Activity::free;
  return {soldier.id, soldier.faction, soldier.kind, soldier.cell(), soldier.health, soldier.reload > 0, activity};
}

void BattleState::run_tick() {
  if (recording) clock.time(&StageTimes::upkeep, [this] { recording->hashes.push_back(hash()); });
  clock.time(&StageTimes::orders, [this] { give_orders(); });
  guidance.refresh_fields();
  const kernels::BattleView now = view();
  clock.time(&StageTimes::decisions, [&] { backend().for_each(roster.slots(), kernels::Decide{now}); });
  clock.time(&StageTimes::moves, [&] {
    backend().for_each(roster.slots(), kernels::ResolveMoves{now});
    backend().for_each(roster.slots(), kernels::ApplyOutcomes{now});
  });
  guidance.outdate();
  clock.time(&StageTimes::upkeep, [this] {
    const kernels::TickEvents events = roster.take_events();
    if (++host.tick % kTicksPerSort == 0) roster.sort();
    dismiss_still_groups(events);
    settle_accounts(events);
  });
  clock.end_tick();
}

void BattleState::give_orders() {
  std::vector<TimedOrder>& schedule = host.schedule;
  for (; !schedule.empty() && schedule.back().tick <= host.tick; schedule.pop_back()) {
    const Order& order = schedule.back().order;
    if (auto reason = give_order(*this, order, true)) refuse(order.faction, std::move(*reason));
  }
  command_factions(*this);
  advance_unit_orders(*this);
}

void BattleState::dismiss_still_groups(const kernels::TickEvents& events) {
  for (int index = 0; index < kernels::kMaxGroups; ++index) {
    Group& group = host.groups[index];
    group.still_ticks = group.active && events.group_moved[index] == 0 ? group.still_ticks + 1 : 0;
    if (group.still_ticks < kStillTicks) continue;
    const auto order_kind = static_cast<kernels::OrderKind>(kernels::kFirstGroup + index);
    backend().for_each(roster.slots(), kernels::ClearOrderKind{roster.view().units, order_kind});
    group = {};
  }
}

void BattleState::settle_accounts(const kernels::TickEvents& events) {
  bool due = host.tick % setting.rules.solve_ticks == 0;
  for (int faction = 0; faction < factions(); ++faction) {
    Account& account = host.accounts[faction];
    const Budget& budget = setting.factions[faction].budget;
    account.fallen += events.fallen[faction];
    account.badly_hurt = events.badly_hurt[faction] != 0;
    due = due || (account.badly_hurt && !account.retreats);
    if (budget.refill_ticks > 0 && host.tick > 0 && host.tick % budget.refill_ticks == 0) {
      account.funds = std::min(account.funds + 1, budget.limit);
    }
  }
  host.fields_due = false;
  if (due) make_fields_due();
  judge(*this, events);
}

void BattleState::make_fields_due() {
  host.fields_due = true;
  for (Account& account : host.accounts) account.retreats = account.badly_hurt;
  guidance.outdate();
}

void BattleState::buy(int faction, int kind, Cell at, std::vector<UnitState>& recruits) {
  recruits.push_back(new_unit(setting, host.next_id++, faction, {at, kind}));
  host.accounts[faction].funds -= setting.kinds[kind].price;
  ++host.accounts[faction].summoned;
}

void BattleState::enlist(std::span<const UnitState> recruits) {
  if (recruits.empty()) return;
  roster.enlist(recruits);
  guidance.outdate();
}

void BattleState::refuse(int faction, std::string reason) {
  if (host.refusals.size() >= kMaxRefusals) host.refusals.erase(host.refusals.begin());
  host.refusals.push_back({host.tick, faction, std::move(reason)});
}

std::uint64_t BattleState::hash() {
  const kernels::BattleView now = roster.view();
  std::uint64_t digest = 0;
  const auto add = [&](auto... values) {
    ((digest = kernels::hash_with(digest, static_cast<std::uint64_t>(values))), ...);
  };
  add(host.tick, host.edits, reduce(backend(), roster.slots(), kernels::HashUnits{{}, now.units}).sum,
      reduce(backend(), kernels::RowRuns::grid(terrain.size()).cells(), kernels::HashTerritory{{}, now.territory}).sum);
  for (const Account& account : host.accounts) add(account.funds, account.fallen);
  for (const Group& group : host.groups) {
    if (group.active) add(group.to.x, group.to.y, group.fights);
  }
  for (const auto& [unit, unit_order] : host.unit_orders)
    add(unit, unit_order.aim, unit_order.to.x, unit_order.to.y, unit_order.others.size());
  return digest;
}

BattleState::Ground BattleState::count_ground(int faction) {
  guidance.refresh_influence();
  const std::size_t runs = kernels::RowRuns::grid(terrain.size()).cells();
  const kernels::BattleView now = roster.view();
  return {reduce(backend(), runs, kernels::CountHeld{{}, now.territory, faction}).sum,
          reduce(backend(), runs, kernels::CountLead{{}, now.terrain, guidance.sides(), {}, faction}).sum};
}

}  // namespace wf::detail
