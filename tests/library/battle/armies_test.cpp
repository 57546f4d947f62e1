// How whole armies behave under version 2 of the rules, beside what version 1 does.
#include <iostream>

#include "drill.hpp"

namespace wf::test {
namespace {

Scenario under_version_1(Scenario scenario) {
  scenario.rules = {};
  return scenario;
}

TEST(Armies, ABlockCrossesAPlainAsABlock) {
  constexpr Area kBlock{{40, 45}, {30, 50}};
  Scenario scenario = drill_ground({200, 140});
  scenario.factions[kRed].control = Control::ai;
  add_units(scenario, kRed, kInfantry, kBlock);
  scenario.factions[kBlue].units.clear();
  add_units(scenario, kBlue, kPost, {{199, 45}, {1, 50}});
  for (const bool second : {true, false}) {
    Battle battle = after(30, second ? scenario : under_version_1(scenario));
    const std::vector<Cell> starts = block(kBlock);
    const auto is_behind = [&](const Unit& unit) { return unit.faction == kRed && unit.cell.x < starts[unit.id].x; };
    EXPECT_EQ(100 * std::ranges::count_if(battle.units(), is_behind) < std::ssize(starts), second);
    battle.run(170);
    const Size size = bounds_of(cells_of_faction(battle, kRed)).size;
    EXPECT_EQ(size.cells() < 3 * kBlock.size.cells() / 2, second) << size;
  }
}

TEST(Armies, ABlockUsesTheParallelStreetsOfATown) {
  Scenario scenario = drill_ground({110, 51});
  for (int y = 0; y < 51; y += 9) build(scenario, {{45, y}, {30, 6}});
  scenario.factions[kRed].control = Control::ai;
  add_units(scenario, kRed, kInfantry, {{5, 18}, {35, 15}});
  scenario.factions[kBlue].units = {{{109, 25}, kPorter}};
  Battle battle = after(0, scenario);
  std::array<int, 5> passed{};
  for (; battle.tick() < 200; battle.run(2)) {
    for (const AnimatedUnit& one : battle.animated_units({{60, 0}, {1, 51}})) ++passed.at(one.unit.cell.y / 9);
  }
  EXPECT_GE(std::ranges::count_if(passed, [](int units) { return units > 50; }), 3) << testing::PrintToString(passed);
}

/// The percentage of so many decided battles that blue wins. Its army is the mirror image of red's, and lies the way
/// of `step` from the middle of the map.
int blues_share(Scenario scenario, int kind, Cell step, int units, int battles) {
  const int half = 6 + units / 4;
  const Cell middle{half, half};
  const int gap = step.x != 0 && step.y != 0 ? 7 : 4;
  scenario.map = Grid<Cost>({2 * half + 1, 2 * half + 1}, kOpenGround);
  std::vector<Cell> room;
  for (const Cell offset : block({{-half, -half}, scenario.map.size()})) {
    const int ahead = offset.x * step.x + offset.y * step.y;
    if (ahead >= gap && ahead < 2 * gap && std::abs(offset.x * step.y - offset.y * step.x) <= units / 3)
      room.push_back(offset);
  }
  Dice dice(kind + 1);
  int wins = 0;
  for (int decided = 0; decided < battles; ++scenario.seed) {
    scenario.factions = {{"red"}, {"blue"}};
    for (int unit = 0; unit < units; ++unit) {
      std::swap(room[unit], room[dice.between(unit, static_cast<int>(room.size()) - 1)]);
      const Cell at = room[unit];
      const int across = 2 * (at.x * step.x + at.y * step.y) / (step.x * step.x + step.y * step.y);
      scenario.factions[kBlue].units.push_back({middle + at, kind});
      scenario.factions[kRed].units.push_back({middle + at - Cell{across * step.x, across * step.y}, kind});
    }
    const std::optional<int> winner = after(3000, scenario).winner();
    decided += winner ? 1 : 0;
    wins += winner == kBlue ? 1 : 0;
  }
  return (200 * wins + battles) / (2 * battles);
}

constexpr std::array kMirrors{Cell{1, 0}, Cell{0, 1}, Cell{1, 1}, Cell{-1, 1}};

TEST(Armies, ThatAreMirroredWinEquallyOften) {
  Scenario scenario = default_scenario(2);
  scenario.kinds = builtin_kinds();
  int sum = 0;
  for (const int kind : {kInfantry, kArcher, kCavalry}) {
    for (const Cell step : kMirrors) {
      const int share = blues_share(scenario, kind, step, 8, 80);
      EXPECT_NEAR(share, 50, 20) << kind << ' ' << step;
      sum += share;
      scenario.seed += 1000;
    }
  }
  EXPECT_NEAR(sum / 12.0, 50, 6);
}

// It takes minutes.
TEST(Armies, DISABLED_ThatAreMirroredWinEquallyOftenInEachKindAndDirection) {
  Scenario scenario = default_scenario(2);
  for (const int kind : {kInfantry, kArcher, kCavalry}) {
    for (const Cell step : kMirrors) {
      const int share = blues_share(scenario, kind, step, 20, 1000);
      std::cout << scenario.kinds[kind].name << ' ' << step << ": " << share << "%\n" << std::flush;
      EXPECT_NEAR(share, 50, 6);
      scenario.seed += 10000;
    }
  }
}

TEST(Armies, OfArchersInLineGainNothingByTheirIdsOrTheirIndex) {
  Scenario scenario = default_scenario(2);
  scenario.map = Grid<Cost>({41, 41}, kOpenGround);
  scenario.factions = {{"red"}, {"blue"}};
  enlist(scenario, kRed, kArcher, {{7, 14}, {3, 13}}, 90);
  enlist(scenario, kBlue, kArcher, {{31, 14}, {3, 13}}, 270);
  std::array<int, 2> wins{};
  for (; scenario.seed <= 150; ++scenario.seed) {
    if (const std::optional<int> winner = after(3000, scenario).winner()) ++wins.at(*winner);
  }
  EXPECT_LT(std::ranges::max(wins), 2 * std::ranges::min(wins));
}

/// Blue's archer stands within its range of ten red infantry.
Scenario sniped_at(Control control, Formation formation) {
  Scenario scenario = drill_ground({40, 30});
  scenario.factions[kRed].control = control;
  scenario.factions[kRed].stance = Stance::hold;
  enlist(scenario, kRed, kInfantry, {{10, 10}, {2, 5}}).formation = formation;
  enlist(scenario, kBlue, kArcher, {{16, 12}, {1, 1}}, 270);
  return scenario;
}

TEST(Armies, ThatHoldOrAreIdleAnswerFireAndGoBack) {
  for (const Control control : {Control::ai, Control::player}) {
    for (const Formation formation : {Formation::none, Formation::line}) {
      Scenario scenario = sniped_at(control, formation);
      const Battle battle = after(150, scenario);
      EXPECT_EQ(battle.regiments()[1].alive, 0);
      EXPECT_EQ(cells_of_regiment(battle, 0), block({{10, 10}, {2, 5}}));
      scenario.rules.answer_fire = false;
      EXPECT_EQ(after(150, scenario).regiments()[1].alive, 1);
    }
  }
}

TEST(Armies, ThatHoldDoNoWorseThanThoseThatAreHalted) {
  for (const int attackers : {kInfantry, kArcher, kCavalry}) {
    std::array<std::int64_t, 2> lead{};
    for (int seed = 0; seed < 12; ++seed) {
      Scenario scenario = drill_ground({50, 30});
      scenario.seed = seed / 2;
      scenario.factions = {{.name = "red", .stance = Stance::hold}, {"blue"}};
      add_units(scenario, kRed, kInfantry, {{10, 10}, {3, 10}});
      add_units(scenario, kBlue, attackers, {{30, 10}, {2, 10}});
      for (UnitId id = 0; seed % 2 == 1 && id < 30; ++id) scenario.orders.push_back({0, {kRed, Halt{id}}});
      const std::vector<FactionStatus> end = after(300, scenario).factions();
      lead[seed % 2] += static_cast<std::int64_t>(end[kRed].health - end[kBlue].health);
    }
    EXPECT_GE(lead[0], lead[1]) << attackers;
  }
}

TEST(Armies, GetThroughTheirOwnArchersAtAPass) {
  Scenario scenario = drill_ground({50, 21});
  build(scenario, {{25, 0}, {15, 9}});
  build(scenario, {{25, 12}, {15, 9}});
  scenario.kinds[kPost].health = 30000;
  scenario.factions[kRed].control = Control::ai;
  add_units(scenario, kRed, kArcher, {{20, 3}, {3, 15}});
  add_units(scenario, kRed, kInfantry, {{5, 3}, {10, 15}});
  add_units(scenario, kBlue, kPost, {{38, 9}, {1, 3}});
  for (const bool second : {true, false}) {
    const Battle battle = after(250, second ? scenario : under_version_1(scenario));
    const auto is_infantry = [](const AnimatedUnit& one) { return one.unit.kind == kInfantry; };
    EXPECT_EQ(std::ranges::count_if(battle.animated_units({{37, 9}, {1, 3}}), is_infantry), second ? 3 : 0);
  }
}

TEST(Armies, SentToCellsOfTheirOwnAcrossABridgeAllGetThere) {
  for (int seed = 0; seed < 6; ++seed) {
    const int spacing = 1 + seed % 2;
    Scenario scenario = drill_ground({50, 30});
    scenario.seed = seed;
    build(scenario, {{20, 0}, {4, 14}});
    build(scenario, {{20, 16}, {4, 14}});
    add_units(scenario, kRed, kInfantry, {{5, 12}, {5, 6}});
    std::vector<Cell> goals;
    for (const Cell at : block({{0, 0}, {5, 6}})) goals.push_back({26 + spacing * at.x, 11 + spacing * at.y});
    Dice dice(seed);
    for (int id = 0; id < 30; ++id) {
      std::swap(goals[id], goals[dice.between(id, 29)]);
      scenario.orders.push_back({0, {kRed, Move{static_cast<UnitId>(id), goals[id]}}});
    }
    const auto in_place = [&](const Scenario& fought) {
      return std::ranges::count_if(after(600, fought).units(), [&](const Unit& unit) {
        return unit.faction == kRed && unit.cell == goals[unit.id];
      });
    };
    EXPECT_EQ(in_place(scenario), 30) << seed;
    if (seed == 0) {
      EXPECT_LT(in_place(under_version_1(scenario)), 30);
    }
  }
}

TEST(Armies, OfArchersFollowTheSquareLaw) {
  Scenario scenario = drill_ground({30, 20});
  scenario.kinds[kArcher].range = 40;
  scenario.factions[kBlue].units.clear();
  add_units(scenario, kRed, kArcher, {{0, 0}, {15, 20}});
  add_units(scenario, kBlue, kArcher, {{20, 0}, {10, 20}});
  const auto survivors = [](const Scenario& fought) {
    return static_cast<double>(after(400, fought).factions()[kRed].alive);
  };
  EXPECT_NEAR(survivors(scenario), 224, 0.05 * 224);
  EXPECT_LT(survivors(under_version_1(scenario)), 0.95 * 224);
}

}  // namespace
}  // namespace wf::test
