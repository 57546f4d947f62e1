#include "warfield/battle.hpp"

#include <fmt/core.h>

#include "host/battle/commander.hpp"
#include "host/battle/memory_check.hpp"
#include "host/battle/order_executor.hpp"
#include "host/battle/scenario/check.hpp"
#include "kernels/tasks/battle_counts.hpp"
#include "kernels/tasks/fields.hpp"
#include "warfield/error.hpp"

namespace wf {

std::string to_string(Activity activity) {
  constexpr const char* kNames[] = {"free", "fleeing", "halted", "on_errand", "in_group"};
  return kNames[static_cast<int>(activity)];
}

std::string to_string(Ending ending) {
  constexpr const char* kNames[] = {"none", "elimination", "objective", "time_limit", "collapse", "losses"};
  return kNames[static_cast<int>(ending)];
}

Battle::Battle(const Device& device, const Scenario& scenario) : state_(detail::BattleState::start(device, scenario)) {}

const detail::BattleState& Battle::state() const {
  if (state_->changing) {
    throw Error("the battle was cut short by an earlier failure; go on from a save", Error::Cause::device);
  }
  return *state_;
}

detail::BattleState& Battle::mutable_state() {
  std::ignore = state();
  return *state_;
}

Battle Battle::clone(std::optional<std::uint64_t> seed) const {
  const detail::Turn turn = state_->device().take_turn();
  detail::BattleData data = state().data();
  // The seed deals out the fields' turns, so with another they cannot go on where they are.
  if (seed && std::exchange(data.scenario.seed, *seed) != *seed) data.fields.due = true;
  const auto copy = std::make_shared<detail::BattleState>(device(), std::move(data));
  copy->units.copy_from(state().units);
  copy->regiments.copy_rosters(state().regiments);
  copy->scouting.copy_from(state().scouting);
  copy->fields.copy_flow_fields(state().fields);
  return Battle(copy);
}

void Battle::check_room(const Device& device, Size map, std::size_t units, int factions) {
  detail::check_count(units, "units");
  detail::check_range("the number of factions", factions, 2, kMaxFactions);
  detail::check_room(device, checked_size(map), units, factions, factions);
}

void Battle::run(int ticks) {
  if (ticks < 0) throw Error(fmt::format("ticks is {}, but a battle cannot run backwards", ticks));
  for (int i = 0; i < ticks; ++i) {
    const detail::Turn turn = state_->device().take_turn();
    if (decided()) {
      // So that a loop which runs on after the end does not count the last blows again.
      if (i == 0) state_->units.clear_log();
      return;
    }
    state_->changing = true;
    state_->run_tick();
    state_->changing = false;
  }
}

std::optional<std::string> Battle::order(const Order& order) {
  const detail::Turn turn = state_->device().take_turn();
  return mutable_state().give_and_record(detail::AnyOrder::from(order));
}

std::optional<std::string> Battle::check(const Order& order) const {
  const detail::Turn turn = state_->device().take_turn();
  return refusal_of(state(), detail::AnyOrder::from(order));
}

std::optional<std::string> Battle::order(int faction, const RegimentOrder& order) {
  const detail::Turn turn = state_->device().take_turn();
  return mutable_state().give_and_record({faction, order});
}

std::optional<std::string> Battle::check(int faction, const RegimentOrder& order) const {
  const detail::Turn turn = state_->device().take_turn();
  return refusal_of(state(), {faction, order});
}

std::vector<Refusal> Battle::refusals() const {
  const detail::Turn turn = state_->device().take_turn();
  return state().order_queue.data().refusals;
}
std::int64_t Battle::tick() const {
  const detail::Turn turn = state_->device().take_turn();
  return state().tick;
}
Ending Battle::ending() const {
  const detail::Turn turn = state_->device().take_turn();
  return state().victory.data().ending;
}
std::optional<int> Battle::winner() const {
  const detail::Turn turn = state_->device().take_turn();
  return state().victory.data().winner;
}
std::vector<std::string> Battle::winners() const {
  const detail::Turn turn = state_->device().take_turn();
  const std::optional<int> first = winner();
  std::vector<std::string> names;
  for (int faction = 0; first && faction < std::ssize(scenario().factions); ++faction) {
    if (are_friends(scenario(), faction, *first)) names.push_back(scenario().factions[faction].name);
  }
  return names;
}
std::uint64_t Battle::hash() const {
  const detail::Turn turn = state_->device().take_turn();
  return state().hash();
}
StageTimes Battle::last_tick_times() const {
  const detail::Turn turn = state_->device().take_turn();
  return state().clock.last();
}
Terrain Battle::terrain() const {
  const detail::Turn turn = state_->device().take_turn();
  return state().battlefield.terrain();
}
Device Battle::device() const { return terrain().device(); }
const Scenario& Battle::scenario() const {
  const detail::Turn turn = state_->device().take_turn();
  return state().scenario();
}

std::vector<FactionStatus> Battle::factions() const {
  const detail::Turn turn = state_->device().take_turn();
  const detail::UnitTable& units = state().units;
  kernels::Backend& backend = state().device().backend();
  const std::size_t runs = kernels::RowRuns::grid(scenario().map.size()).cells();
  std::vector<FactionStatus> all;
  all.reserve(scenario().factions.size());
  for (int faction = 0; faction < std::ssize(scenario().factions); ++faction) {
    const auto states = units.states(faction);
    const kernels::CountLead count_lead{{}, state().battlefield.costs(), state().fields.all_influence(), {}, faction};
    all.push_back({.name = scenario().factions[faction].name,
                   .alive = units.alive(faction),
                   .fallen = units.fallen(faction),
                   .territory = units.cells_held(faction),
                   .health = reduce(backend, states.size(), kernels::SumHealth{{}, states.data()}).sum,
                   .lead = reduce(backend, runs, count_lead).sum,
                   .funds = state().economy.funds(faction)});
  }
  return all;
}

std::vector<Unit> Battle::units() const {
  const detail::Turn turn = state_->device().take_turn();
  return state().public_units(state().units.read_living());
}

std::vector<RegimentStatus> Battle::regiments() const {
  const detail::Turn turn = state_->device().take_turn();
  std::vector<RegimentStatus> all;
  all.reserve(state().regiments.count());
  for (int index = 0; index < state().regiments.count(); ++index) all.push_back(state().regiments.status(index));
  return all;
}

std::vector<KindAccount> Battle::accounts() const {
  const detail::Turn turn = state_->device().take_turn();
  std::map<std::pair<int, int>, KindAccount> sums;
  for (const detail::RegimentState& regiment : state().regiments.data().all) {
    KindAccount& sum = sums[{regiment.faction, regiment.kind}];
    sum = {regiment.faction, regiment.kind, sum.alive + regiment.alive(), sum.fallen + regiment.fallen,
           sum.kills + regiment.kills};
  }
  std::vector<KindAccount> all;
  all.reserve(sums.size());
  for (const auto& [key, sum] : sums) all.push_back(sum);
  return all;
}

std::vector<BattleEvent> Battle::events() const {
  const detail::Turn turn = state_->device().take_turn();
  return state().regiments.data().events;
}

std::optional<Unit> Battle::unit(UnitId id) const {
  const detail::Turn turn = state_->device().take_turn();
  const kernels::UnitState found = state().units.find({&id, 1}).front();
  return found.alive() ? std::optional(state().public_unit(found)) : std::nullopt;
}

std::optional<Unit> Battle::unit_at(Cell cell) const {
  const detail::Turn turn = state_->device().take_turn();
  const auto found = state().units.at(checked_cell(cell, scenario().map.size(), "the cell"));
  return found ? std::optional(state().public_unit(*found)) : std::nullopt;
}

Grid<std::uint8_t> Battle::territory() const {
  const detail::Turn turn = state_->device().take_turn();
  return state().units.read_territory();
}

void Battle::territory(std::span<std::uint8_t> out) const {
  const detail::Turn turn = state_->device().take_turn();
  state().units.read_territory(out);
}

const Layer& Battle::influence(int faction) const {
  const detail::Turn turn = state_->device().take_turn();
  return state().fields.influence(detail::checked_faction(faction, scenario()));
}

std::optional<Cell> Battle::weak_spot(int faction, Cell from) const {
  const detail::Turn turn = state_->device().take_turn();
  return find_weak_spot(state(), detail::checked_faction(faction, scenario()),
                        checked_cell(from, scenario().map.size(), "the cell"));
}

}  // namespace wf
