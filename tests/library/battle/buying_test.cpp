// Where a faction may summon and build, and what walls cost.
#include "positions.hpp"

namespace wf::test {
namespace {

using testing::Optional;

using Buying = OnEachDevice;
WARFIELD_ON_EACH_DEVICE(Buying);

Scenario with_funds(std::string_view rows, int funds) {
  Scenario scenario = position(rows);
  scenario.rules.own_ground = true;
  scenario.rules.wall_price = 2;
  for (Faction& faction : scenario.factions) faction.budget = {funds, funds, 0};
  return scenario;
}

TEST_P(Buying, NeedsACellOnOrBesideTheOwnGround) {
  Battle battle(device(), with_funds("i.......P/.........", 9));
  EXPECT_EQ(battle.check({kRed, Summon{kInfantry, {1, 1}}}), std::nullopt);
  EXPECT_THAT(battle.check({kRed, Summon{kInfantry, {2, 0}}}),
              Optional(HasSubstr("not on or beside the ground of red")));
  EXPECT_THAT(battle.check({kRed, Summon{kInfantry, {7, 0}}}), Optional(HasSubstr("not on or beside")));
  EXPECT_THAT(battle.check({kRed, BuildWall{{{1, 1}, {2, 1}}}}), Optional(HasSubstr("(2, 1) is not on or beside")));

  battle.order({kRed, Move{0, {4, 0}}});
  battle.run(10);
  for (const Cell cell : {Cell{2, 0}, Cell{5, 1}})
    EXPECT_EQ(battle.check({kRed, Summon{kInfantry, cell}}), std::nullopt);
  EXPECT_NE(battle.check({kRed, Summon{kInfantry, {6, 1}}}), std::nullopt);
  EXPECT_NE(battle.check({kBlue, Summon{kInfantry, {2, 0}}}), std::nullopt);
}

TEST_P(Buying, AWallCostsItsPriceForEachCellThatChanges) {
  Battle battle(device(), with_funds("i#..P/.....", 7));
  EXPECT_EQ(battle.order({kRed, BuildWall{{{1, 0}, {1, 2}}}}), std::nullopt);
  EXPECT_EQ(battle.factions()[kRed].funds, 5);
  battle = Battle::restore(device(), battle.save());
  EXPECT_EQ(battle.order({kRed, RemoveWall{{{1, 0}, {1, 2}}}}), std::nullopt);
  const std::uint64_t before = battle.hash();
  EXPECT_THAT(battle.order({kRed, BuildWall{{{1, 0}, {1, 1}}}}),
              Optional(HasSubstr("the wall costs 2, but red has 1")));
  EXPECT_THAT(battle.order({kRed, Summon{kInfantry, {3, 1}}}), Optional(HasSubstr("not on or beside")));
  EXPECT_EQ(battle.hash(), before);
}

TEST_P(Buying, TheAiKeepsToItsGroundToo) {
  Scenario scenario = with_funds("u...........P/............./.............", 3);
  scenario.factions[kRed].control = Control::ai;
  scenario.factions[kRed].stance = Stance::hold;
  scenario.factions[kRed].home = Cell{9, 1};
  Battle battle(device(), scenario);
  battle.run();
  ASSERT_GT(battle.factions()[kRed].alive, 1);
  for (const Unit& unit : battle.units()) EXPECT_TRUE(unit.faction == kBlue || unit.cell.x <= 2) << unit.cell;
}

}  // namespace
}  // namespace wf::test
