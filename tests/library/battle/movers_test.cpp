// Kinds that are movers of their own, and links, for each way in which a unit can be sent somewhere.
#include "drill.hpp"

namespace wf::test {
namespace {

enum class SentBy : std::uint8_t { stance, group, unit_order, regiment_order };

/// Nine red cavalry start in the west, and are sent to (30, 10).
class BattleMovers : public testing::TestWithParam<SentBy> {
 protected:
  static constexpr Cell kGoal{30, 10};
  static constexpr Area kStart{{3, 9}, {3, 3}};

  /// Returns the cells that any of them has stood on, with a 1 in each.
  Grid<int> send(int ticks = 150) {
    Scenario scenario = scenario_;
    enlist(scenario, kRed, kCavalry, kStart).formation =
        GetParam() == SentBy::regiment_order ? Formation::line : Formation::none;
    if (GetParam() == SentBy::stance) {
      scenario.factions[kRed].control = Control::ai;
      scenario.factions[kRed].stance = Stance::hold;
      scenario.factions[kRed].objective = kGoal;
    }
    battle_ = after(0, scenario);
    if (GetParam() == SentBy::group) battle_->order({kRed, MoveGroup{.area = kStart, .to = kGoal}});
    if (GetParam() == SentBy::regiment_order)
      battle_->order(kRed, {.manoeuvre = Manoeuvre::move, .waypoints = {kGoal}});
    for (const Cell at : GetParam() == SentBy::unit_order ? block(kStart) : std::vector<Cell>{}) {
      battle_->order({kRed, Move{id_at(*battle_, at), kGoal + at - Cell{4, 10}}});
    }
    Grid<int> trodden(scenario.map.size());
    for (int tick = 0; tick < ticks; ++tick) {
      battle_->run();
      const std::vector<Cell> cells = cells_of_regiment(*battle_, 0);
      EXPECT_EQ(std::ranges::adjacent_find(cells), cells.end());
      for (const Cell at : cells) trodden[at] = 1;
    }
    return trodden;
  }

  [[nodiscard]] std::ptrdiff_t arrived() const {
    return std::ranges::count_if(cells_of_regiment(*battle_, 0),
                                 [](Cell at) { return kernels::chebyshev(at - kGoal) <= 4; });
  }
  static bool enters(const Grid<int>& trodden, Area area) {
    return std::ranges::any_of(block(area), [&](Cell at) { return trodden[at] != 0; });
  }

  Scenario scenario_ = drill_ground({50, 30});
  std::optional<Battle> battle_;
};
INSTANTIATE_TEST_SUITE_P(, BattleMovers,
                         testing::Values(SentBy::stance, SentBy::group, SentBy::unit_order, SentBy::regiment_order));

TEST_P(BattleMovers, BoatsCrossWaterAndKeepOffAnIsland) {
  constexpr Area kIsland{{14, 6}, {4, 9}};
  build(scenario_, {{10, 0}, {12, 30}});
  scenario_.surface = Grid<Surface>(scenario_.map.size(), 1);
  for (const Cell at : block(kIsland)) {
    scenario_.map[at] = kOpenGround;
    scenario_.surface[at] = 0;
  }
  send(50);
  EXPECT_EQ(arrived(), 0);
  scenario_.kinds[kCavalry].mover = Mover{.surface_costs = {{1, 1}}, .default_cost = kWall};
  EXPECT_FALSE(enters(send(), kIsland));
  EXPECT_EQ(arrived(), 9);
}

TEST_P(BattleMovers, GoRoundASlopeThatIsTooSteep) {
  constexpr Area kCliff{{15, 0}, {4, 18}};
  scenario_.elevation = Grid<Elevation>(scenario_.map.size());
  for (const Cell at : block(kCliff)) scenario_.elevation[at] = 5;
  EXPECT_TRUE(enters(send(50), kCliff));
  scenario_.kinds[kCavalry].mover = Mover{.max_slope = 2};
  EXPECT_FALSE(enters(send(), kCliff));
  EXPECT_EQ(arrived(), 9);
}

TEST_P(BattleMovers, TakeALinkOnlyTheWayThatItLeads) {
  build(scenario_, {{15, 0}, {3, 30}});
  scenario_.links = {{{18, 14}, {14, 14}, kCellDistance, true}};
  send(50);
  EXPECT_EQ(arrived(), 0);
  scenario_.links[0].one_way = false;
  send();
  EXPECT_EQ(arrived(), 9);
}

TEST_P(BattleMovers, LandBesideThoseWhoStandOnALinksEnd) {
  build(scenario_, {{15, 0}, {3, 30}});
  scenario_.links = {{{14, 14}, {18, 14}}};
  add_units(scenario_, kRed, kPost, {{18, 13}, {2, 3}});
  send(200);
  EXPECT_EQ(arrived(), 9);
}

TEST_P(BattleMovers, AllGetAcrossALinkThatEndsOnTheirGoal) {
  build(scenario_, {{15, 0}, {3, 30}});
  scenario_.links = {{{14, 14}, kGoal}};
  send(200);
  EXPECT_EQ(arrived(), 9);
}

using LinksInBattle = OnEachDevice;
WARFIELD_ON_EACH_DEVICE(LinksInBattle);

TEST_P(LinksInBattle, AnEnemyOnTheEndDoesNotPlugOne) {
  Scenario scenario = position("c#P.", Stance::assault);
  scenario.links = {{{0, 0}, {2, 0}}};
  Battle battle(device(), scenario);
  battle.run(3);
  EXPECT_EQ(battle.unit(0)->cell, (Cell{3, 0}));
  EXPECT_LT(battle.unit(1)->health, 100);
}

TEST_P(LinksInBattle, TwoNeverLandOnOneCell) {
  Scenario scenario = position("c#p.p#c#P");
  scenario.links = {{{0, 0}, {2, 0}}, {{6, 0}, {4, 0}}};
  scenario.orders = {{0, {kRed, MoveGroup{.units = {0, 3}, .to = Cell{3, 0}}}}};
  Battle battle(device(), scenario);
  track(battle, 0, 3);
  EXPECT_TRUE(battle.unit_at({3, 0}));
}

}  // namespace
}  // namespace wf::test
