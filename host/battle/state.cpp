#include "host/battle/state.hpp"

#include <algorithm>

#include "host/battle/cells.hpp"
#include "host/battle/commander.hpp"
#include "host/battle/memory_check.hpp"
#include "host/battle/order_executor.hpp"
#include "host/battle/scenario/check.hpp"

namespace wf::detail {
namespace {

constexpr int kTicksPerSort = 32;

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

BattleState::BattleState(const Device& device, BattleData data)
    : tick(data.tick),
      battlefield(device, std::move(data.scenario), std::move(data.battlefield)),
      units(battlefield, std::move(data.units)),
      economy(scenario(), std::move(data.economy)),
      order_queue(std::move(data.order_queue)),
      group_orders(std::move(data.group_orders)),
      fields(battlefield, units, group_orders, tick, clock, data.fields),
      unit_orders(battlefield, fields, std::move(data.unit_orders)),
      victory(battlefield, units, economy, data.victory) {}

BattleData BattleState::data() const {
  return {scenario(),          tick,
          battlefield.data(),  units.data(),
          economy.data(),      order_queue.data(),
          group_orders.data(), unit_orders.data(),
          fields.data(),       victory.data()};
}

std::shared_ptr<BattleState> BattleState::start(const Device& device, const Scenario& scenario) {
  const Turn turn = Access::state(device)->take_turn();
  check_scenario(scenario);
  std::size_t count = 0;
  for (const Faction& faction : scenario.factions) count += faction.units.size();
  check_room(device, scenario, count);

  BattleData data;
  data.scenario = scenario;
  std::vector<ScheduledOrder>& schedule = data.order_queue.schedule;
  for (const TimedOrder& timed : std::exchange(data.scenario.orders, {})) {
    schedule.push_back({timed.tick, AnyOrder::from(timed.order)});
  }
  std::ranges::stable_sort(schedule, {}, &ScheduledOrder::tick);
  std::ranges::reverse(schedule);

  std::vector<NewUnit> armies;
  armies.reserve(count);
  for (int index = 0; index < std::ssize(scenario.factions); ++index) {
    Faction& faction = data.scenario.factions[index];
    std::vector<Placement> placements = std::exchange(faction.units, {});
    std::ranges::sort(placements, {}, [](const Placement& unit) { return reading_order(unit.cell); });
    for (const Placement& placement : placements) armies.push_back({index, placement});
    if (!faction.home && !placements.empty()) faction.home = middle_of(placements);
    data.economy.push_back({.funds = faction.budget.start});
  }
  data.units.casualties.resize(scenario.factions.size());
  data.fields.retreats.resize(scenario.factions.size());

  auto state = std::make_shared<BattleState>(device, std::move(data));
  state->units.add(armies);
  state->victory.update(state->units.report_opening(state->view()), 0);
  return state;
}

kernels::BattleView BattleState::view() const {
  kernels::BattleView battle = units.view();
  fields.add_to(battle);
  battle.order_steps = unit_orders.steps();
  battle.rng = {scenario().seed, tick};
  return battle;
}

Unit BattleState::public_unit(const UnitState& unit) const {
  const Activity activity = unit.fleeing(scenario().rules.rally_ticks) ? Activity::fleeing
                            : unit.in_group()                          ? Activity::in_group
                            : unit.order_kind == kernels::kUnitOrder   ? Activity::on_errand
                            : unit.order_kind == kernels::kHalt        ? Activity::halted
                                                                       : Activity::free;
  return {unit.id, unit.faction, unit.kind, unit.cell(), unit.health, unit.reload > 0, activity};
}

void BattleState::run_tick() {
  if (recording) clock.time(&StageTimes::upkeep, [this] { recording->hashes.push_back(hash()); });
  clock.time(&StageTimes::orders, [this] {
    while (const std::optional<AnyOrder> order = order_queue.take_due(tick)) give_or_note_refusal(*order);
    command_factions(*this);
    for (Refusal& refusal : unit_orders.advance(units, tick)) order_queue.add_refusal(std::move(refusal));
  });
  fields.begin_tick();
  // The units time their own stages, and the rest is upkeep.
  clock.time(&StageTimes::upkeep, [this] {
    const kernels::TickEvents events = units.run_tick(view(), clock);
    if (++tick % kTicksPerSort == 0) units.sort();
    group_orders.disband_idle(events, units);
    economy.refill(tick);
    victory.update(events, tick);
  });
  clock.end_tick();
}

std::optional<std::string> BattleState::give_and_record(const AnyOrder& order) {
  changing = true;
  std::optional<std::string> refusal = execute_order(*this, order);
  if (!refusal && recording) recording->orders.push_back({tick, order});
  changing = false;
  return refusal;
}

void BattleState::give_or_note_refusal(const AnyOrder& order) {
  if (auto reason = execute_order(*this, order)) order_queue.add_refusal({tick, order.faction, std::move(*reason)});
}

}  // namespace wf::detail
