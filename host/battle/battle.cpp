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

void Battle::run(int ticks) {
  if (ticks < 0) throw Error(fmt::format("ticks is {}, but a battle cannot run backwards", ticks));
  for (int i = 0; i < ticks && !decided(); ++i) state_->run_tick();
}

std::optional<std::string> Battle::order(const Order& order) {
  std::optional<std::string> refusal = give_order(*state_, order, true);
  if (!refusal && state_->recording) state_->recording->orders.push_back({tick(), order});
  return refusal;
}

std::optional<std::string> Battle::check(const Order& order) const { return give_order(*state_, order, false); }
std::vector<Refusal> Battle::refusals() const { return state_->ledger.refusals; }

std::int64_t Battle::tick() const { return state_->ledger.tick; }
Ending Battle::ending() const { return state_->ledger.ending; }
std::optional<int> Battle::winner() const { return state_->ledger.winner; }
std::uint64_t Battle::hash() const { return state_->hash(); }
StageTimes Battle::last_tick_times() const { return state_->clock.last(); }
Terrain Battle::terrain() const { return state_->terrain; }
Device Battle::device() const { return state_->terrain.device(); }
const Scenario& Battle::setting() const { return state_->setting; }

std::vector<FactionStatus> Battle::factions() const {
  std::vector<FactionStatus> all;
  all.reserve(state_->setting.factions.size());
  for (int faction = 0; faction < state_->factions(); ++faction) {
    const detail::Account& account = state_->ledger.accounts[faction];
    const auto soldiers = state_->roster.soldiers(faction);
    const auto [held, led] = state_->count_ground(faction);
    all.push_back({.name = state_->setting.factions[faction].name,
                   .alive = state_->roster.alive(faction),
                   .fallen = account.fallen,
                   .territory = held,
                   .health = survey(state_->backend(), soldiers.size(), kernels::SumHealth{{}, soldiers.data()}).sum,
                   .lead = led,
                   .funds = account.funds});
  }
  return all;
}

std::vector<Unit> Battle::units() const {
  const std::vector<kernels::Soldier> soldiers = state_->roster.read_living();
  std::vector<Unit> living;
  living.reserve(soldiers.size());
  for (const kernels::Soldier& soldier : soldiers) living.push_back(state_->unit_of(soldier));
  return living;
}

std::optional<Unit> Battle::unit(UnitId id) const {
  const kernels::Soldier soldier = state_->roster.find({&id, 1}).front();
  return soldier.alive() ? std::optional(state_->unit_of(soldier)) : std::nullopt;
}

std::optional<Unit> Battle::unit_at(Cell cell) const {
  const auto soldier = state_->roster.at(checked_cell(cell, state_->terrain.size(), "the cell"));
  return soldier ? std::optional(state_->unit_of(*soldier)) : std::nullopt;
}

Grid<std::uint8_t> Battle::territory() const { return state_->roster.territory().read(); }

const Layer& Battle::influence(int faction) const {
  state_->guidance.refresh_influence();
  return state_->guidance.influence(state_->checked_faction(faction));
}

std::optional<Cell> Battle::weak_spot(int faction, Cell from) const {
  return find_weak_spot(*state_, state_->checked_faction(faction),
                        checked_cell(from, state_->terrain.size(), "the cell"));
}

}  // namespace wf
