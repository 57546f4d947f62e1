#include "warfield/battle.hpp"

#include <set>

#include "devices.hpp"
#include "samples.hpp"
#include "warfield/maps.hpp"

namespace wf::test {
namespace {

/// Every unit is of the one kind given.
Scenario position(std::string_view rows, const UnitKind& kind, std::vector<Placement> red,
                  std::vector<Placement> blue) {
  return {drawn(rows), {kind}, {{"red", std::move(red)}, {"blue", std::move(blue)}}};
}

using Battles = OnEachDevice;
WARFIELD_ON_EACH_DEVICE(Battles);

TEST_P(Battles, GiveThePinnedHash) {
  Battle battle(device(), skirmish(generate_map({61, 47}, 5), 700, 9));
  battle.run(150);
  EXPECT_EQ(battle.factions()[0].alive, 292);
  EXPECT_EQ(battle.factions()[1].alive, 289);
  EXPECT_EQ(battle.hash(), 13056507800944953356U);
}

TEST_P(Battles, NobodyStrikesFirst) {
  Battle battle(device(), position("..", {.name = "duellist", .health = 10, .damage = 10}, {{{0, 0}}}, {{{1, 0}}}));
  battle.run(5);
  EXPECT_EQ(battle.tick(), 1);
  EXPECT_TRUE(battle.decided());
  EXPECT_EQ(battle.winner(), std::nullopt);
  EXPECT_TRUE(battle.units().empty());
}

TEST_P(Battles, ArmourBluntsABlowButNeverStopsIt) {
  for (const auto& [armour, health] : {std::pair{3, 86}, {50, 98}}) {
    const UnitKind kind{.name = "knight", .damage = 10, .armour = armour, .reload_ticks = 3};
    Battle battle(device(), position("..", kind, {{{0, 0}}}, {{{1, 0}}}));
    battle.run(6);
    for (const Unit& unit : battle.units()) EXPECT_EQ(unit.health, health);
  }
}

TEST_P(Battles, WallsBlockShots) {
  const UnitKind turret{.name = "turret", .range = 9, .move_ticks = 0};
  for (const auto& [rows, health] : {std::pair{".../.../...", 90}, {".../.#./...", 100}, {".#./#../...", 100}}) {
    Battle battle(device(), position(rows, turret, {{{0, 0}}}, {{{2, 2}}}));
    battle.run();
    for (const Unit& unit : battle.units()) EXPECT_EQ(unit.health, health) << rows;
  }
}

TEST_P(Battles, OneClaimWinsACellAndChanceSaysWhich) {
  std::set<std::uint32_t> winners;
  for (std::uint64_t seed = 0; seed < 8; ++seed) {
    Scenario scenario = position("...", {.name = "walker", .damage = 0}, {{{0, 0}}}, {{{2, 0}}});
    scenario.seed = seed;
    Battle battle(device(), scenario);
    battle.run();
    const std::vector<Unit> units = battle.units();
    EXPECT_EQ(units[1].cell.x - units[0].cell.x, 1);
    winners.insert(units[0].cell.x == 1 ? 0 : 1);
  }
  EXPECT_EQ(winners.size(), 2);
}

TEST_P(Battles, UnitsAreConservedAndNeverShareACell) {
  const Scenario scenario = skirmish(Dice(1).map({36, 33}, 12, 2), 300);
  Battle battle(device(), scenario);
  while (battle.tick() < 70) {
    battle.run();
    Grid<Cost> free = scenario.map;
    const std::vector<Unit> units = battle.units();
    const Grid<std::uint8_t> territory = battle.territory();
    for (const Unit& unit : units) {
      ASSERT_NE(std::exchange(free[unit.cell], kWall), kWall) << unit.cell;
      ASSERT_EQ(territory[unit.cell], unit.faction);
    }
    const std::vector<FactionStatus> factions = battle.factions();
    ASSERT_EQ(units.size(), factions[0].alive + factions[1].alive);
    ASSERT_EQ(factions[1].territory, std::ranges::count(territory.values(), 1));
    for (const FactionStatus& faction : factions) ASSERT_EQ(faction.alive + faction.fallen, 150);
  }
  EXPECT_GT(battle.factions()[0].fallen, 0);

  Battle unwatched(device(), scenario);
  unwatched.run(70);
  EXPECT_EQ(unwatched.hash(), battle.hash());
}

}  // namespace
}  // namespace wf::test
