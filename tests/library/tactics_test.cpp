#include "warfield/tactics.hpp"

#include <cmath>

#include "battle/positions.hpp"
#include "warfield/live.hpp"

namespace wf::test {
namespace {

using testing::ElementsAre;

class Tactics : public OnEachDevice {
 protected:
  /// With these values, row by row.
  static InfluenceMap layer_of(const Terrain& terrain, std::initializer_list<int> values) {
    std::vector<Source> sources;
    auto cell = 0;
    for (const int value : values) {
      sources.push_back({{cell % terrain.size().width, cell / terrain.size().width}, value});
      ++cell;
    }
    InfluenceMap layer(terrain);
    layer.spread(sources);
    return layer;
  }
  static PathFinder finder_on(const Terrain& terrain) { return PathFinder(CostMap(terrain).snapshot()); }
};
WARFIELD_ON_EACH_DEVICE(Tactics);

/// The options' words, by sorting every cell that has a way.
std::vector<Spot> plain_best(const Grid<Influence>& layer, const Grid<Distance>& ways, Distance budget,
                             const SpotOptions& options) {
  std::vector<Spot> all;
  for (const Cell at : reference::cells_of(layer.size())) {
    if (ways[at] <= budget) all.push_back({at, layer[at], ways[at]});
  }
  std::ranges::stable_sort(
      all, {}, [&](const Spot& spot) { return std::pair(options.lowest ? spot.value : -spot.value, spot.way); });
  std::vector<Spot> best;
  for (const Spot& spot : all) {
    const auto near = [&](const Spot& taken) {
      return std::hypot(taken.cell.x - spot.cell.x, taken.cell.y - spot.cell.y) < options.apart;
    };
    if (std::ssize(best) < options.count && std::ranges::none_of(best, near)) best.push_back(spot);
  }
  return best;
}

TEST_P(Tactics, TerrainDoesNotHideDanger) {
  const Terrain terrain(device(), grid_of({2, 1}, {1, 100}));
  const InfluenceMap threat = layer_of(terrain, {10, 0});
  EXPECT_EQ(safest_cell(threat, finder_on(terrain), {{0, 0}, 7070}), (Spot{{1, 0}, 0, 7070}));
  EXPECT_EQ(safest_cell(threat, finder_on(terrain), {{0, 0}, 7069}), (Spot{{0, 0}, 10, 0}));
}

TEST_P(Tactics, TheSafeSpotIsNotBehindAWall) {
  const Terrain terrain(device(), drawn("..#.."));
  const PathFinder travel = finder_on(terrain);
  EXPECT_EQ(safest_cell(layer_of(terrain, {9, 5, 0, 0, 0}), travel, {{0, 0}, kNoDistance})->cell, (Cell{1, 0}));
  EXPECT_EQ(safest_cell(InfluenceMap(terrain), travel, {{0, 0}, kNoDistance})->cell, (Cell{0, 0}));
  EXPECT_EQ(safest_cell(InfluenceMap(terrain), travel, {{2, 0}, 500}), std::nullopt);
  EXPECT_THAT(refusal([&] { safest_cell(InfluenceMap(terrain), travel, {{5, 0}, 1}); }), HasSubstr("off the map"));
}

TEST_P(Tactics, TheBestCellsAreThoseOfAPlainSortAsTheLayerChanges) {
  Dice dice(1);
  const Grid<Cost> map = dice.map({97, 70}, 20, 4);
  const Terrain terrain(device(), map);
  const PathFinder travel = finder_on(terrain);
  LiveInfluence layer(terrain);
  Grid<Distance> everywhere(map.size());
  for (const Cell at : reference::cells_of(map.size())) everywhere[at] = map[at] == kWall ? kNoDistance : 0;
  for (int round = 0; round < 12; ++round) {
    for (int id = 0; id < 3; ++id) layer.set(dice.between(0, 20), {dice.cell(map.size()), dice.between(-6, 9), 12});
    layer.apply();
    const Grid<Influence> values = layer.read();
    const SpotOptions options{1 + round * 3, round % 3 * 13, round % 2 == 0};
    EXPECT_EQ(best_cells(layer, options), plain_best(values, everywhere, 0, options)) << round;

    const Goal from{dice.cell(map.size())};
    const TravelRange reach{from.cell, static_cast<Distance>(dice.between(0, 12000))};
    const Grid<Distance> ways = reference::distances(map, {&from, 1});
    EXPECT_EQ(best_cells(layer, travel, reach, options), plain_best(values, ways, reach.budget, options)) << round;
    const std::vector<Spot> safest = plain_best(values, ways, reach.budget, {.lowest = true});
    EXPECT_EQ(safest_cell(layer, travel, reach), safest.empty() ? std::nullopt : std::optional(safest[0])) << round;
  }
}

TEST_P(Tactics, ARetreatLeadsToTheNearestBearableCell) {
  Dice dice(2);
  const Grid<Cost> map = dice.map({70, 45}, 15, 3);
  const Terrain terrain(device(), map);
  InfluenceMap threat(terrain);
  threat.spread({{{10, 10}, 20, 14}, {{60, 30}, 40, 25}});
  const Grid<Influence> values = threat.read();
  FlowField flow(terrain);
  for (const Influence bearable : {0, 7, -1}) {
    std::vector<Goal> safe;
    for (const Cell at : reference::cells_of(map.size())) {
      if (values[at] <= bearable) safe.push_back({at});
    }
    flow.solve_retreat(CostMap(terrain), threat, bearable);
    EXPECT_TRUE(same(flow.distances(), reference::distances(map, safe)));
    EXPECT_TRUE(same(flow.directions(), reference::directions(map, safe)));
  }
}

TEST_P(Tactics, WeakSpotsAreTheLeastCoveredTargetsThatCanBeReached) {
  const Terrain terrain(device(), drawn(".....#."));
  const InfluenceMap own = layer_of(terrain, {0, 5, 0, 0, 0, 0, 0});
  const InfluenceMap enemy = layer_of(terrain, {9, 8, 4, 6, 4, 0, 1});
  const std::vector<Cell> targets{{0, 0}, {1, 0}, {2, 0}, {4, 0}, {6, 0}};
  EXPECT_THAT(weak_spots(own, enemy, targets), ElementsAre(Spot{{6, 0}, 1}));
  EXPECT_THAT(weak_spots(own, enemy, targets, {.count = 3, .apart = 2, .from = Cell{4, 0}}),
              ElementsAre(Spot{{1, 0}, 3, 420}, Spot{{4, 0}, 4, 0}));
}

TEST_P(Tactics, BalanceTensionAndTheFrontLine) {
  const Terrain terrain(device(), drawn("........./........."));
  const InfluenceMap own = layer_of(terrain, {9, 6, 2, 0, 0, 3, 3, 0, 1, 9, 6, 6, 0, 0, 3, 0, 0, 0});
  const InfluenceMap enemy = layer_of(terrain, {0, 1, 5, 7, 0, 0, 3, 0, 0, 0, 0, 0, 0, 0, 0, 0, 0, 0});
  PotentialField result(terrain);
  const std::vector<Cell> cells{{1, 0}, {2, 0}};
  result.balance(own, enemy);
  EXPECT_THAT(result.at(cells), ElementsAre(5, -3));
  result.tension(own, enemy);
  EXPECT_THAT(result.at(cells), ElementsAre(7, 7));
  result.front(own, enemy);
  EXPECT_TRUE(same(result.read(), grid_of<Influence>({9, 2}, {0, 7, 7, 0, 0, 0, 6, 0, 0, 0, 0, 6, 0, 0, 0, 0, 0, 0})));
  result.tension(own, enemy);
  EXPECT_TRUE(same(result.sample({{{0, 0}, {9, 2}}, 3}), grid_of<Influence>({3, 1}, {6, 0, 0})));
}

TEST_P(Tactics, TwoMomentsTellWhatEachFactionWonAndLost) {
  const Terrain terrain(device(), drawn("......"));
  InfluenceMap red = layer_of(terrain, {5, 5, 1, 0, 0, 2});
  const InfluenceMap blue = layer_of(terrain, {0, 0, 3, 3, 0, 2});
  const InfluenceSnapshot before{red, blue};
  red.spread({{{2, 0}, 9, 0}, {{3, 0}, 3, 0}, {{4, 0}, 1, 0}, {{1, 0}, 1, 0}});
  EXPECT_THAT(InfluenceSnapshot({red, blue}).since(before),
              ElementsAre(InfluenceSnapshot::Shift{2, 1, 3}, InfluenceSnapshot::Shift{1, 2, 1}));
  PotentialField change(terrain);
  change.difference(red, before.influence(0));
  EXPECT_TRUE(same(change.read(), grid_of<Influence>({6, 1}, {-5, -4, 8, 3, 1, -2})));
  EXPECT_THAT(refusal([&] { std::ignore = InfluenceSnapshot({red}).since(before); }), HasSubstr("2 factions"));
}

TEST_P(Tactics, AMemoryFadesToNothing) {
  const Terrain terrain(device(), drawn("..."));
  InfluenceMemory memory(terrain);
  memory.remember(layer_of(terrain, {100, -9, 8}), 0.5);
  memory.remember(layer_of(terrain, {20, 0, 6}), 0.5);
  EXPECT_TRUE(same(memory.read(), grid_of<Influence>({3, 1}, {50, -4, 6})));
  const InfluenceMap nothing(terrain);
  for (int tick = 0; tick < 50; ++tick) memory.remember(nothing, 0.99);
  EXPECT_TRUE(same(memory.read(), Grid<Influence>({3, 1})));
}

TEST_P(Tactics, EachBodyGoesOnItsOwnWayAndStopsAtWalls) {
  Grid<Cost> map({120, 90}, kOpenGround);
  for (int y = 60; y < 90; ++y) std::fill_n(&map[{0, y}], 10, kWall);
  const Terrain terrain(device(), map);
  InfluenceMap enemy(terrain);
  Forecast forecast(terrain);
  const auto sources_at = [](int tick) {
    return std::vector<Source>{{{10 + tick, 8 + tick / 4}, 9, 4}, {{100, 20}, 7, 3}, {{70 - tick, 80}, 5}};
  };
  for (int tick = 0; tick <= 40; tick += 4) {
    enemy.spread(sources_at(tick));
    forecast.observe(enemy, tick);
  }
  forecast.predict(40);
  std::vector<Source> wanted = sources_at(80);
  wanted.back().cell = {10, 80};
  EXPECT_TRUE(same(forecast.read(), reference::influence(map, wanted)));

  forecast.observe(enemy, 3);
  forecast.predict(40);
  EXPECT_TRUE(same(forecast.read(), enemy.read()));
}

std::pair<double, double> centre_of(const Grid<Influence>& layer) {
  double mass = 0;
  double x = 0;
  double y = 0;
  for (const Cell at : reference::cells_of(layer.size())) {
    mass += layer[at];
    x += 1.0 * layer[at] * at.x;
    y += 1.0 * layer[at] * at.y;
  }
  return {x / mass, y / mass};
}

TEST(Forecasts, OfAMarchingColumnHaveLessThanHalfTheErrorOfStayingPut) {
  Scenario scenario{.map = generate_map({300, 200}, 4), .factions = {{"red"}, {"blue"}}};
  const Scenario ends = skirmish(scenario.map, 1200);
  scenario.factions[kRed].units = ends.factions[kRed].units;
  scenario.factions[kBlue].units = {{ends.factions[kBlue].units[0].cell, kTurret}};
  Battle battle(Device::cpu(), scenario);
  Forecast forecast(battle.terrain());
  double forecast_error = 0;
  double staying_error = 0;
  for (int round = 0; round < 8; ++round) {
    const auto [x, y] = centre_of(battle.influence(kRed).read());
    forecast.predict(50);
    const auto [foreseen_x, foreseen_y] = centre_of(forecast.read());
    for (int look = 0; look < 10; ++look) {
      battle.run(5);
      forecast.observe(battle.influence(kRed), battle.tick());
    }
    if (round == 0) continue;
    const auto [true_x, true_y] = centre_of(battle.influence(kRed).read());
    forecast_error += std::hypot(foreseen_x - true_x, foreseen_y - true_y) / 7;
    staying_error += std::hypot(x - true_x, y - true_y) / 7;
  }
  EXPECT_GT(staying_error, 10);
  EXPECT_LT(forecast_error, staying_error / 2);
  std::cout << "off by " << forecast_error << " cells, against " << staying_error << "\n";
}

TEST_P(Tactics, HundredsOfBestCellsKeepApartInOrder) {
  const Grid<Cost> map = Dice(5).map({100, 90}, 10);
  const Terrain terrain(device(), map);
  InfluenceMap layer(terrain);
  layer.spread(Dice(6).sources(40, map.size(), 5, 30));
  Grid<Distance> open(map.size());
  for (const Cell at : reference::cells_of(map.size())) open[at] = map[at] == kWall ? kNoDistance : 0;
  for (const SpotOptions options : {SpotOptions{300, 0}, {300, 4, true}, {300, 40}}) {
    EXPECT_EQ(best_cells(layer, options), plain_best(layer.read(), open, 0, options));
  }
}

}  // namespace
}  // namespace wf::test
