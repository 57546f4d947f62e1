#include "positions.hpp"

namespace wf::test {
namespace {

using testing::Contains;
using testing::Not;

using Orders = OnEachDevice;
WARFIELD_ON_EACH_DEVICE(Orders);

void give(Battle& battle, const decltype(Order::action)& action) {
  ASSERT_EQ(battle.order({kRed, action}), std::nullopt);
}

Area one(Cell at) { return {at, {1, 1}}; }

TEST_P(Orders, APlayersUnitsMoveOnlyWhenToldAndThenStand) {
  Battle battle(device(), position("i.9..#P/.....##"));
  EXPECT_THAT(track(battle, 0, 10), testing::SizeIs(1));
  give(battle, Move{0, {4, 0}});
  const std::vector<Cell> plan = battle.intention(0).path;
  EXPECT_EQ(battle.unit(0)->activity, Activity::on_errand);
  EXPECT_EQ(track(battle, 0, 30), plan);
  EXPECT_EQ(plan.back(), (Cell{4, 0}));
  EXPECT_THAT(plan, Not(Contains(Cell{2, 0})));
  EXPECT_EQ(battle.unit(0)->activity, Activity::free);
}

TEST_P(Orders, AMoveGoesRoundThreatByItsWeight) {
  Scenario scenario = position(
      "........P......../c................/................./................./"
      "................./................./.................");
  scenario.kinds[kPost].influence = {30, 4, 3};
  for (const auto& [weight, lowest_row] : {std::pair{0.5, 4}, {0.0, 1}}) {
    scenario.factions[kRed].weights.threat = weight;
    Battle battle(device(), scenario);
    give(battle, Move{0, {16, 1}});
    const std::vector<Cell> way = track(battle, 0, 25);
    EXPECT_EQ(way.back(), (Cell{16, 1}));
    EXPECT_EQ(std::ranges::max(way, {}, &Cell::y).y, lowest_row);
  }
}

TEST_P(Orders, AMoveIsPlannedAgainWhenAWallOrAUnitBlocksIt) {
  for (const bool wall : {true, false}) {
    Scenario scenario = position("c.......#P/.######.##/........#.");
    scenario.factions[kRed].budget = {8, 8, 0};
    Battle battle(device(), scenario);
    give(battle, Move{0, {7, 0}});
    battle.run(2);
    wall ? give(battle, BuildWall{one({5, 0})}) : give(battle, Summon{kTurret, {5, 0}});
    const std::vector<Cell> way = track(battle, 0, 35);
    EXPECT_THAT(way, Contains(Cell{3, 2}));
    EXPECT_EQ(way.back(), (Cell{7, 0}));
  }
}

TEST_P(Orders, AMoveThatIsWalledOffIsGivenUpAndSaysSo) {
  Battle battle(device(), position("i....#P"));
  give(battle, Move{0, {4, 0}});
  give(battle, BuildWall{one({2, 0})});
  battle.run();
  EXPECT_THAT(battle.refusals(), testing::ElementsAre(Refusal{0, kRed, "unit 0 can no longer get to (4, 0)"}));
  EXPECT_EQ(battle.unit(0)->activity, Activity::free);
}

TEST_P(Orders, TwoFriendsTradeEnds) {
  for (const char* rows : {"i...i#P/.....##", "i...i#P", "i..i.#P"}) {
    for (std::uint64_t seed = 1; seed <= 3; ++seed) {
      Scenario scenario = position(rows);
      scenario.seed = seed;
      Battle battle(device(), scenario);
      const Cell far = battle.unit(1)->cell;
      give(battle, Move{0, far});
      give(battle, Move{1, {0, 0}});
      EXPECT_EQ(track(battle, 0, 30).back(), far) << rows;
      EXPECT_EQ(battle.unit(1)->cell, (Cell{0, 0})) << rows;
    }
  }
}

TEST_P(Orders, AMoveGetsPastAFriendInAPassageButStopsShortOfATakenGoal) {
  Battle battle(device(), position("c.i..i#P"));
  give(battle, Move{0, {5, 0}});
  EXPECT_EQ(track(battle, 0, 60).back(), (Cell{4, 0}));
  EXPECT_EQ(battle.unit(2)->cell, (Cell{5, 0}));
  EXPECT_EQ(battle.unit(0)->activity, Activity::free);
}

TEST_P(Orders, AFollowerKeepsBesideItsLeader) {
  Battle battle(device(), position("c.i.........#P/............##"));
  give(battle, Follow{0, 1});
  give(battle, Move{1, {11, 1}});
  EXPECT_EQ(track(battle, 0, 30).back().x, 10);
  give(battle, Move{1, {0, 0}});
  EXPECT_EQ(track(battle, 0, 40).back().x, 1);
}

TEST_P(Orders, AnAttackListIsTakenInTurn) {
  Scenario scenario = position("P....cP....P/............");
  scenario.kinds[kPost].health = 30;
  Battle battle(device(), scenario);
  give(battle, Attack{0, 3});
  give(battle, Attack{0, 1});
  std::vector<UnitId> fallen;
  while (battle.tick() < 60) {
    battle.run();
    for (const UnitId id : {1, 2, 3}) {
      if (!battle.unit(id) && std::ranges::count(fallen, id) == 0) fallen.push_back(id);
    }
  }
  EXPECT_THAT(fallen, testing::ElementsAre(3, 1));
  EXPECT_EQ(battle.unit(2)->health, 30);
  EXPECT_EQ(battle.unit(0)->activity, Activity::free);
}

TEST_P(Orders, ARangedAttackerStopsAtItsRangeAndAHaltedUnitAtOnce) {
  Battle battle(device(), position("a..........P"));
  give(battle, Attack{0, 1});
  EXPECT_EQ(track(battle, 0, 20).back().x, 6);
  EXPECT_LT(battle.unit(1)->health, 100);

  battle = Battle(device(), position("i..........P", Stance::assault));
  battle.run(3);
  give(battle, Halt{0});
  EXPECT_THAT(track(battle, 0, 12), testing::SizeIs(1));
}

TEST_P(Orders, AGroupSpreadsOutRoundItsGoal) {
  Battle battle(device(), position("ccc..#..........#P/ccc..#..........##/ccc.............#./ccc..#..........#./"
                                   "cccu.#..........#."));
  give(battle, MoveGroup{.area = Area{{}, {5, 5}}, .to = Cell{12, 2}});
  track(battle, 0, 90);
  for (const Unit& unit : battle.units()) {
    if (unit.kind != kCavalry) continue;
    EXPECT_LE(std::hypot(unit.cell.x - 12, unit.cell.y - 2), 2.3) << unit.cell;
    EXPECT_EQ(unit.activity, Activity::free);
  }
}

TEST_P(Orders, TwoGroupsPassThroughEachOther) {
  Battle battle(device(), position("ccc......ccc#P/ccc......ccc##"));
  give(battle, MoveGroup{.area = Area{{0, 0}, {3, 2}}, .to = Cell{11, 0}});
  give(battle, MoveGroup{.area = Area{{9, 0}, {3, 2}}, .to = Cell{0, 0}});
  track(battle, 0, 50);
  for (const UnitId id : {0, 1, 2, 6, 7, 8}) {
    EXPECT_GE(battle.unit(id)->cell.x, 8);
    EXPECT_LE(battle.unit(id + 3)->cell.x, 3);
  }
}

TEST_P(Orders, AGroupStopsToFightOnlyIfItIsMeantTo) {
  for (const bool fight : {true, false}) {
    Scenario scenario = position("c......./....P...");
    scenario.kinds[kPost] = {.name = "post", .health = 5000, .damage = 0, .move_ticks = 0, .influence = {0, 0}};
    Battle battle(device(), scenario);
    give(battle, MoveGroup{.units = {0}, .to = Cell{7, 0}, .fight = fight});
    EXPECT_EQ(track(battle, 0, 12).back().x, fight ? 3 : 7);
  }
}

TEST_P(Orders, TheAisGroupGoesBackToItsStanceOnceItHasGathered) {
  Scenario scenario = position("cc..............#P/cc..............##", Stance::hold);
  scenario.orders = {{0, {kRed, MoveGroup{.area = Area{{}, {2, 2}}, .to = Cell{14, 0}}}}};
  Battle battle(device(), scenario);
  battle.run(50);
  for (const UnitId id : {0, 1, 2, 3}) {
    EXPECT_GE(battle.unit(id)->cell.x, 12);
    EXPECT_EQ(battle.unit(id)->activity, Activity::free);
  }
}

TEST_P(Orders, SummoningCostsItsPriceFromABudgetThatRefills) {
  Scenario scenario = position("....#P");
  scenario.factions[kRed].budget = {.start = 4, .limit = 5, .refill_ticks = 3};
  Battle battle(device(), scenario);
  give(battle, Summon{kCavalry, {1, 0}});
  EXPECT_EQ(battle.unit_at({1, 0}), (Unit{.id = 1, .faction = kRed, .kind = kCavalry, .cell = {1, 0}, .health = 140}));
  EXPECT_EQ(battle.order({kRed, Summon{kArcher, {2, 0}}}), "archer costs 2, but red has 1");
  battle.run(3);
  give(battle, Summon{kArcher, {2, 0}});
  battle.run(30);
  EXPECT_EQ(battle.factions()[kRed].funds, 5);
  EXPECT_EQ(battle.factions()[kRed].territory, 2);
}

TEST_P(Orders, WallsBendTheMarchAndGiveBackTheirGround) {
  Battle battle(device(), position("c..4..#..P/......#...", Stance::assault));
  give(battle, BuildWall{{{3, 0}, {1, 2}}});
  EXPECT_EQ((battle.influence(kRed).read()[{4, 0}]), 0);
  battle.run(12);
  EXPECT_LT(battle.unit(0)->cell.x, 3);
  give(battle, RemoveWall{{{3, 0}, {4, 1}}});
  EXPECT_TRUE(same(battle.scenario().map, drawn("...4....../...#..#...")));
  battle.run(40);
  EXPECT_EQ(battle.winner(), kRed);
}

TEST_P(Orders, ARefusedOrderSaysWhyAndChangesNothing) {
  Scenario scenario = position("iup.#.I");
  scenario.factions[kRed].budget = {3, 3, 0};
  scenario.factions[kBlue].objective = Cell{5, 0};
  Battle battle(device(), scenario);
  const std::string before = battle.save();
  const std::pair<Order, const char*> cases[] = {
      {{2, Halt{0}}, "the faction is 2"},
      {{kRed, Halt{9}}, "there is no unit 9"},
      {{kRed, Halt{3}}, "unit 3 belongs to blue, not to red"},
      {{kRed, Move{0, {7, 0}}}, "off the map"},
      {{kRed, Move{0, {4, 0}}}, "(4, 0) is a wall"},
      {{kRed, Move{0, {5, 0}}}, "unit 0 cannot get to (5, 0)"},
      {{kRed, Move{1, {3, 0}}}, "unit 1 (turret) never moves"},
      {{kRed, Follow{0, 0}}, "cannot follow itself"},
      {{kRed, Follow{0, 3}}, "belongs to blue"},
      {{kRed, Attack{0, 1}}, "unit 1 is a friend of unit 0"},
      {{kRed, Attack{2, 3}}, "unit 2 (post) is unarmed"},
      {{kRed, MoveGroup{.units = {1, 2}, .to = Cell{3, 0}}}, "no unit of red that can move"},
      {{kRed, MoveGroup{.units = {0, 3}, .to = Cell{3, 0}}}, "belongs to blue"},
      {{kRed, MoveGroup{.units = {0, 8}, .to = Cell{3, 0}}}, "there is no unit 8"},
      {{kRed, MoveGroup{.units = {0}, .to = Cell{5, 0}}}, "no unit of the group can get to (5, 0)"},
      {{kRed, MoveGroup{.units = {0}}}, "cannot get to any enemy"},
      {{kRed, Summon{7, {3, 0}}}, "the kind is 7"},
      {{kRed, Summon{kPost, {3, 0}}}, "has no price"},
      {{kRed, Summon{kInfantry, {1, 0}}}, "unit 1 stands on (1, 0)"},
      {{kRed, Summon{kInfantry, {4, 0}}}, "is a wall"},
      {{kRed, Summon{kTank, {3, 0}}}, "tank costs 10, but red has 3"},
      {{kRed, BuildWall{{{2, 0}, {2, 1}}}}, "unit 2 stands on (2, 0)"},
      {{kRed, BuildWall{one({4, 0})}}, "already a wall"},
      {{kRed, BuildWall{one({5, 0})}}, "the objective of blue"},
      {{kRed, BuildWall{{{5, 0}, {INT32_MAX, 1}}}}, "runs off the map"},
      {{kRed, RemoveWall{one({3, 0})}}, "no wall at (3, 0)"},
  };
  for (const auto& [order, reason] : cases) {
    EXPECT_THAT(battle.check(order), testing::Optional(HasSubstr(reason)));
    EXPECT_EQ(battle.order(order), battle.check(order));
  }
  EXPECT_EQ(battle.check({kRed, Summon{kInfantry, {3, 0}}}), std::nullopt);
  EXPECT_EQ(battle.save(), before);
}

TEST_P(Orders, GroupsAreLimitedButAnEmptiedOneIsUsedAgain) {
  Battle battle(device(), position(std::string(33, 'i') + "..#P"));
  for (int again = 0; again < 40; ++again) give(battle, MoveGroup{.units = {0}, .to = Cell{34, 0}});
  for (UnitId unit = 1; unit < 32; ++unit) give(battle, MoveGroup{.units = {unit}, .to = Cell{34, 0}});
  EXPECT_THAT(battle.order({kRed, MoveGroup{.units = {32}, .to = Cell{34, 0}}}),
              testing::Optional(HasSubstr("32 groups")));
}

}  // namespace
}  // namespace wf::test
