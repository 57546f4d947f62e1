// Factions of one team.
#include "drill.hpp"

namespace wf::test {
namespace {

/// A third faction, green, takes red's unit on a cell.
Scenario with_green(Scenario scenario, Cell at, bool allied) {
  const Placement unit = placed(scenario, at);
  std::erase_if(scenario.factions[kRed].units, [at](const Placement& other) { return other.cell == at; });
  scenario.factions[kRed].team = "left";
  scenario.factions.push_back({"green", {unit}, Control::player});
  if (allied) scenario.factions.back().team = "left";
  return scenario;
}

using Allies = OnEachDevice;
WARFIELD_ON_EACH_DEVICE(Allies);

TEST_P(Allies, DoNotFightEachOther) {
  for (const bool allied : {true, false}) {
    Battle battle(device(), with_green(position("ii#P"), {1, 0}, allied));
    battle.run();
    EXPECT_EQ(battle.unit(0)->health == 100, allied);
    EXPECT_EQ(battle.check({kRed, Attack{0, 2}}).has_value(), allied);
  }
}

TEST_P(Allies, FlankForEachOther) {
  for (const bool allied : {true, false}) {
    Battle battle(device(), with_green(position("iPp"), {2, 0}, allied));
    battle.run();
    EXPECT_EQ(battle.unit(1)->health, allied ? 82 : 88);
  }
}

TEST(Team, MarchesPastAnAllyAndWinsTogether) {
  Scenario scenario = with_green(position("p...c......P", Stance::assault), {0, 0}, true);
  const Battle battle = after(60, scenario);
  EXPECT_EQ(battle.ending(), Ending::elimination);
  EXPECT_EQ(battle.winner(), kRed);
  EXPECT_EQ(battle.factions()[2].health, 100);
}

TEST(Team, StaysInForAsLongAsAnyOfItsFactionsDoes) {
  Scenario scenario = with_green(position("pI#p"), {3, 0}, true);
  EXPECT_FALSE(after(60, scenario).decided());
  scenario.victory.losses = 51;
  EXPECT_FALSE(after(60, scenario).decided());
  scenario.victory.losses = 50;
  EXPECT_EQ(after(60, scenario).winner(), kBlue);
}

TEST(Team, HoldsItsTerritoryTogetherAtTheTimeLimit) {
  for (const bool allied : {true, false}) {
    Scenario scenario = with_green(position("ppp#PPP"), {0, 0}, allied);
    scenario.victory.time_limit = 2;
    EXPECT_EQ(after(2, scenario).winner(), allied ? std::nullopt : std::optional(kBlue));
  }
}

TEST(Team, OfAllFactionsIsRefused) {
  Scenario scenario = position("i.I");
  scenario.factions[kRed].team = scenario.factions[kBlue].team = "all";
  EXPECT_THAT(refusal([&] { after(0, scenario); }), HasSubstr("all factions are of one team"));
}

}  // namespace
}  // namespace wf::test
