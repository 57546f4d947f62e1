// Whole battles by version 2 of the rules, on the CPU. The tests named InFull take minutes, and print their figures.
#include <fmt/core.h>
#include <gmock/gmock.h>

#include <cstdlib>

#include "warfield/warfield.hpp"

namespace wf::test {
namespace {

constexpr int kLongestBattle = 12'000;

Scenario example(const std::string& name, std::uint64_t seed, std::vector<ScenarioOverride> settings = {}) {
  return load_scenario(std::filesystem::path(WARFIELD_EXAMPLES) / (name + ".toml"), {seed, std::move(settings)});
}

Battle fought(const Scenario& scenario, int ticks = kLongestBattle) {
  Battle battle(Device::cpu(), scenario);
  battle.run(ticks);
  EXPECT_THAT(battle.refusals(), testing::IsEmpty());
  return battle;
}

/// How many of the battles of some seeds a faction wins. `make(seed)` gives the scenario.
template <class Make>
int wins(int faction, int first_seed, int seeds, const Make& make) {
  int won = 0;
  for (int seed = first_seed; seed < first_seed + seeds; ++seed) won += fought(make(seed)).winner() == faction ? 1 : 0;
  return won;
}

std::optional<std::int64_t> tick_of(const Battle& battle, BattleEvent::Type type, const std::string& regiment) {
  const std::vector<RegimentStatus> regiments = battle.regiments();
  for (const BattleEvent& event : battle.events()) {
    if (event.type == type && regiments[event.regiment].name == regiment) return event.tick;
  }
  return std::nullopt;
}

// The kinds.

/// Two armies of one price, which each shares out evenly over its kinds.
Scenario duel(const std::vector<std::string>& first, const std::vector<std::string>& second, int seed) {
  constexpr int kPrice = 480;
  const std::vector<UnitKind> kinds = default_scenario(2).kinds;
  std::string text = "[rules]\nversion = 2\n[map]\nplain = [110, 90]\n";
  for (const auto& [left, names] : {std::pair{10, first}, {80, second}}) {
    text += fmt::format("[[factions]]\nname = 'at {}'\n", left);
    for (const std::string& name : names) {
      const int count =
          kPrice / static_cast<int>(names.size()) / std::ranges::find(kinds, name, &UnitKind::name)->price;
      text += fmt::format("[[factions.armies]]\nkind = '{}'\ncount = {}\narea = [{}, 20, 20, 50]\n", name, count, left);
    }
  }
  return parse_scenario(text, "duel", {.seed = seed});
}

TEST(Kinds, AtEqualPriceEachBeatsOneAndLosesToOne) {
  for (const auto& pair : {std::pair{"infantry", "cavalry"},
                           {"cavalry", "archer"},
                           {"archer", "infantry"},
                           {"cavalry", "gunner"},
                           {"gunner", "tank"},
                           {"tank", "turret"},
                           {"turret", "infantry"}}) {
    EXPECT_EQ(wins(0, 1, 2, [&](int seed) { return duel({pair.first}, {pair.second}, seed); }), 2)
        << pair.first << " against " << pair.second;
  }
}

TEST(Kinds, InFullAMixedArmyBeatsEachPureOne) {
  const std::vector<std::string> three{"infantry", "archer", "cavalry"};
  const std::vector<std::string> five{"infantry", "archer", "cavalry", "gunner", "tank"};
  for (const std::vector<std::string>& mixed : {three, five}) {
    for (const std::string& pure : mixed) {
      const int won = wins(0, 1, 20, [&](int seed) { return duel(mixed, {pure}, seed); });
      fmt::print("{} kinds against {}: {} of 20\n", mixed.size(), pure, won);
      EXPECT_GT(won, 10) << pure;
    }
  }
}

// Discipline.

Scenario two_regiments(const std::string& red, const std::string& blue, const std::string& orders) {
  return parse_scenario(
      fmt::format("[rules]\nversion = 2\n[victory]\ncollapse = 0\n[map]\nplain = [120, 60]\n"
                  "[[factions]]\nname = 'red'\nstance = 'hold'\nregiments = [{{ name = 'red', {} }}]\n"
                  "[[factions]]\nname = 'blue'\nregiments = [{{ name = 'blue', {} }}]\n{}",
                  red, blue, orders),
      "two regiments");
}

TEST(Discipline, ShootersWhoAreToMoveAllLeaveAnEnemyInRange) {
  const Battle battle = fought(
      two_regiments(
          "kind = 'archer', area = [60, 10, 4, 40]", "kind = 'cavalry', area = [67, 10, 4, 40], stance = 'hold'",
          "[[orders]]\ntick = 1\nregiment = 'red'\nmanoeuvre = 'move'\nto = [30, 30]\n[kinds.cavalry]\nmove_ticks = 0"),
      150);
  for (const Unit& unit : battle.units()) EXPECT_EQ(unit.cell.x < 40, unit.faction == 0) << unit.id;
}

TEST(Discipline, ALineThatHoldsDoesNotChaseThoseWhoRout) {
  Battle battle(Device::cpu(), two_regiments("kind = 'infantry', area = [60, 10, 4, 40], facing = 'east'",
                                             "kind = 'infantry', area = [40, 20, 4, 20], morale = 5", ""));
  for (int tick = 0; tick < 250; ++tick) {
    battle.run();
    for (const Unit& unit : battle.units()) ASSERT_TRUE(unit.faction == 1 || unit.cell.x > 52) << tick;
  }
  EXPECT_TRUE(tick_of(battle, BattleEvent::Type::routed, "blue"));
}

// The general.

/// 240 infantry, 120 archers and 60 cavalry a side, of which red has a general and holds.
Scenario with_general(const std::string& patches, const std::string& red = "stance = 'hold'") {
  constexpr const char* kArmies =
      "armies = [{{ kind = 'infantry', count = 240, area = [{0}, 40, 30, 40] }}, {{ kind = 'archer', count = 120, area "
      "= [{0}, 40, 30, 40] }},"
      " {{ kind = 'cavalry', count = 60, area = [{0}, 40, 30, 40] }}]\n";
  return parse_scenario(
      fmt::format(
          "[rules]\nversion = 2\n[map]\nplain = [260, 120]\n{}\n[[factions]]\nname = 'red'\ngeneral = true\n{}\n",
          patches, red) +
          fmt::format(kArmies, 10) + "[[factions]]\nname = 'blue'\n" + fmt::format(kArmies, 225),
      "general");
}

/// Where red's regiments of a kind stand, from east to west.
std::vector<Cell> places_of(const Battle& battle, const std::string& kind) {
  std::vector<Cell> places;
  for (const RegimentStatus& regiment : battle.regiments()) {
    if (regiment.faction == 0 && battle.scenario().kinds[regiment.kind].name == kind) places.push_back(regiment.middle);
  }
  std::ranges::stable_sort(places, std::greater(), &Cell::x);
  return places;
}

Scenario against_an_idle_enemy(Scenario scenario) {
  scenario.factions[1].stance = Stance::hold;
  return scenario;
}

TEST(General, DrawsUpALineWithShootersAReserveAndCavalryBehindIt) {
  Scenario scenario = against_an_idle_enemy(with_general(""));
  const Battle battle = fought(scenario, 400);
  const std::vector<Cell> foot = places_of(battle, "infantry");
  ASSERT_EQ(foot.size(), 7);
  EXPECT_NEAR(foot[0].x, foot[4].x, 3);
  EXPECT_LT(places_of(battle, "archer").front().x, foot[4].x);
  EXPECT_LT(foot[5].x, places_of(battle, "archer").front().x);
  EXPECT_LT(places_of(battle, "cavalry").front().x, foot[6].x);

  scenario.factions[0].general = false;
  EXPECT_THAT(fought(scenario, 400).regiments(),
              testing::Each(testing::Field(&RegimentStatus::formation, Formation::none)));
}

TEST(General, HoldsAPassButNotAGapThatHasAWayRound) {
  const std::string pass = "patches = [{ area = [66, 0, 8, 120], cost = 0 }, { area = [66, 80, 8, 8], cost = 1 }";
  const Cell front = places_of(fought(against_an_idle_enemy(with_general(pass + "]")), 500), "infantry").front();
  EXPECT_THAT(front.x, testing::AllOf(testing::Gt(58), testing::Lt(72)));
  EXPECT_NEAR(front.y, 84, 20);

  const Scenario open = with_general(pass + ", { area = [66, 92, 8, 8], cost = 1 }]");
  EXPECT_LT(places_of(fought(against_an_idle_enemy(open), 500), "infantry").front().x, front.x);
}

TEST(General, GoesToAnEnemyThatDoesNotComeUnlessItIsToHold) {
  EXPECT_TRUE(fought(against_an_idle_enemy(with_general("", ""))).decided());
  EXPECT_EQ(fought(against_an_idle_enemy(with_general("")), 1200).factions()[1].fallen, 0);
}

TEST(General, SendsItsCavalryRoundTheWeakerFlank) {
  for (const int weak_side : {-1, 1}) {
    Scenario scenario = with_general("");
    scenario.factions[1].units.clear();
    // So that the lines stand while the cavalry rides.
    scenario.kinds[0].health = 2000;
    scenario.rules.morale = false;
    for (const int side : {-1, 1}) {
      const std::vector<Cell> cells =
          deploy(scenario.map, Area{{200, 50 + 10 * side}, {10, 20}}, side == weak_side ? 60 : 200);
      scenario.regiments.push_back({side < 0 ? "north" : "south", 1, 0, cells, Formation::present, 270});
    }
    Battle battle(Device::cpu(), scenario);
    const auto rides = [](const RegimentStatus& regiment) { return regiment.manoeuvre == Manoeuvre::charge; };
    while (!battle.decided() && battle.tick() < 2000 && std::ranges::none_of(battle.regiments(), rides)) battle.run(4);
    const std::vector<RegimentStatus> regiments = battle.regiments();
    const auto rider = std::ranges::find_if(regiments, rides);
    ASSERT_NE(rider, regiments.end());
    EXPECT_EQ(scenario.kinds[rider->kind].name, "cavalry");
    EXPECT_GT((rider->middle.y - 60) * weak_side, 15);
  }
}

TEST(General, CounterattacksAfterItsFirstLossesUnlessItIsToHold) {
  for (const Stance stance : {Stance::assault, Stance::hold}) {
    Scenario scenario = skirmish(Grid<Cost>({160, 160}, kOpenGround), 1000, 1, 2);
    scenario.factions[0].general = true;
    scenario.factions[0].stance = stance;
    Battle battle(Device::cpu(), scenario);
    const auto crowds = [&] {
      return std::ranges::count_if(battle.regiments(), [](const RegimentStatus& regiment) {
        return regiment.faction == 0 && regiment.formation == Formation::none;
      });
    };
    while (battle.factions()[0].fallen < 10) battle.run(4);
    EXPECT_EQ(crowds(), 0);
    while (!battle.decided() && battle.factions()[0].fallen < 20) battle.run(4);
    battle.run(32);
    EXPECT_EQ(crowds() > 0, stance == Stance::assault);
  }
}

TEST(General, InFullBeatsAPlainAssaultOnMapsThatItWasNotTunedOn) {
  constexpr int kFirstSeed = 7000;
  for (const auto& [side, units] : {std::pair{192, 1000}, {320, 3000}, {512, 10'000}}) {
    int won = 0;
    for (int seed = kFirstSeed; seed < kFirstSeed + 20; ++seed) {
      Scenario scenario = skirmish_on(generate_landscape({side, side}, seed), units, seed, 2);
      scenario.factions[seed % 2].general = true;
      won += fought(scenario).winner() == seed % 2 ? 1 : 0;
    }
    fmt::print("{} units on {} x {}: {} of 20\n", units, side, side, won);
    EXPECT_GE(won, 14);
  }
}

// The examples.

TEST(Examples, EachLoadsAndItsOrdersAreAccepted) {
  for (const char* name : {"cannae", "thermopylae", "general", "play", "frontier", "valley"}) {
    EXPECT_EQ(fought(example(name, 1), 4).scenario().rules.version, 2) << name;
  }
  const Battle landing = fought(example("landing", 1));
  EXPECT_TRUE(landing.decided());
  EXPECT_GT(tick_of(landing, BattleEvent::Type::ordered, "ambush"),
            tick_of(landing, BattleEvent::Type::contact, "guard"));
}

TEST(Examples, AStoredReplayOfVersion2KeepsItsHashes) {
  Replay replay(Device::cpu(), std::filesystem::path(WARFIELD_FORMATS) / "2/landing.replay");
  replay.run(kLongestBattle);
  EXPECT_EQ(replay.diverged_at(), std::nullopt);
  EXPECT_EQ(replay.battle().scenario().rules.version, 2);
  EXPECT_EQ(replay.battle().ending(), Ending::collapse);
}

TEST(Examples, TheHillWinsTheBattle) {
  EXPECT_EQ(fought(example("hill", 1)).winner(), 1);
  EXPECT_EQ(fought(example("hill", 1, {{"rules.height_bonus", "0"}})).winner(), 0);
}

TEST(Examples, InFullTheHill) {
  const int won = wins(1, 1, 10, [](int seed) { return example("hill", seed); });
  fmt::print("the hill: {} of 10\n", won);
  EXPECT_GE(won, 7);
}

TEST(Examples, InFullCannae) {
  constexpr int kCarthage = 1;
  const auto without_plan = [](int seed) {
    Scenario scenario = example("cannae", seed);
    std::erase_if(scenario.regiment_orders, [&](const TriggeredOrder& given) {
      return scenario.regiments[given.order.regiment].faction == kCarthage;
    });
    return scenario;
  };
  const auto straight_ahead = [&](int seed) {
    Scenario scenario = without_plan(seed);
    for (int index = 0; index < std::ssize(scenario.regiments); ++index) {
      if (scenario.regiments[index].faction == kCarthage)
        scenario.regiment_orders.push_back({{}, {index, Manoeuvre::advance}});
    }
    return scenario;
  };
  const int planned = wins(kCarthage, 1, 10, [](int seed) { return example("cannae", seed); });
  const int assaulting = wins(kCarthage, 1, 10, without_plan);
  const int advancing = wins(kCarthage, 1, 10, straight_ahead);
  fmt::print("Carthage, of 10: {} by its plan, {} by assault, {} straight ahead\n", planned, assaulting, advancing);
  EXPECT_GE(planned, 7);
  EXPECT_LE(assaulting, 3);
  EXPECT_LE(advancing, 3);
}

TEST(Examples, InFullThermopylae) {
  const Battle betrayed = fought(example("thermopylae", 1));
  const std::optional<std::int64_t> taken_behind = tick_of(betrayed, BattleEvent::Type::contact, "Immortals");
  ASSERT_TRUE(taken_behind);
  const Battle held = fought(example("thermopylae", 1, {{"factions.Persia.regiments.Immortals.arrives", "1000000"}}));
  fmt::print("attacked at {}, taken behind at {}, and beaten at {}; alone in front, they stand to {}\n",
             *tick_of(betrayed, BattleEvent::Type::contact, "Spartans"), *taken_behind, betrayed.tick(), held.tick());
  EXPECT_EQ(betrayed.winner(), 0);
  EXPECT_LT(betrayed.tick(), *taken_behind + 400);
  EXPECT_GT(held.tick(), 2 * betrayed.tick());
}

TEST(Skirmishes, InFullAreDecidedOnEveryMap) {
  const char* folder = std::getenv("WARFIELD_MAPS");
  if (folder == nullptr) GTEST_SKIP() << "WARFIELD_MAPS is not set to a folder of Moving AI maps";
  for (const auto& entry : std::filesystem::directory_iterator(folder)) {
    const std::string name = entry.path().filename();
    if (entry.path().extension() != ".map" || name.starts_with("maze") || name.starts_with("random")) continue;
    const Grid<Cost> map = load_map(entry.path());
    const auto open = std::ssize(map.values()) - std::ranges::count(map.values(), kWall);
    const auto units = static_cast<int>(std::min<std::ptrdiff_t>(open / 10, 20'000));
    const Battle battle = fought(skirmish(map, units, 1, 2), 4 * kLongestBattle);
    fmt::print("{}: {} units, {} at tick {}\n", name, units, to_string(battle.ending()), battle.tick());
    EXPECT_TRUE(battle.decided()) << name;
  }
}

}  // namespace
}  // namespace wf::test
