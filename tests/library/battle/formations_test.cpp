// The shapes of formations, and how they are kept on the march.
#include <set>

#include "drill.hpp"
#include "host/battle/regiments/bearing.hpp"
#include "host/battle/regiments/formation.hpp"

namespace wf::test {
namespace {

using Formations = OnEachDevice;
WARFIELD_ON_EACH_DEVICE(Formations);

TEST_P(Formations, AreTakenUpFromABlock) {
  Scenario scenario = drill_ground({12, 10});
  Regiment& regiment = enlist(scenario, kRed, kCavalry, {{3, 3}, {3, 3}}, 0);
  regiment.formation = Formation::wedge;
  Battle battle(device(), scenario);
  battle.run(12);
  EXPECT_EQ(shape_of(cells_of_regiment(battle, 0)), "..x../.xxx./xxxxx");
}

TEST(Formation, EachHasItsShape) {
  for (const auto& [formation, files, shape] : {std::tuple{Formation::present, 0, "xxxx/xxxx/xxxx/xxxx"},
                                                {Formation::line, 0, "xxxxxxxx/xxxxxxxx"},
                                                {Formation::line, 6, "xxxxxx/xxxxxx/.xxxx."},
                                                {Formation::column, 0, "xx/xx/xx/xx/xx/xx/xx/xx"},
                                                {Formation::square, 7, "xxxx/xxxx/xxxx/xxxx"},
                                                {Formation::wedge, 0, "...x.../..xxx../.xxxxx./xxxxxxx"},
                                                {Formation::loose, 6,
                                                 "x.x.x.x.x.x/.........../x.x.x.x.x.x/"
                                                 ".........../..x.x.x.x.."}}) {
    Scenario scenario = drill_ground({30, 30});
    enlist(scenario, kRed, kInfantry, {{10, 10}, {4, 4}}, 0);
    scenario.regiment_orders = {{{}, {.formation = formation, .files = files}}};
    const Battle battle = after(60, scenario);
    EXPECT_EQ(shape_of(cells_of_regiment(battle, 0)), shape);
    EXPECT_EQ(battle.regiments()[0].formation, formation);
  }
}

TEST(Formation, HasAStationOfItsOwnForEachUnit) {
  for (int formation = 1; formation <= static_cast<int>(Formation::loose); ++formation) {
    for (int units = 1; units < 70; ++units) {
      for (const int files : {0, 1, 7, 4096}) {
        std::set<std::pair<int, int>> distinct;
        for (const Cell at : detail::FormationLayout(static_cast<Formation>(formation), units, files).stations()) {
          distinct.emplace(at.x, at.y);
        }
        ASSERT_EQ(std::ssize(distinct), units) << kFormationNames[formation] << ", " << files << " files";
      }
    }
  }
}

TEST(Frame, TurnsEachOffsetToACellOfItsOwnNearTheTrueOne) {
  for (int bearing = 0; bearing < 360; ++bearing) {
    const kernels::Fixed2 way = detail::vector_of(bearing);
    ASSERT_EQ(detail::bearing_of(way), bearing);
    const auto frame = kernels::Frame::of({50, 60}, way);
    for (const Cell corner : {Cell{-4, -4}, Cell{300, -700}}) {
      for (const Cell offset : block({corner, {9, 9}})) {
        const Cell at = frame.cell_of(offset);
        ASSERT_EQ(frame.offset_of(at), offset) << bearing;
        const Cell exact = detail::cells_along(way, offset.x) + detail::cells_along(detail::right_of(way), offset.y);
        ASSERT_LE(kernels::chebyshev(at - frame.middle - exact), 2) << bearing;
      }
    }
  }
}

TEST(Formation, ALineWheelsAboutItsMiddleAndStaysALine) {
  Scenario scenario = drill_ground({50, 50});
  enlist(scenario, kRed, kInfantry, {{10, 20}, {21, 3}}, 0);
  scenario.regiment_orders = {{{}, {.facing = 90}}};
  Battle battle = after(0, scenario);
  ASSERT_TRUE(run_until(battle, 100, [&] { return battle.regiments()[0].facing >= 50; }));
  EXPECT_LT(battle.regiments()[0].facing, 60);
  for (const Cell at : cells_of_regiment(battle, 0)) EXPECT_LE(std::abs((at.x - 20) - (at.y - 21)), 7) << at;
  battle.run(80);
  EXPECT_EQ(battle.regiments()[0].facing, 90);
  EXPECT_EQ(cells_of_regiment(battle, 0), block({{19, 11}, {3, 21}}));
}

TEST(Formation, ALineNarrowsForABridgeAndFormsAgain) {
  Scenario scenario = drill_ground({70, 41});
  build(scenario, {{30, 0}, {6, 19}});
  build(scenario, {{30, 22}, {6, 19}});
  enlist(scenario, kRed, kInfantry, {{8, 10}, {3, 21}});
  scenario.regiment_orders = {{{}, {.manoeuvre = Manoeuvre::move, .waypoints = {{56, 20}}, .facing = 90}}};
  EXPECT_EQ(cells_of_regiment(after(500, scenario), 0), block({{55, 10}, {3, 21}}));
}

TEST(Formation, ClosesItsRanksOverTheFallen) {
  Scenario scenario = drill_ground({30, 30});
  enlist(scenario, kRed, kArcher, {{10, 10}, {3, 8}});
  add_units(scenario, kBlue, kTurret, {{16, 13}, {1, 1}});
  scenario.kinds[kTurret].health = 400;
  scenario.kinds[kTurret].damage = 60;
  scenario.kinds[kTurret].armour = 0;
  const Battle battle = after(200, scenario);
  const std::vector<Cell> cells = cells_of_regiment(battle, 0);
  ASSERT_THAT(cells.size(), testing::AllOf(testing::Ge(16), testing::Lt(22)));
  EXPECT_EQ(std::ranges::count(cells, 12, &Cell::x), 8) << shape_of(cells);
}

TEST(Formation, AUnitLeavesItForAnOrderOfItsOwn) {
  Scenario scenario = drill_ground({50, 30});
  enlist(scenario, kRed, kInfantry, {{10, 10}, {1, 5}});
  Battle battle = after(0, scenario);
  const UnitId halted = id_at(battle, {10, 10});
  const UnitId sent = id_at(battle, {10, 14});
  ASSERT_EQ(battle.order(kRed, {.manoeuvre = Manoeuvre::move, .waypoints = {{20, 12}}}), std::nullopt);
  ASSERT_EQ(battle.order({kRed, Halt{halted}}), std::nullopt);
  ASSERT_EQ(battle.order({kRed, Move{sent, {10, 25}}}), std::nullopt);
  EXPECT_THAT(track(battle, sent, 100), testing::Contains(Cell{10, 25}));
  EXPECT_EQ(battle.unit(halted)->cell, (Cell{10, 10}));
  EXPECT_EQ(battle.unit(sent)->cell.x, 20) << "it goes back to its regiment";

  ASSERT_EQ(battle.order(kRed, {.manoeuvre = Manoeuvre::hold}), std::nullopt);
  battle.run(50);
  EXPECT_EQ(shape_of(cells_of_regiment(battle, 0)), "x/x/x/x/x");
}

}  // namespace
}  // namespace wf::test
