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

Soldier soldier_of(const Scenario& setting, UnitId id, int faction, Placement unit) {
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

BattleState::BattleState(const Device& device, Scenario checked_setting, Ledger first_ledger)
    : setting(std::move(checked_setting)),
      ledger(std::move(first_ledger)),
      terrain(device, setting.map),
      roster(*Access::state(terrain), setting),
      guidance(terrain, setting, ledger, roster, clock) {
  Access::state(terrain)->sealed = true;
}

std::shared_ptr<BattleState> BattleState::start(const Device& device, const Scenario& scenario) {
  check_scenario(scenario);
  std::size_t count = 0;
  for (const Faction& faction : scenario.factions) count += faction.units.size();
  check_room(device, scenario, count);
  Scenario setting = scenario;
  Ledger ledger;
  ledger.schedule = std::exchange(setting.orders, {});
  std::ranges::stable_sort(ledger.schedule, {}, &TimedOrder::tick);
  std::ranges::reverse(ledger.schedule);

  std::vector<Soldier> soldiers;
  for (int index = 0; index < std::ssize(setting.factions); ++index) {
    Faction& faction = setting.factions[index];
    std::vector<Placement> units = std::exchange(faction.units, {});
    std::ranges::sort(units, {}, [](const Placement& unit) { return reading_order(unit.cell); });
    for (const Placement& unit : units) soldiers.push_back(soldier_of(setting, ledger.next_id++, index, unit));
    if (!faction.home && !units.empty()) faction.home = middle_of(units);
    ledger.accounts[index].funds = faction.budget.start;
  }

  auto state = std::make_shared<BattleState>(device, std::move(setting), std::move(ledger));
  state->enlist(soldiers);
  state->backend().for_each(state->roster.slots(), kernels::Report{state->board()});
  state->settle_accounts(state->roster.take_tidings());
  return state;
}

int BattleState::checked_faction(int faction) const { return detail::checked_faction(faction, setting); }

Soldier BattleState::living_unit(UnitId id) {
  if (id >= ledger.next_id) throw Error(fmt::format("there is no unit {}", id));
  const Soldier soldier = roster.find({&id, 1}).front();
  if (!soldier.alive()) throw Error(fmt::format("unit {} has fallen", id));
  return soldier;
}

kernels::Board BattleState::board() const {
  kernels::Board board = guidance.board();
  board.errands = errand_steps.data();
  board.errand_count = static_cast<std::uint32_t>(errand_steps.size());
  return board;
}

bool BattleState::joined(Cell from, Cell to) const {
  // The host has the map, so labelling its regions needs no download.
  const Grid<Cost>& map = setting.map;
  const auto label = [&] { return Regions(map.values().data(), map.size(), map.width()); };
  return Access::state(terrain)->regions->get(label).joined(from, to);
}

Unit BattleState::unit_of(const Soldier& soldier) const {
  const Activity activity = soldier.fleeing(setting.rules.rally_ticks) ? Activity::fleeing
                            : soldier.duty >= kernels::kFirstGroup     ? Activity::in_group
                            : soldier.duty == kernels::kErrand         ? Activity::on_errand
                            : soldier.duty == kernels::kStand          ? Activity::halted
                                                                       : Activity::free;
  return {soldier.id, soldier.faction, soldier.kind, soldier.cell(), soldier.health, soldier.reload > 0, activity};
}

void BattleState::run_tick() {
  if (recording) clock.time(&StageTimes::upkeep, [this] { recording->hashes.push_back(hash()); });
  clock.time(&StageTimes::orders, [this] { give_orders(); });
  guidance.refresh_fields();
  const kernels::Board now = board();
  clock.time(&StageTimes::decisions, [&] { backend().for_each(roster.slots(), kernels::Decide{now}); });
  clock.time(&StageTimes::moves, [&] {
    backend().for_each(roster.slots(), kernels::Claim{now});
    backend().for_each(roster.slots(), kernels::Settle{now});
  });
  guidance.outdate();
  clock.time(&StageTimes::upkeep, [this] {
    const kernels::Tidings tidings = roster.take_tidings();
    if (++ledger.tick % kTicksPerSort == 0) roster.sort();
    dismiss_still_groups(tidings);
    settle_accounts(tidings);
  });
  clock.end_tick();
}

void BattleState::give_orders() {
  std::vector<TimedOrder>& schedule = ledger.schedule;
  for (; !schedule.empty() && schedule.back().tick <= ledger.tick; schedule.pop_back()) {
    const Order& order = schedule.back().order;
    if (auto reason = give_order(*this, order, true)) refuse(order.faction, std::move(*reason));
  }
  command_factions(*this);
  lead_errands(*this);
}

void BattleState::dismiss_still_groups(const kernels::Tidings& tidings) {
  for (int index = 0; index < kernels::kMaxGroups; ++index) {
    Group& group = ledger.groups[index];
    group.still_ticks = group.active && tidings.group_stirred[index] == 0 ? group.still_ticks + 1 : 0;
    if (group.still_ticks < kStillTicks) continue;
    const auto duty = static_cast<kernels::Duty>(kernels::kFirstGroup + index);
    backend().for_each(roster.slots(), kernels::Dismiss{roster.board().soldiers, duty});
    group = {};
  }
}

void BattleState::settle_accounts(const kernels::Tidings& tidings) {
  bool due = ledger.tick % setting.rules.solve_ticks == 0;
  for (int faction = 0; faction < factions(); ++faction) {
    Account& account = ledger.accounts[faction];
    const Budget& budget = setting.factions[faction].budget;
    account.fallen += tidings.fallen[faction];
    account.badly_hurt = tidings.badly_hurt[faction] != 0;
    due = due || (account.badly_hurt && !account.retreats);
    if (budget.refill_ticks > 0 && ledger.tick > 0 && ledger.tick % budget.refill_ticks == 0) {
      account.funds = std::min(account.funds + 1, budget.limit);
    }
  }
  ledger.fields_due = false;
  if (due) make_fields_due();
  judge(*this, tidings);
}

void BattleState::make_fields_due() {
  ledger.fields_due = true;
  for (Account& account : ledger.accounts) account.retreats = account.badly_hurt;
  guidance.outdate();
}

void BattleState::buy(int faction, int kind, Cell at, std::vector<Soldier>& recruits) {
  recruits.push_back(soldier_of(setting, ledger.next_id++, faction, {at, kind}));
  ledger.accounts[faction].funds -= setting.kinds[kind].price;
  ++ledger.accounts[faction].summoned;
}

void BattleState::enlist(std::span<const Soldier> recruits) {
  if (recruits.empty()) return;
  roster.enlist(recruits);
  guidance.outdate();
}

void BattleState::refuse(int faction, std::string reason) {
  if (ledger.refusals.size() >= kMaxRefusals) ledger.refusals.erase(ledger.refusals.begin());
  ledger.refusals.push_back({ledger.tick, faction, std::move(reason)});
}

std::uint64_t BattleState::hash() {
  const kernels::Board now = roster.board();
  std::uint64_t digest = 0;
  const auto add = [&](auto... values) {
    ((digest = kernels::hash_with(digest, static_cast<std::uint64_t>(values))), ...);
  };
  add(ledger.tick, ledger.edits, survey(backend(), roster.slots(), kernels::DigestSoldiers{{}, now.soldiers}).sum,
      survey(backend(), kernels::Runs::grid(terrain.size()).cells(), kernels::DigestTerritory{{}, now.territory}).sum);
  for (const Account& account : ledger.accounts) add(account.funds, account.fallen);
  for (const Group& group : ledger.groups) {
    if (group.active) add(group.to.x, group.to.y, group.fights);
  }
  for (const auto& [unit, errand] : ledger.errands)
    add(unit, errand.aim, errand.to.x, errand.to.y, errand.others.size());
  return digest;
}

BattleState::Ground BattleState::count_ground(int faction) {
  guidance.refresh_influence();
  const std::size_t runs = kernels::Runs::grid(terrain.size()).cells();
  const kernels::Board now = roster.board();
  return {survey(backend(), runs, kernels::CountHeld{{}, now.territory, faction}).sum,
          survey(backend(), runs, kernels::CountLead{{}, now.terrain, guidance.sides(), {}, faction}).sum};
}

}  // namespace wf::detail
