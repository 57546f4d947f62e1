#include "positions.hpp"

namespace wf::test {
namespace {

class Victories : public OnEachDevice {
 protected:
  [[nodiscard]] Battle fought(const Scenario& scenario) const {
    Battle battle(device(), scenario);
    battle.run(80);
    return battle;
  }
};
WARFIELD_ON_EACH_DEVICE(Victories);

TEST_P(Victories, TheLastFactionWithUnitsWinsAndNothingMoreHappens) {
  Battle battle = fought(position("c...P", Stance::assault));
  EXPECT_EQ(battle.ending(), Ending::elimination);
  EXPECT_EQ(battle.winner(), kRed);
  EXPECT_LT(battle.tick(), 80);
  EXPECT_EQ(battle.order({kRed, Halt{0}}), "the battle is decided");
}

TEST_P(Victories, AFactionWithNoUnitsStaysInOnlyIfItCanSummon) {
  Scenario scenario = position("...P");
  EXPECT_EQ(Battle(device(), scenario).winner(), kBlue);
  scenario.factions[kRed].budget = {0, 1, 500};
  EXPECT_FALSE(fought(scenario).decided());
}

TEST_P(Victories, StandingOnTheObjectiveWinsExceptForThoseWhoHoldIt) {
  for (const Stance stance : {Stance::assault, Stance::reach, Stance::hold}) {
    Scenario scenario = position("c.....#P", stance);
    scenario.factions[kRed].objective = Cell{5, 0};
    const Battle battle = fought(scenario);
    EXPECT_EQ(battle.unit(0)->cell, (Cell{5, 0}));
    EXPECT_EQ(battle.ending(), stance == Stance::hold ? Ending::none : Ending::objective);
    EXPECT_EQ(battle.tick(), stance == Stance::hold ? 80 : 5);
  }
}

TEST_P(Victories, AQuorumWaitsForTheStragglers) {
  Scenario scenario = position("i..............c.#P", Stance::reach);
  scenario.factions[kRed].objective = Cell{16, 0};
  scenario.victory.quorum = 50;
  EXPECT_EQ(fought(scenario).tick(), 1);
  scenario.victory.quorum = 51;
  const Battle battle = fought(scenario);
  EXPECT_EQ(battle.winner(), kRed);
  EXPECT_EQ(battle.unit(0)->cell, (Cell{12, 0}));
}

TEST_P(Victories, TerritoryDecidesAtTheTimeLimit) {
  for (const auto& [rows, winner] :
       {std::pair{"c...#PP", std::optional(kRed)}, {"c#PP", kBlue}, {"c.#PP", std::nullopt}}) {
    Scenario scenario = position(rows, Stance::territory);
    scenario.victory.time_limit = 20;
    const Battle battle = fought(scenario);
    EXPECT_EQ(battle.tick(), 20);
    EXPECT_EQ(battle.ending(), Ending::time_limit);
    EXPECT_EQ(battle.winner(), winner) << rows;
  }
}

TEST_P(Victories, EightFactionsFightUntilOneIsLeft) {
  Scenario scenario{.map = Grid<Cost>({9, 9}, kOpenGround)};
  for (Direction side = 0; side < 8; ++side) {
    const Cell step = step_of(side);
    scenario.factions.push_back(
        {std::to_string(side), {{{4 + 4 * step.x, 4 + 4 * step.y}, side == 7 ? kTank : kInfantry}}});
  }
  Battle battle(device(), scenario);
  battle.run(400);
  EXPECT_EQ(battle.winner(), 7);
}

}  // namespace
}  // namespace wf::test
