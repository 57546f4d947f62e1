// What shows only over whole battles and many seeds. These run on the CPU, since every device gives its results.
#include "positions.hpp"

namespace wf::test {
namespace {

TEST(Campaigns, AStreetBattleIsDecidedForEverySeed) {
  const char* folder = std::getenv("WARFIELD_MAPS");
  if (folder == nullptr) GTEST_SKIP() << "WARFIELD_MAPS is not set";
  const Grid<Cost> map = load_map(std::filesystem::path(folder) / "Berlin_0_256.map");
  for (std::uint64_t seed = 1; seed <= 10; ++seed) {
    Battle battle(Device::cpu(), skirmish(map, 6000, seed));
    battle.run(10'000);
    EXPECT_EQ(battle.ending(), Ending::elimination) << seed;
  }
}

TEST(Campaigns, NeitherSideOfASymmetricFieldIsFavoured) {
  const Device device = Device::cpu({.threads = 1});
  for (const bool across : {true, false}) {
    const auto cell = [across](int along, int side) { return across ? Cell{along, side} : Cell{side, along}; };
    Scenario scenario{.map = Grid<Cost>(across ? Size{40, 21} : Size{21, 40}, kOpenGround),
                      .factions = {{"red"}, {"blue"}}};
    for (const int faction : {kRed, kBlue}) {
      const auto own = [faction](int along) { return faction == kRed ? along : 39 - along; };
      for (const int side : {4, 5, 6, 13}) scenario.map[cell(own(17), side)] = kWall;
      for (int unit = 0; unit < 45; ++unit) {
        scenario.factions[faction].units.push_back({cell(own(2 + unit / 15 * 2), 3 + unit % 15), (1 + unit / 15) % 3});
      }
    }
    std::array<int, 2> wins{};
    for (scenario.seed = 1; scenario.seed <= 200; ++scenario.seed) {
      Battle battle(device, scenario);
      battle.run(3000);
      ASSERT_TRUE(battle.decided()) << scenario.seed;
      if (battle.winner()) ++wins[*battle.winner()];
    }
    EXPECT_THAT(wins, testing::Each(testing::AllOf(testing::Ge(80), testing::Le(120))));
    std::cout << "red " << wins[kRed] << ", blue " << wins[kBlue] << " of 200\n";
  }
}

TEST(Campaigns, AColumnThatAvoidsThreatLosesLessThanHalfAsManyAndArrives) {
  Scenario scenario{.map = Grid<Cost>({120, 56}, kOpenGround), .victory = {.quorum = 100}};
  const Cell objective{110, 20};
  scenario.factions = {{.name = "column", .stance = Stance::reach, .objective = objective},
                       {.name = "guards", .stance = Stance::hold}};
  for (int unit = 0; unit < 300; ++unit)
    scenario.factions[kRed].units.push_back({{2 + unit / 12, 14 + unit % 12}, kInfantry});
  for (const Cell at : {Cell{50, 4}, Cell{50, 20}, Cell{64, 34}, Cell{78, 16}}) {
    scenario.factions[kBlue].units.push_back({at, kTurret});
  }
  const auto losses = [&](double threat) {
    scenario.factions[kRed].weights.threat = threat;
    Battle battle(Device::cpu(), scenario);
    battle.run(3000);
    EXPECT_EQ(battle.ending(), Ending::objective);
    for (const Unit& unit : battle.units()) {
      if (unit.faction == kRed) {
        EXPECT_LE(std::abs(unit.cell.x - objective.x), 20);
      }
    }
    return battle.factions()[kRed].fallen;
  };
  const std::size_t careless = losses(0);
  const std::size_t wary = losses(Weights().threat);
  EXPECT_GT(careless, 20);
  EXPECT_LT(2 * wary, careless);
  std::cout << wary << " lost with threat avoidance, " << careless << " without\n";
}

}  // namespace
}  // namespace wf::test
