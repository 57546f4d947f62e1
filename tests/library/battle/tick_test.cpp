// The rules of a tick, and that nothing but the scenario and the orders decides a battle.
#include <set>

#include "positions.hpp"
#include "warfield/maps.hpp"

namespace wf::test {
namespace {

using Battles = OnEachDevice;
WARFIELD_ON_EACH_DEVICE(Battles);

int health_at(const Battle& battle, Cell at) { return battle.unit_at(at).value().health; }

TEST_P(Battles, GiveThePinnedHash) {
  Battle battle(device(), skirmish(generate_map({61, 47}, 5), 700, 9));
  battle.run(100);
  EXPECT_EQ(battle.factions()[0].alive, 302);
  EXPECT_EQ(battle.factions()[1].alive, 296);
  EXPECT_EQ(battle.hash(), 6983596264509348041U);
}

TEST_P(Battles, GiveThePinnedHashWithEveryStanceAndOrder) {
  Battle battle(device(), everything());
  battle.run(50);
  std::vector<std::size_t> alive;
  for (const FactionStatus& faction : battle.factions()) alive.push_back(faction.alive);
  EXPECT_THAT(alive, testing::ElementsAre(19, 19, 29, 12));
  EXPECT_THAT(battle.refusals(), testing::ElementsAre(testing::Field(&Refusal::tick, 6)));
  EXPECT_EQ(battle.hash(), 16629011660479211237U);
}

TEST_P(Battles, NobodyStrikesFirst) {
  Scenario scenario = position("iI");
  scenario.kinds[kInfantry].damage = 102;
  Battle battle(device(), scenario);
  battle.run(5);
  EXPECT_EQ(battle.tick(), 1);
  EXPECT_EQ(battle.ending(), Ending::elimination);
  EXPECT_EQ(battle.winner(), std::nullopt);
  EXPECT_TRUE(battle.units().empty());
}

TEST_P(Battles, ArmourBluntsABlowButNeverStopsIt) {
  for (const auto& [armour, health] : {std::pair{3, 86}, {50, 98}}) {
    Scenario scenario = position("iI");
    scenario.kinds[kInfantry] = {.name = "knight", .damage = 10, .armour = armour, .reload_ticks = 3};
    Battle battle(device(), scenario);
    battle.run(6);
    for (const Unit& unit : battle.units()) EXPECT_EQ(unit.health, health);
  }
}

TEST_P(Battles, WallsBlockShots) {
  for (const auto& [rows, health] : {std::pair{"u../.../..P", 75}, {"u../.#./..P", 100}, {"u#./#../..P", 100}}) {
    Battle battle(device(), position(rows));
    battle.run();
    EXPECT_EQ(health_at(battle, {2, 2}), health) << rows;
  }
}

TEST_P(Battles, AFriendAtTheTargetsSideOrBackGivesTheFlankBonus) {
  for (const auto& [rows, health] : {std::pair{".../iP./...", 88},
                                     {"p../iP./...", 88},
                                     {".p./iP./...", 82},
                                     {".../iPp/...", 82},
                                     {".../iPP/...", 88}}) {
    Battle battle(device(), position(rows));
    battle.run();
    EXPECT_EQ(health_at(battle, {1, 1}), health) << rows;
  }
}

TEST_P(Battles, DearGroundSlowsAMarch) {
  for (const auto& [rows, cells] : {std::pair{"i.........#P", 9}, {"i333333333#P", 4}}) {
    Battle battle(device(), position(rows));
    battle.order({kRed, Move{0, {9, 0}}});
    battle.run(17);
    EXPECT_EQ(battle.unit(0)->cell.x, cells) << rows;
  }
}

TEST_P(Battles, OneClaimWinsACellAndChanceSaysWhich) {
  std::set<UnitId> winners;
  for (std::uint64_t seed = 0; seed < 8; ++seed) {
    Scenario scenario = position("i.I");
    scenario.seed = seed;
    scenario.orders = {{0, {kRed, Move{0, {1, 0}}}}, {0, {kBlue, Move{1, {1, 0}}}}};
    Battle battle(device(), scenario);
    battle.run();
    const std::vector<Unit> units = battle.units();
    EXPECT_EQ(units[1].cell.x - units[0].cell.x, 1);
    winners.insert(id_at(battle, {1, 0}));
  }
  EXPECT_EQ(winners.size(), 2);
}

TEST_P(Battles, TheCountsAgreeWithTheUnitsAndNoTwoShareACell) {
  const Scenario scenario = everything();
  Battle battle(device(), scenario);
  while (battle.tick() < 40) {
    battle.run();
    Grid<Cost> free = battle.scenario().map;
    const Grid<std::uint8_t> territory = battle.territory();
    std::vector<FactionStatus> counted = battle.factions();
    for (FactionStatus& faction : counted)
      faction = {.name = faction.name, .fallen = faction.fallen, .funds = faction.funds};
    for (const Unit& unit : battle.units()) {
      ASSERT_NE(std::exchange(free[unit.cell], kWall), kWall) << unit.cell;
      ASSERT_EQ(territory[unit.cell], unit.faction);
      ++counted[unit.faction].alive;
      counted[unit.faction].health += unit.health;
    }
    std::vector<Grid<Influence>> layers(4);
    for (int faction = 0; faction < 4; ++faction) battle.influence(faction).read(layers[faction]);
    for (const Cell at : reference::cells_of(free.size())) {
      if (territory[at] != kNobody) ++counted[territory[at]].territory;
      const auto here = [at](const Grid<Influence>& layer) { return layer[at]; };
      const auto best = std::ranges::max_element(layers, {}, here);
      if (std::ranges::count(layers, here(*best), here) == 1) ++counted[best - layers.begin()].lead;
    }
    ASSERT_EQ(battle.factions(), counted) << battle.tick();
    ASSERT_EQ(counted[1].alive + counted[1].fallen, scenario.factions[1].units.size());
  }
  EXPECT_GT(battle.factions()[1].fallen, 0);
}

TEST_P(Battles, InfluenceIsThatOfTheUnitsAsTheyStand) {
  Battle battle(device(), everything());
  battle.run(15);
  std::vector<Source> sources;
  for (const Unit& unit : battle.units()) {
    const UnitInfluence carried = battle.scenario().kinds[unit.kind].influence;
    if (unit.faction == 0) sources.push_back({unit.cell, carried.strength, carried.reach, carried.hold});
  }
  EXPECT_TRUE(same(battle.influence(0).read(), reference::influence(battle.scenario().map, sources)));
}

// Ids that lie a power of two apart share a bucket of the index, and a sort drops the fallen from it.
TEST_P(Battles, EveryUnitIsFoundByItsIdThroughSortsAndSummons) {
  Scenario scenario = position("i............U");  // The turret kills each unit that is summoned.
  scenario.factions[kRed].budget = {1000, 1000, 0};
  scenario.kinds[kInfantry].health = 1;
  Battle battle(device(), scenario);
  UnitId ids = 2;
  for (; battle.tick() < 70; battle.run()) {
    if (!battle.order({kRed, Summon{kInfantry, {10, 0}}})) ++ids;
    const std::vector<Unit> living = battle.units();
    for (UnitId id = 0; id <= ids; ++id) {
      const auto listed = std::ranges::find(living, id, &Unit::id);
      ASSERT_EQ(battle.unit(id), listed != living.end() ? std::optional(*listed) : std::nullopt) << id;
    }
  }
  EXPECT_GT(ids, 20);
}

TEST_P(Battles, LookingChangesNothing) {
  Battle plain(device(), everything());
  Battle watched(device(), everything());
  while (plain.tick() < 26) {
    const std::vector<Unit> units = watched.units();
    for (const Unit& unit : units) {
      if (unit.activity == Activity::on_errand || unit.id % 40 == 0) std::ignore = watched.intention(unit.id);
    }
    std::ignore = watched.potential(units.back().id);
    std::ignore = watched.weak_spot(1, units.front().cell);
    std::ignore = watched.check({3, MoveGroup{.area = Area{{}, {30, 27}}}});
    std::ignore = watched.factions();
    std::ignore = watched.save();
    for (Battle* battle : {&plain, &watched}) {
      // After the look, on a tick whose fields it has already had solved.
      if (battle->tick() == 8) {
        ASSERT_EQ(battle->order({3, Summon{kGunner, {15, 13}}}), std::nullopt);
      }
      battle->run();
    }
    ASSERT_EQ(watched.hash(), plain.hash()) << plain.tick();
  }
}

TEST_P(Battles, TheOrderInWhichUnitsAreListedChangesNothing) {
  Scenario scenario = everything();
  Battle battle(device(), scenario);
  for (Faction& faction : scenario.factions) std::ranges::shuffle(faction.units, std::mt19937(1));
  Battle shuffled(device(), scenario);
  battle.run(20);
  shuffled.run(20);
  EXPECT_EQ(shuffled.units(), battle.units());
  EXPECT_EQ(shuffled.hash(), battle.hash());
}

}  // namespace
}  // namespace wf::test
