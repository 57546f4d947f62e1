// The seven wishes, each on a position where it decides, with its weight and without; and the stances.
#include <deque>
#include <set>

#include "positions.hpp"

namespace wf::test {
namespace {

using testing::Each;
using testing::Optional;

class Ai : public OnEachDevice {
 protected:
  /// The battle after so many ticks, for each of several seeds, so that a tie cannot pass for a choice.
  template <class Look>
  auto over_seeds(Scenario scenario, int ticks, const Look& look) const {
    std::vector<decltype(look(std::declval<Battle&>()))> results;
    for (scenario.seed = 1; scenario.seed <= 6; ++scenario.seed) {
      Battle battle(device(), scenario);
      battle.run(ticks);
      results.push_back(look(battle));
    }
    return results;
  }

  /// `wish` must hold for every seed, and no longer once `weight` is 0.
  template <class Weight, class Wish>
  void expect_wish(Scenario scenario, Weight Weights::*weight, int ticks, const Wish& wish) const {
    EXPECT_THAT(over_seeds(scenario, ticks, wish), Each(true));
    scenario.factions[kRed].weights.*weight = 0;
    EXPECT_THAT(over_seeds(scenario, ticks, wish), testing::Contains(false));
  }
};
WARFIELD_ON_EACH_DEVICE(Ai);

Cell cell_of(const Battle& battle, UnitId unit) { return battle.unit(unit).value().cell; }

TEST_P(Ai, Wish1GoesToTheAidOfAFriendWhoIsFighting) {
  // On the right stand a nearer enemy and more friends.
  Scenario scenario = position("......i..P../iP......pp../........pp..", Stance::hold);
  scenario.kinds[kPost].health = 5000;
  scenario.orders = {{0, {kRed, Halt{0}}}, {0, {kRed, Halt{1}}}, {2, {kRed, Move{0, {6, 0}}}}};
  expect_wish(scenario, &Weights::support, 14, [](const Battle& battle) { return cell_of(battle, 0).x == 2; });
}

TEST_P(Ai, Wish2StaysWithFriends) {
  const Scenario scenario = position("p...i....#P", Stance::hold);
  expect_wish(scenario, &Weights::friends, 40, [](const Battle& battle) { return cell_of(battle, 1).x == 1; });
}

TEST_P(Ai, Wish3TakesGroundThatIsNotItsOwnAndIsFarFromEnemies) {
  // No way leads to the enemy, so only its potential moves the unit.
  const Scenario scenario = position("i.......#P", Stance::assault);
  expect_wish(scenario, &Weights::free_ground, 70,
              [](const Battle& battle) { return battle.factions()[kRed].territory >= 4; });
}

TEST_P(Ai, Wish4PrefersNearToFar) {
  // A cell that is a little better is not worth a long walk.
  Scenario far = position("p...i......#P/############.", Stance::hold);
  far.kinds[kPost].influence = {6, 30};
  far.kinds[kInfantry].influence = {};
  far.factions[kRed].weights.friend_cap = 6;
  far.factions[kRed].weights.friends = 0.75;
  expect_wish(far, &Weights::near, 40, [](const Battle& battle) { return cell_of(battle, 1).x == 4; });
}

TEST_P(Ai, Wish5AttacksTheEnemyThatAFriendIsAttacking) {
  // The middle unit could strike either; its friend only the healthier.
  Scenario scenario = position("iPaP", Stance::hold);
  placed(scenario, {3, 0}).health = 60;
  scenario.kinds[kArcher].range = 1;
  scenario.kinds[kArcher].reload_ticks = 1;
  scenario.rules.flank_bonus = 0;
  expect_wish(scenario, &Weights::focus, 2,
              [](const Battle& battle) { return battle.unit(2)->health == 100 - 12 - 9; });
}

TEST_P(Ai, Wish6FleesWhenBadlyHurt) {
  Scenario scenario = position("........iP/.#########/..........", Stance::assault);
  placed(scenario, {8, 0}).health = 24;
  expect_wish(scenario, &Weights::flee_health, 20, [](const Battle& battle) {
    return battle.influence(kBlue).read()[cell_of(battle, 0)] == 0 && battle.unit(0)->activity == Activity::fleeing &&
           battle.unit(1)->health == 100;
  });
}

TEST_P(Ai, Wish7AttacksAnyEnemyInRangeTheWeakestFirst) {
  Scenario scenario = position("P.P.a.P.P", Stance::hold);
  placed(scenario, {8, 0}).health = 90;
  const auto strikes_weakest = [](const Battle& battle) { return battle.unit(4)->health == 81; };
  expect_wish(scenario, &Weights::weakest, 1, strikes_weakest);
  expect_wish(scenario, &Weights::attack, 1, strikes_weakest);
}

TEST_P(Ai, AHurtUnitFightsOnBesideAFriendOrWhenCorneredAndRalliesInTheEnd) {
  Scenario helped = position("......iPi", Stance::assault);
  placed(helped, {6, 0}).health = 30;
  helped.factions[kBlue].units[0].kind = kInfantry;
  helped.kinds[kInfantry].damage = 8;
  Battle battle(device(), helped);
  battle.run(5);
  EXPECT_LT(battle.unit(0)->health, 25);
  EXPECT_EQ(cell_of(battle, 0).x, 6);

  Scenario cornered = position("iP", Stance::assault);
  placed(cornered, {0, 0}).health = 10;
  battle = Battle(device(), cornered);
  battle.run(3);
  EXPECT_EQ(battle.unit(1)->health, 76);

  Scenario alone = position("........iP", Stance::assault);
  placed(alone, {8, 0}).health = 10;
  alone.rules.rally_ticks = 15;
  battle = Battle(device(), alone);
  EXPECT_THAT(track(battle, 0, 60), testing::Contains(Cell{4, 0}));
  EXPECT_EQ(battle.winner(), kRed);
}

TEST_P(Ai, AUnitThatFleesGetsThroughItsFriends) {
  Scenario scenario = position("......iiiiP", Stance::assault);
  placed(scenario, {9, 0}).health = 10;
  scenario.kinds[kPost].health = 5000;
  scenario.kinds[kInfantry].reload_ticks = 1;
  Battle battle(device(), scenario);
  EXPECT_LE(track(battle, 3, 40).back().x, 6);
}

TEST_P(Ai, DoesNotDitherBetweenEqualCells) {
  for (const Stance stance : {Stance::hold, Stance::assault}) {
    Battle battle(device(), position("i.#P", stance));
    battle.run(30);  // In which the assault takes the other cell.
    EXPECT_THAT(track(battle, 0, 100), testing::SizeIs(1));
  }
}

TEST_P(Ai, NeverPicksACellThatItCannotGetTo) {
  Scenario scenario = position("i.#.Pi/..#...", Stance::hold);
  scenario.kinds[kPost].health = 5000;
  Battle battle(device(), scenario);
  battle.run(2);
  const Grid<CellPotential> potential = battle.potential(0);
  EXPECT_EQ((potential[{3, 0}].support), 10);
  EXPECT_FALSE((potential[{3, 0}].reachable));
  EXPECT_THAT(track(battle, 0, 20), testing::SizeIs(1));
}

/// By a plain search: the cells within six steps over open cells that nobody stands on.
Grid<std::uint8_t> within_six_steps(const Battle& battle, Cell from) {
  const Grid<Cost>& map = battle.scenario().map;
  const auto open = [&](Cell at) { return map.size().contains(at) && map[at] != kWall; };
  Grid<std::uint8_t> found(map.size());
  Grid<std::uint8_t> taken(map.size());
  for (const Unit& unit : battle.units()) taken[unit.cell] = 1;
  found[from] = 1;
  for (std::deque<std::pair<Cell, int>> queue{{from, 0}}; !queue.empty(); queue.pop_front()) {
    const auto [at, steps] = queue.front();
    for (Direction direction = 0; direction < kArrived && steps < 6; ++direction) {
      const Cell to = at + step_of(direction);
      if (!open(to) || !open({to.x, at.y}) || !open({at.x, to.y}) || taken[to] != 0 || found[to] != 0) continue;
      found[to] = 1;
      queue.emplace_back(to, steps + 1);
    }
  }
  return found;
}

TEST_P(Ai, ThePotentialIsWhatThePlainRulesGiveAndExplainsTheChoice) {
  Battle battle(device(), everything());
  battle.run(9);
  const Grid<std::uint8_t> territory = battle.territory();
  std::vector<Grid<Influence>> layers(4);
  for (int faction = 0; faction < 4; ++faction) battle.influence(faction).read(layers[faction]);
  int choices = 0;
  for (const Unit& unit : battle.units()) {
    if (unit.faction > 1) continue;
    const Grid<CellPotential> potential = battle.potential(unit.id);
    const Grid<std::uint8_t> reachable = within_six_steps(battle, unit.cell);
    for (const Cell at : reference::cells_of(territory.size())) {
      ASSERT_EQ(potential[at].reachable, reachable[at] != 0) << unit.cell << at;
      if (battle.scenario().map[at] == kWall) continue;
      const int threat = layers[1 - unit.faction][at] + layers[2][at] + layers[3][at];
      const int ground = territory[at] == kNobody ? 2 : territory[at] != unit.faction ? 1 : 0;
      const int distance = std::max({std::abs(at.x - unit.cell.x), std::abs(at.y - unit.cell.y), 1});
      ASSERT_EQ(potential[at].enemies, std::min(threat, 4));
      ASSERT_EQ(potential[at].ground, threat == 0 ? ground : 0);
      ASSERT_EQ(potential[at].near, std::max(7 - distance, 0));
    }
    if (const std::optional<Cell> goal = battle.intention(unit.id).goal) {
      EXPECT_TRUE(potential[*goal].reachable);
      EXPECT_GT(potential[*goal].total(), potential[unit.cell].total());
      ++choices;
    }
  }
  EXPECT_GT(choices, 0);
}

TEST_P(Ai, TheStanceOfTerritoryTakesAllTheGroundThatItCanGetTo) {
  Battle battle(device(), position("cc.....#P/.####..##/.......#.", Stance::territory));
  battle.run(80);
  EXPECT_EQ(battle.factions()[kRed].territory, 17);
}

TEST_P(Ai, TheWeakSpotIsTheLeastCoveredEnemyThatCanBeReached) {
  Scenario scenario = position("ii...III........I#I/ii...III.........#.", Stance::hold);
  EXPECT_THAT(Battle(device(), scenario).weak_spot(kRed, {0, 0}), Optional(Cell{16, 0}));
  EXPECT_EQ(Battle(device(), position("i#I")).weak_spot(kRed, {0, 0}), std::nullopt);

  scenario.factions[kRed].raiders = 50;
  Battle battle(device(), scenario);
  battle.run();
  EXPECT_EQ(std::ranges::count(battle.units(), Activity::in_group, &Unit::activity), 2);
}

TEST_P(Ai, SummonsNearItsHomeWithWhatItsBudgetGives) {
  Scenario scenario = position("............#P/............##", Stance::hold);
  scenario.factions[kRed].home = Cell{0, 0};
  scenario.factions[kRed].budget = {.start = 2, .limit = 3, .refill_ticks = 8};
  Battle battle(device(), scenario);
  battle.run(49);
  int spent = 0;
  for (const Unit& unit : battle.units()) {
    if (unit.faction != kRed) continue;
    spent += scenario.kinds[unit.kind].price;
    EXPECT_LT(unit.cell.x, 5);
  }
  EXPECT_GE(spent, 6);
  EXPECT_EQ(spent + battle.factions()[kRed].funds, 2 + 6);
}

}  // namespace
}  // namespace wf::test
