// The settings that decide whom a blow or a shot hits, and how hard.
#include "drill.hpp"

namespace wf::test {
namespace {

class Blows : public OnEachDevice {
 protected:
  /// The damage that blue takes in the first tick in which it takes any, or 0.
  [[nodiscard]] int first_damage(const Scenario& scenario) const {
    Battle battle(device(), scenario);
    const auto health = [&] { return static_cast<int>(battle.factions()[kBlue].health); };
    const int before = health();
    run_until(battle, 8, [&] { return health() < before; });
    return before - health();
  }

  /// One red infantryman, who deals 12, stands west of a blue regiment of one porter.
  static Scenario blow_at_formation(int facing, Formation formation = Formation::line) {
    Scenario scenario = drilled(position("..."));
    scenario.rules.rear_bonus = 100;
    scenario.rules.formation_bonus = 25;
    enlist(scenario, kRed, kInfantry, {{0, 0}, {1, 1}});
    enlist(scenario, kBlue, kPorter, {{1, 0}, {1, 1}}, facing).formation = formation;
    return scenario;
  }
};
WARFIELD_ON_EACH_DEVICE(Blows);

TEST_P(Blows, AtTheRearOfAFormationGetTheRearBonus) {
  Scenario scenario = blow_at_formation(90);
  EXPECT_EQ(first_damage(scenario), 24);
  scenario.rules.rear_bonus = 0;
  EXPECT_EQ(first_damage(scenario), 18);
  EXPECT_EQ(first_damage(blow_at_formation(0)), 18) << "the flank";
}

TEST_P(Blows, AtTheFrontOfAFormationLoseTheFormationBonus) {
  Scenario scenario = blow_at_formation(270);
  EXPECT_EQ(first_damage(scenario), 9);
  scenario.rules.formation_bonus = 0;
  EXPECT_EQ(first_damage(scenario), 12);
  EXPECT_EQ(first_damage(blow_at_formation(90, Formation::square)), 9);
  EXPECT_EQ(first_damage(blow_at_formation(270, Formation::none)), 12);
}

TEST_P(Blows, AreHarderDownhillAndWeakerUphill) {
  Scenario scenario = position("iP");
  scenario.elevation = grid_of<Elevation>({2, 1}, {3, 0});
  EXPECT_EQ(first_damage(scenario), 12);
  scenario.rules.height_bonus = 25;
  EXPECT_EQ(first_damage(scenario), 15);
  scenario.elevation = grid_of<Elevation>({2, 1}, {0, 3});
  EXPECT_EQ(first_damage(scenario), 9);
}

TEST_P(Blows, CoverWeakensShotsOnly) {
  for (const auto& [rows, open, covered] : {std::tuple{"g..P", 12, 6}, {"..iP", 12, 12}}) {
    Scenario scenario = position(rows);
    scenario.opacity = Grid<Opacity>({4, 1}, Opacity::if_wall);
    scenario.opacity[{3, 0}] = Opacity::opaque;
    EXPECT_EQ(first_damage(scenario), open);
    scenario.rules.cover_bonus = 50;
    EXPECT_EQ(first_damage(scenario), covered);
  }
}

TEST_P(Blows, ShotsCrossWaterButNoRidgeWithTerrainSight) {
  Scenario water = position("a.#.P");
  water.opacity = Grid<Opacity>({5, 1}, Opacity::clear);
  Scenario ridge = position("a...P");
  ridge.elevation = grid_of<Elevation>({5, 1}, {0, 0, 9, 0, 0});
  for (const bool on : {false, true}) {
    water.rules.terrain_sight = ridge.rules.terrain_sight = on;
    EXPECT_EQ(first_damage(water), on ? 9 : 0);
    EXPECT_EQ(first_damage(ridge), on ? 0 : 9);
  }
}

TEST_P(Blows, AChargeNeedsARun) {
  for (const auto& [rows, charge, damage] : {std::tuple{"c.....P", 0, 18}, {"c.....P", 100, 36}, {"c..P", 100, 18}}) {
    Scenario scenario = position(rows, Stance::assault);
    scenario.kinds[kCavalry].charge = charge;
    EXPECT_EQ(first_damage(scenario), damage) << rows;
  }
}

TEST_P(Blows, ABonusCountsAgainstItsKindOnly) {
  Scenario scenario = position("iP");
  scenario.kinds[kInfantry].bonus = {{"archer", 50}};
  EXPECT_EQ(first_damage(scenario), 12);
  scenario.kinds[kInfantry].bonus["post"] = -50;
  EXPECT_EQ(first_damage(scenario), 6);
}

TEST_P(Blows, SpreadFireWastesFewShotsOnTheWeakest) {
  for (const bool on : {false, true}) {
    Scenario scenario = position("aa.PP/aa.PP/aa.PP/aa.PP/aa.PP");
    for (Placement& post : scenario.factions[kBlue].units) post.health = 9;
    placed(scenario, {3, 2}).health = 1;
    scenario.rules.spread_fire = on;
    Battle battle(device(), scenario);
    battle.run();
    EXPECT_EQ(battle.factions()[kBlue].fallen > 3, on);
  }
}

}  // namespace
}  // namespace wf::test
