#include "host/battle/state.hpp"

#include <algorithm>

#include "host/battle/cells.hpp"
#include "host/battle/command/actions.hpp"
#include "host/battle/commander.hpp"
#include "host/battle/memory_check.hpp"
#include "host/battle/order_executor.hpp"
#include "host/battle/regiments/deployment.hpp"
#include "host/battle/regiments/morale.hpp"
#include "host/battle/regiments/muster.hpp"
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
      regiments(battlefield, units, tick, std::move(data.regiments)),
      triggers(battlefield, regiments, std::move(data.triggers)),
      economy(scenario(), std::move(data.economy)),
      order_queue(std::move(data.order_queue)),
      group_orders(std::move(data.group_orders)),
      fields(battlefield, units, scouting, group_orders, tick, clock, data.fields),
      unit_orders(battlefield, fields, std::move(data.unit_orders)),
      generals(battlefield, regiments, manoeuvres, fields, tick, std::move(data.generals)),
      victory(battlefield, units, regiments, triggers, economy, data.victory) {}

BattleData BattleState::data() const {
  return {scenario(),          tick,
          battlefield.data(),  units.data(),
          economy.data(),      order_queue.data(),
          group_orders.data(), unit_orders.data(),
          fields.data(),       victory.data(),
          regiments.data(),    triggers.data(),
          generals.data()};
}

std::shared_ptr<BattleState> BattleState::start(const Device& device, const Scenario& scenario) {
  const Turn turn = Access::state(device)->take_turn();
  check_scenario(scenario);
  std::size_t count = 0;
  for (const Faction& faction : scenario.factions) count += faction.units.size();
  for (const Regiment& regiment : scenario.regiments) count += regiment.cells.size();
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
    for (const Regiment& regiment : scenario.regiments) {
      if (regiment.faction != index || regiment.arrives) continue;
      for (const Cell at : regiment.cells) placements.push_back({at});
    }
    if (!scenario.regiments.empty()) std::ranges::sort(placements, kernels::reads_before, &Placement::cell);
    if (!faction.home && !placements.empty()) faction.home = middle_of(placements);
    data.economy.push_back({.funds = faction.budget.start});
  }
  data.units.casualties.resize(scenario.factions.size());
  data.fields.retreats.resize(scenario.factions.size());
  if (std::ranges::any_of(scenario.factions, &Faction::general)) data.generals.resize(scenario.factions.size());
  data.units.has_regiments = needs_regiments(scenario);
  if (data.units.has_regiments) data.regiments.all = muster(scenario, armies);
  data.triggers = Triggers::data_of(scenario);
  data.scenario.regiments = {};
  data.scenario.regiment_orders = {};

  auto state = std::make_shared<BattleState>(device, std::move(data));
  state->regiments.add(armies);
  state->regiments.dress();
  state->review(state->units.report_opening(state->view()));
  return state;
}

kernels::BattleView BattleState::view() const {
  kernels::BattleView battle = units.view();
  fields.add_to(battle);
  battle.order_steps = unit_orders.steps();
  battle.rng = {scenario().seed, tick};
  return battle;
}

std::vector<Unit> BattleState::public_units(std::span<const UnitState> states) const {
  const std::vector<kernels::Station> stations = units.stations_of(states);
  std::vector<Unit> all;
  all.reserve(states.size());
  for (const UnitState& unit : states) {
    const int regiment = stations.empty() ? -1 : stations[all.size()].regiment;
    const Activity activity =
        unit.activity(scenario().rules.rally_ticks, regiment >= 0 && !regiments[regiment].steady());
    all.push_back({unit.id, unit.faction, unit.kind, unit.cell(), unit.health, unit.reload > 0, activity, regiment});
  }
  return all;
}

bool BattleState::carry_out(const Triggers::Waiting& waiting) {
  const int index = waiting.order.regiment;
  RegimentState& regiment = regiments[index];
  if (!waiting.is_arrival) {
    give_or_note_refusal({regiment.faction, waiting.order});
    return true;
  }
  const std::vector<Cell> cells =
      fit_in(battlefield.map(battlefield.mover_of(regiment.kind)), regiment.arrival_cells, [this](Area area) {
        Grid<std::uint8_t> taken(area.size);
        const Grid<std::uint32_t> occupants = units.occupants(area);
        std::ranges::transform(occupants.values(), taken.values().begin(),
                               [](std::uint32_t slot) { return slot != kernels::kNoSlot ? 1 : 0; });
        return taken;
      });
  if (cells.empty() || units.slots() + cells.size() > kMaxCount) return false;
  regiment.condition = RegimentCondition::steady;
  regiment.arrival_cells = {};
  regiment.newly_ordered = true;
  place_at(regiment, cells);
  std::vector<NewUnit> arrived;
  arrived.reserve(cells.size());
  for (const Cell at : cells) arrived.push_back({regiment.faction, {at, regiment.kind}, index});
  regiments.add(arrived);
  regiments.log(BattleEvent::Type::arrived, index);
  return true;
}

void BattleState::review(const kernels::TickEvents& events) {
  scouting.look(tick);
  if (regiments.count() > 0) {
    regiments.take_tallies();
    if (tick % kTicksPerReview == 0) {
      regiments.survey(view());
      if (update_morale(regiments, scenario(), tick)) {
        regiments.dress();
        regiments.publish();
      }
    }
    triggers.watch(view(), tick);
  }
  victory.update(events, tick);
}

void BattleState::complete(Recording& recorded) const {
  if (has_new_actions) recorded.orders.push_back({tick, {0, pack_actions(*this)}});
  recorded.hashes.push_back(hash());
}

void BattleState::run_tick() {
  if (recording) clock.time(&StageTimes::upkeep, [this] { complete(*recording); });
  has_new_actions = false;
  clock.time(&StageTimes::orders, [this] {
    while (const std::optional<AnyOrder> order = order_queue.take_due(tick)) give_or_note_refusal(*order);
    triggers.take_due(tick, [this](const Triggers::Waiting& waiting) { return carry_out(waiting); });
    command_factions(*this);
    generals.command();
    for (Refusal& refusal : unit_orders.advance(units, tick)) order_queue.add_refusal(std::move(refusal));
  });
  fields.begin_tick();
  if (regiments.count() > 0) clock.time(&StageTimes::orders, [this] { manoeuvres.advance(view()); });
  // The units time their own stages, and the rest is upkeep.
  clock.time(&StageTimes::upkeep, [this] {
    const kernels::TickEvents events = units.run_tick(view(), clock);
    if (++tick % kTicksPerSort == 0) units.sort();
    group_orders.disband_idle(events, units);
    economy.refill(tick);
    review(events);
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
