#include "warfield/battle.hpp"

#include <fmt/core.h>

#include "host/battle/state.hpp"
#include "kernels/tasks.hpp"
#include "warfield/error.hpp"

namespace wf {

std::string to_string(Activity activity) {
  constexpr const char* kNames[] = {"free", "fleeing", "halted", "on_errand", "in_group"};
  return kNames[static_cast<int>(activity)];
}

std::string to_string(Ending ending) {
  constexpr const char* kNames[] = {"none", "elimination", "objective", "time_limit"};
  return kNames[static_cast<int>(ending)];
}

Battle::Battle(const Device& device, const Scenario& scenario) : state_(detail::BattleState::start(device, scenario)) {}

detail::BattleState& Battle::state() const {
  if (state_->changing)
    throw Error("the battle was cut short by an earlier failure; go on from a save", Error::Cause::device);
  return *state_;
}

void Battle::check_room(const Device& device, Size map, std::size_t units, int factions) {
  detail::check_count(units, "units");
  detail::check_range("the number of factions", factions, 2, kMaxFactions);
  detail::check_room(device, checked_size(map), units, factions, factions);
}

void Battle::run(int ticks) {
  if (ticks < 0) throw Error(fmt::format("ticks is {}, but a battle cannot run backwards", ticks));
  for (int i = 0; i < ticks && !decided(); ++i) {
    state_->changing = true;
    state_->run_tick();
    state_->changing = false;
  }
}

std::optional<std::string> Battle::order(const Order& order) {
  const std::int64_t now = tick();
  state_->changing = true;
  std::optional<std::string> refusal = give_order(*state_, order, true);
  if (!refusal && state_->recording) state_->recording->orders.push_back({now, order});
  state_->changing = false;
  return refusal;
}

std::optional<std::string> Battle::check(const Order& order) const { return give_order(state(), order, false); }
std::vector<Refusal> Battle::refusals() const { return state().host.refusals; }

std::int64_t Battle::tick() const { return state().host.tick; }
Ending Battle::ending() const { return state().host.ending; }
std::optional<int> Battle::winner() const { return state().host.winner; }
std::uint64_t Battle::hash() const { return state().hash(); }
StageTimes Battle::last_tick_times() const { return state().clock.last(); }
Terrain Battle::terrain() const { return state().terrain; }
Device Battle::device() const { return state().terrain.device(); }
const Scenario& Battle::scenario() const { return state().setting; }

std::vector<FactionStatus> Battle::factions() const {
  std::vector<FactionStatus> all;
  all.reserve(state().setting.factions.size());
  for (int faction = 0; faction < state().factions(); ++faction) {
    const detail::Account& account = state().host.accounts[faction];
    const auto soldiers = state().roster.soldiers(faction);
    const auto [held, led] = state().count_ground(faction);
    all.push_back({.name = state().setting.factions[faction].name,
                   .alive = state().roster.alive(faction),
                   .fallen = account.fallen,
                   .territory = held,
                   .health = reduce(state().backend(), soldiers.size(), kernels::SumHealth{{}, soldiers.data()}).sum,
                   .lead = led,
                   .funds = account.funds});
  }
  return all;
}

std::vector<Unit> Battle::units() const {
  const std::vector<kernels::UnitState> soldiers = state().roster.read_living();
  std::vector<Unit> living;
  living.reserve(soldiers.size());
  for (const kernels::UnitState& soldier : soldiers) living.push_back(state().unit_of(soldier));
  return living;
}

std::optional<Unit> Battle::unit(UnitId id) const {
  const kernels::UnitState soldier = state().roster.find({&id, 1}).front();
  return soldier.alive() ? std::optional(state().unit_of(soldier)) : std::nullopt;
}

std::optional<Unit> Battle::unit_at(Cell cell) const {
  const auto soldier = state().roster.at(checked_cell(cell, state().terrain.size(), "the cell"));
  return soldier ? std::optional(state().unit_of(*soldier)) : std::nullopt;
}

Grid<std::uint8_t> Battle::territory() const { return state().roster.territory().read(); }

const Layer& Battle::influence(int faction) const {
  state().guidance.refresh_influence();
  return state().guidance.influence(state().checked_faction(faction));
}

std::optional<Cell> Battle::weak_spot(int faction, Cell from) const {
  return find_weak_spot(state(), state().checked_faction(faction),
                        checked_cell(from, state().terrain.size(), "the cell"));
}

}  // namespace wf
