#include "warfield/battle.hpp"

#include <fmt/core.h>

#include <algorithm>

#include "host/battle/guidance.hpp"
#include "host/battle/scenario_check.hpp"
#include "warfield/error.hpp"

namespace wf {

struct detail::BattleState {
  static constexpr int kTicksPerSolve = 8;
  static constexpr int kTicksPerSort = 32;

  BattleState(const Device& device, const Scenario& scenario)
      : terrain(device, scenario.map),
        seed(scenario.seed),
        roster(*Access::state(terrain), scenario),
        guidance(terrain, static_cast<int>(scenario.factions.size()), roster.slots()) {
    for (const Faction& faction : scenario.factions) names.push_back(faction.name);
    guidance.spread_influence(roster);
  }

  [[nodiscard]] kernels::Backend& backend() const { return Access::state(terrain)->backend(); }
  [[nodiscard]] int factions() const { return static_cast<int>(names.size()); }

  void run_tick() {
    guidance.spread_influence(roster);
    if (tick % kTicksPerSolve == 0) guidance.solve_fields(roster);

    kernels::Board board = roster.board();
    board.guides = guidance.guides();
    board.chance = {seed, tick};
    backend().for_each(roster.slots(), kernels::Decide{board});
    backend().for_each(roster.slots(), kernels::Claim{board});
    backend().for_each(roster.slots(), kernels::Settle{board});

    roster.count_fallen();
    if (++tick % kTicksPerSort == 0) roster.sort();
  }

  [[nodiscard]] kernels::SurveyTerritory::Result survey_territory() const {
    return backend().survey(terrain.size().cells(), kernels::SurveyTerritory{roster.territory().view()});
  }

  Terrain terrain;
  std::uint64_t seed;
  std::vector<std::string> names;
  std::int64_t tick = 0;
  Roster roster;
  Guidance guidance;
};

Battle::Battle(const Device& device, const Scenario& scenario)
    : state_(std::make_shared<detail::BattleState>(device, detail::checked_scenario(scenario))) {}

void Battle::run(int ticks) {
  if (ticks < 0) throw Error(fmt::format("ticks is {}, but a battle cannot run backwards", ticks));
  for (int i = 0; i < ticks && !decided(); ++i) state_->run_tick();
}

std::int64_t Battle::tick() const { return state_->tick; }

bool Battle::decided() const {
  int standing = 0;
  for (int faction = 0; faction < state_->factions(); ++faction) standing += state_->roster.alive(faction) > 0 ? 1 : 0;
  return standing <= 1;
}

std::optional<int> Battle::winner() const {
  for (int faction = 0; decided() && faction < state_->factions(); ++faction) {
    if (state_->roster.alive(faction) > 0) return faction;
  }
  return std::nullopt;
}

std::uint64_t Battle::hash() const {
  const detail::Roster& roster = state_->roster;
  const auto units = state_->backend().survey(roster.slots(), kernels::SurveySoldiers{roster.board().soldiers});
  return kernels::hash_with(kernels::hash_with(static_cast<std::uint64_t>(tick()), units.digest),
                            state_->survey_territory().digest);
}

std::vector<FactionStatus> Battle::factions() const {
  const auto territory = state_->survey_territory();
  std::vector<FactionStatus> all;
  all.reserve(state_->names.size());
  for (int i = 0; i < state_->factions(); ++i) {
    all.push_back({state_->names[i], state_->roster.alive(i), state_->roster.fallen(i), territory.cells[i]});
  }
  return all;
}

std::vector<Unit> Battle::units() const {
  std::vector<Unit> living;
  for (const kernels::Soldier& s : state_->roster.read()) {
    if (s.alive()) living.push_back({s.id, s.faction, s.kind, s.cell(), s.health, s.reload > 0});
  }
  std::sort(living.begin(), living.end(), [](const Unit& a, const Unit& b) { return a.id < b.id; });
  return living;
}

Grid<std::uint8_t> Battle::territory() const { return state_->roster.territory().read(); }

Terrain Battle::terrain() const { return state_->terrain; }

const Layer& Battle::influence(int faction) const {
  if (faction < 0 || faction >= state_->factions()) {
    throw Error(fmt::format("the faction is {}, but the battle's are 0 to {}", faction, state_->factions() - 1));
  }
  return state_->guidance.influence(faction);
}

}  // namespace wf
