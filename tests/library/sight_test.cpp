// Heights, opacity, sight, slopes and the fog of war.
#include <cmath>

#include "battle/positions.hpp"
#include "reference_sight.hpp"
#include "warfield/warfield.hpp"

namespace wf::test {
namespace {

using reference::cells_of;
using reference::PlainSight;

using Sight = OnEachDevice;
WARFIELD_ON_EACH_DEVICE(Sight);

enum class Relief { none, bumps, slope, spikes };

/// `percent` of the cells block sight. With any relief, some walls are clear and some open cells opaque.
Landscape random_landscape(Dice& dice, Size size, int percent, Relief relief) {
  Landscape land{dice.map(size, percent, 300)};
  if (relief == Relief::none) return land;
  land.elevation = Grid<Elevation>(size);
  land.opacity = Grid<Opacity>(size, Opacity::if_wall);
  for (const Cell at : cells_of(size)) {
    int height = dice.between(0, 2);
    if (relief == Relief::slope) height += 101 * at.x + 77 * at.y;
    if (relief == Relief::spikes && dice.between(0, 60) == 0) height = dice.between(0, kMaxElevation);
    land.elevation[at] = static_cast<Elevation>(height);
    if (dice.between(0, 4) == 0) land.opacity[at] = dice.between(0, 99) < percent ? Opacity::opaque : Opacity::clear;
  }
  return land;
}

Source viewer(Cell at, int reach = 60) { return {at, 1, reach, reach, Spread::sight}; }

Source random_viewer(Dice& dice, Size size, int least_reach, int most_reach) {
  Source source = dice.source(size, least_reach, most_reach);
  source.spread = Spread::sight;
  return source;
}

Grid<Influence> seen_from(const Terrain& terrain, Cell at, const SightOptions& options = {}) {
  InfluenceMap seen(terrain, {.sight = options});
  seen.spread({viewer(at)});
  return seen.read();
}

/// As `drawn`, with `o` for a cell that is seen and `-` for one that is not.
std::string shown_as_seen(const Grid<Influence>& seen) {
  std::string rows;
  for (const Cell at : cells_of(seen.size())) {
    if (at.x == 0 && at.y > 0) rows += '/';
    rows += seen[at] > 0 ? 'o' : '-';
  }
  return rows;
}

TEST_P(Sight, EqualsThePlainRuleAtAwkwardSizes) {
  Dice dice(1);
  for (const Size size : kAwkwardSizes) {
    for (const Relief relief : {Relief::none, Relief::bumps, Relief::slope, Relief::spikes}) {
      const int percent = std::array{1, 4, 12, 45}[dice.between(0, 3)];
      PlainSight plain{random_landscape(dice, size, percent, relief), {dice.between(0, 3)}};
      if (dice.between(0, 1) == 0) plain.options.target_height = dice.between(0, 5);
      std::vector<Source> points;
      std::vector<AreaSource> all;
      for (const int reach : {0, 1, 5, 20, 20, 31, 32, 41})
        all.push_back({points.emplace_back(random_viewer(dice, size, reach, reach))});
      const Source tower = random_viewer(dice, size, 0, 18);
      all.push_back(
          {tower, {std::min(3, size.width - tower.cell.x), std::min(dice.between(1, 4), size.height - tower.cell.y)}});

      InfluenceMap layer(Terrain(device(), plain.land), {.sight = plain.options});
      layer.spread(points, std::span(all).last(1));
      ASSERT_TRUE(same(layer.read(), plain.influence(all))) << "relief " << static_cast<int>(relief);
    }
  }
}

TEST_P(Sight, ReachesAsFarAsAnySource) {
  Dice dice(2);
  for (const auto& [size, relief] :
       {std::pair{Size{520, 9}, Relief::slope}, {{7, 300}, Relief::spikes}, {{140, 131}, Relief::none}}) {
    PlainSight plain{random_landscape(dice, size, 1, relief), {relief == Relief::spikes ? kMaxElevation : 2}};
    const Cell in_a_wall{size.width / 2, size.height / 2};
    plain.land.costs[in_a_wall] = kWall;
    const std::vector<AreaSource> viewers{{viewer(in_a_wall, kMaxReach)}, {viewer({1, 2}, kMaxReach)}};
    InfluenceMap layer(Terrain(device(), plain.land), {.sight = plain.options});
    layer.spread({viewers[0].source, viewers[1].source});
    EXPECT_TRUE(same(layer.read(), plain.influence(viewers)));
  }
}

TEST_P(Sight, AddsUpWithOtherSpreadsAndTakesCurves) {
  Dice dice(3);
  const PlainSight plain{{dice.map({70, 90}, 8)}};
  // Enough for a GPU to sort them, and to deal several to a block.
  const std::vector<Source> others = dice.sources(300, {70, 90}, 0, 17);
  std::vector<Source> sources = others;
  constexpr int kViewers = 150;
  std::vector<AreaSource> viewers;
  viewers.reserve(kViewers);
  for (int i = 0; i < kViewers; ++i)
    viewers.push_back({sources.emplace_back(random_viewer(dice, {70, 90}, 0, i % 10 == 0 ? 18 : 4))});
  InfluenceMap layer(Terrain(device(), plain.land));
  layer.spread(sources);
  Grid<Influence> wanted = reference::influence(plain.land.costs, others);
  const Grid<Influence> seen = plain.influence(viewers);
  for (const Cell at : cells_of(wanted.size())) wanted[at] += seen[at];
  EXPECT_TRUE(same(layer.read(), wanted));

  InfluenceMap gun(Terrain(device(), drawn("...#..")));
  gun.spread({{{0, 0}, 100, 5, 0, Spread::sight, gun.add_falloff(5, [](double cells) { return cells / 10; })}});
  EXPECT_THAT(gun.read().values(), testing::ElementsAre(0, 10, 20, 30, 0, 0));
}

TEST_P(Sight, IsMutualAndEqualsTheSingleQuery) {
  Dice dice(4);
  const std::vector<Cell> cells = cells_of({9, 7});
  for (const auto& [percent, relief] :
       {std::pair{15, Relief::none}, {50, Relief::none}, {0, Relief::bumps}, {25, Relief::slope}}) {
    const Terrain terrain(device(), random_landscape(dice, {9, 7}, percent, relief));
    const SightOptions options{.eye_height = 1};
    std::vector<Grid<Influence>> views;
    views.reserve(cells.size());
    for (const Cell from : cells) views.push_back(seen_from(terrain, from, options));
    for (std::size_t a = 0; a < cells.size(); ++a) {
      for (std::size_t b = 0; b < cells.size(); ++b) {
        ASSERT_EQ(views[a][cells[b]], views[b][cells[a]]) << cells[a] << cells[b];
        ASSERT_EQ(terrain.sees(cells[a], cells[b], options), views[a][cells[b]] == 1) << cells[a] << cells[b];
      }
    }
  }
}

TEST(SightRule, IsMutualAndThatOfShotsOnEveryMapOfFourByFour) {
  const std::vector<Cell> cells = cells_of({4, 4});
  Terrain terrain(Device::cpu({.threads = 1}), Grid<Cost>({4, 4}));
  const CostMap costs(terrain);
  for (unsigned walls = 0; walls < 1U << cells.size(); ++walls) {
    Grid<Cost> map({4, 4});
    for (std::size_t i = 0; i < cells.size(); ++i) map[cells[i]] = walls >> i & 1;
    terrain.edit({}, map);
    const CostSnapshot shots = costs.snapshot();
    // Only the rectangle between two cells counts, so one of them can be the corner.
    for (const Cell to : cells) {
      ASSERT_EQ(terrain.sees({}, to), terrain.sees(to, {})) << walls << to;
      if (map[{}] == kWall || map[to] == kWall) continue;
      ASSERT_EQ(terrain.sees({}, to), shots.in_sight({}, to)) << walls << to;
    }
  }
}

TEST_P(Sight, LeaksThroughNoDiagonalWall) {
  Dice dice(5);
  for (const int percent : {0, 20}) {
    for (const int slant : {1, -1}) {
      const auto side_of = [slant](Cell at) { return slant * (at.x - 6) + at.y - 6; };
      Grid<Cost> map = dice.map({13, 13}, percent);
      std::vector<Source> viewers;
      for (const Cell at : cells_of(map.size())) {
        if (side_of(at) == 0) map[at] = kWall;
        if (side_of(at) < 0) viewers.push_back(viewer(at));
      }
      InfluenceMap layer(Terrain(device(), map));
      layer.spread(viewers);
      const Grid<Influence> seen = layer.read();
      for (const Cell at : cells_of(map.size())) {
        if (side_of(at) != 0 || percent == 0) {
          ASSERT_EQ(seen[at] > 0, side_of(at) <= 0) << at;
        }
      }
    }
  }
}

TEST_P(Sight, ShowsEveryWallOfARoomFromEveryCellInIt) {
  const Area inside{{2, 2}, {23, 5}};
  Terrain terrain(device(), Grid<Cost>({27, 9}, kWall));
  terrain.fill(inside, kOpenGround);
  std::vector<Source> viewers;
  for (const Cell at : cells_of(inside.size)) viewers.push_back(viewer(inside.corner + at));
  InfluenceMap layer(terrain);
  layer.spread(viewers);
  const Grid<Influence> seen = layer.read();
  for (const Cell at : cells_of(seen.size())) {
    const bool borders = std::ranges::any_of(std::array{Cell{1, 0}, Cell{-1, 0}, Cell{0, 1}, Cell{0, -1}},
                                             [&](Cell step) { return inside.contains(at + step); });
    ASSERT_EQ(seen[at], borders ? std::ssize(viewers) : 0) << at;
  }
}

TEST_P(Sight, ARidgeHidesWhatIsBehindItButNotFromATower) {
  Terrain terrain(device(), drawn("........."));
  terrain.fill_elevation({{3, 0}, {1, 1}}, 5);
  terrain.fill_elevation({{8, 0}, {1, 1}}, 8);
  EXPECT_EQ(shown_as_seen(seen_from(terrain, {0, 0})), "oooo----o");
  EXPECT_EQ(shown_as_seen(seen_from(terrain, {0, 0}, {.eye_height = 8, .target_height = 2})), "oooo--ooo");
  EXPECT_EQ(shown_as_seen(seen_from(terrain, {0, 0}, {.eye_height = 5})), "ooooooooo");
}

TEST_P(Sight, PassesOverWaterAndStopsAtAWood) {
  Terrain terrain(device(), drawn(".##..44."));
  EXPECT_EQ(shown_as_seen(seen_from(terrain, {0, 0})), "oo------");
  terrain.fill_opacity({{1, 0}, {2, 1}}, Opacity::clear);
  terrain.fill_opacity({{5, 0}, {2, 1}}, Opacity::opaque);
  EXPECT_EQ(shown_as_seen(seen_from(terrain, {0, 0})), "oooooo--");
  EXPECT_EQ(shown_as_seen(seen_from(terrain, {6, 0})), "-----ooo");
  terrain.fill({{4, 0}, {1, 1}}, kWall);
  EXPECT_EQ(shown_as_seen(seen_from(terrain, {0, 0})), "ooooo---");
}

/// Edits the costs, the heights or the opacity of a small area, in both.
void edit_at_random(Dice& dice, Terrain& terrain, Landscape& land) {
  const Size size = terrain.size();
  const Cell corner = dice.cell(size);
  const Area area{
      corner,
      {std::min(dice.between(1, 9), size.width - corner.x), std::min(dice.between(1, 9), size.height - corner.y)}};
  const auto fill = [&](auto& grid, auto value) {
    for (const Cell at : cells_of(area.size)) grid[corner + at] = value;
    return value;
  };
  const int what = dice.between(0, 3);
  if (what == 0) terrain.fill(area, fill(land.costs, static_cast<Cost>(dice.between(0, 1))));
  if (what == 1) terrain.fill_opacity(area, fill(land.opacity, static_cast<Opacity>(dice.between(0, 2))));
  if (what >= 2) terrain.fill_elevation(area, fill(land.elevation, static_cast<Elevation>(dice.between(0, 6))));
}

Landscape level_landscape(Grid<Cost> costs) {
  const Size size = costs.size();
  return {std::move(costs), Grid<Elevation>(size), Grid<Opacity>(size, Opacity::if_wall)};
}

TEST_P(Sight, ALiveLayerItsBlendAndTheQueryFollowMovesAndEdits) {
  Dice dice(6);
  const Size size{67, 35};
  PlainSight plain{level_landscape(dice.map(size, 5))};
  Terrain terrain(device(), plain.land.costs);
  LiveInfluence live(terrain);
  const std::vector<Source> walker{{{30, 17}, 50, 15}};
  live.set(99, walker[0]);
  CostMap costs(terrain);
  std::vector<AreaSource> viewers(6);
  for (int frame = 0; frame < 24; ++frame) {
    const int id = frame % 6;
    viewers[id] = {random_viewer(dice, {64, 33}, 8, 22), id == 0 ? Size{3, 2} : Size{1, 1}};
    live.set(id, viewers[id].source, viewers[id].footprint);
    live.apply();
    costs.blend({{live}});
    edit_at_random(dice, terrain, plain.land);

    Grid<Influence> wanted = plain.influence(viewers);
    const Grid<Influence> walked = reference::influence(plain.land.costs, walker);
    for (const Cell at : cells_of(size)) wanted[at] += walked[at];
    ASSERT_TRUE(same(live.read(), wanted)) << frame;
    ASSERT_TRUE(same(costs.read(), reference::costs(plain.land.costs, std::array{reference::Term{wanted}}))) << frame;
    for (int query = 0; query < 50; ++query) {
      const Cell from = dice.cell(size);
      const Cell to = dice.cell(size);
      ASSERT_EQ(terrain.sees(from, to), plain.sees(from, to)) << frame;
    }
  }
  EXPECT_EQ(terrain.read_elevation(), plain.land.elevation);
  EXPECT_EQ(terrain.read_opacity(), plain.land.opacity);
}

TEST_P(Sight, APathKeepsBehindCover) {
  const Terrain terrain(device(), drawn("........./........./.#######./........."));
  InfluenceMap gun(terrain);
  gun.spread({{{4, 0}, 50, 9, 9, Spread::sight}});
  CostMap costs(terrain);
  costs.blend({{gun}});
  EXPECT_THAT(PathFinder(costs.snapshot()).find({0, 1}, {8, 1}).cells, testing::Contains(Cell{4, 3}));
}

Grid<Cost> plain_slope_costs(const Landscape& land, double slope_cost, int max_slope) {
  Grid<Cost> costs = land.costs;
  for (const Cell at : cells_of(costs.size())) {
    int slope = 0;
    for (const Cell beside : {at + Cell{1, 0}, at - Cell{1, 0}, at + Cell{0, 1}, at - Cell{0, 1}}) {
      if (costs.size().contains(beside) && land.costs[beside] != kWall)
        slope = std::max(slope, std::abs(land.elevation[beside] - land.elevation[at]));
    }
    if (costs[at] != kWall)
      costs[at] = slope > max_slope ? kWall : static_cast<Cost>(std::min(costs[at] + slope * slope_cost, 65535.0));
  }
  return costs;
}

TEST_P(Sight, SteepGroundIsDearOrShutAndFieldsAreRepaired) {
  Dice dice(7);
  Landscape land = level_landscape(dice.map({66, 70}, 6, 3));
  land.costs[{33, 32}] = kOpenGround;
  Terrain terrain(device(), land.costs);
  const CostMap cart(terrain, {.slope_cost = 2.5, .max_slope = 3});
  const CostMap mule(terrain, {.slope_cost = 20000});
  const std::array goals{Goal{{33, 32}}};
  FlowField flow(terrain);
  flow.solve(cart, goals);
  for (int edit = 0; edit < 16; ++edit) {
    edit_at_random(dice, terrain, land);
    const Grid<Cost> wanted = plain_slope_costs(land, 2.5, 3);
    ASSERT_TRUE(same(cart.read(), wanted)) << edit;
    ASSERT_TRUE(same(mule.read(), plain_slope_costs(land, 20000, kMaxElevation))) << edit;
    flow.repair();
    ASSERT_TRUE(same(flow.distances(), reference::distances(wanted, goals))) << edit;
  }
}

TEST_P(Sight, ACliffPartsTheMapOnlyForMoversThatMindIt) {
  // Regions are labelled in bands of 32 rows, and each of these edits shuts or opens a cell in the next band.
  Terrain terrain(device(), Grid<Cost>({1, 40}, kOpenGround));
  const CostMap cart(terrain, {.max_slope = 3});
  const CostMap walker(terrain);
  const auto joined = [](const CostMap& costs) { return costs.snapshot().reachable({0, 32}, {0, 39}); };
  EXPECT_TRUE(joined(cart));
  terrain.fill_elevation({{0, 31}, {1, 1}}, 4);
  EXPECT_FALSE(joined(cart));
  EXPECT_TRUE(joined(walker));
  terrain.fill({{0, 31}, {1, 1}}, kWall);
  EXPECT_TRUE(joined(cart));
}

TEST_P(Sight, FogTellsWhatIsSeenNowEverAndHowLongAgo) {
  using testing::ElementsAre;
  const Terrain terrain(device(), drawn("..#...#."));
  InfluenceMap seen(terrain);
  FogOfWar fog(terrain);
  EXPECT_THAT(fog.read().values(), testing::Each(kNeverSeen));
  seen.spread({viewer({0, 0})});
  fog.update(seen);
  seen.spread({viewer({4, 0})});
  fog.update(seen, 7);
  EXPECT_THAT(fog.read().values(), ElementsAre(7, 7, 0, 0, 0, 0, 0, kNeverSeen));

  PotentialField worth_scouting(terrain);
  worth_scouting.blend({{fog, 1, 100}});
  EXPECT_THAT(worth_scouting.read().values(), ElementsAre(7, 7, 0, 0, 0, 0, 0, 100));
  InfluenceMemory memory(terrain);
  memory.remember(seen, 0.5);
  EXPECT_EQ(memory.read(), seen.read());

  FogOfWar copy(Terrain(device(), drawn("........")));
  copy.restore(fog.read());
  seen.spread({viewer({3, 0}, 1)});
  copy.update(seen, kNeverSeen - 3);
  EXPECT_THAT(copy.read().values(),
              ElementsAre(kNeverSeen - 1, kNeverSeen - 1, 0, 0, 0, kNeverSeen - 3, kNeverSeen - 3, kNeverSeen));
}

TEST_P(Sight, AFactionSeesWithItsLivingUnitsAndTheBattleIsUnchanged) {
  Battle battle(device(), fronts_in_contact(24, 120));
  battle.run(40);
  ASSERT_GT(battle.factions()[kBlue].fallen, 0);
  const std::string save = battle.save();
  std::vector<AreaSource> viewers;
  for (const Unit& unit : battle.units()) {
    if (unit.faction == kBlue) viewers.push_back({viewer(unit.cell, 6)});
  }
  Dice dice(8);
  const PlainSight level{{battle.scenario().map}};
  const PlainSight hilly{random_landscape(dice, level.land.costs.size(), 5, Relief::spikes)};
  for (const auto& [terrain, plain] : {std::pair{battle.terrain(), &level}, {Terrain(device(), hilly.land), &hilly}}) {
    InfluenceMap seen(terrain);
    battle.spread_sight(kBlue, 6, seen);
    EXPECT_TRUE(same(seen.read(), plain->influence(viewers)));
  }
  EXPECT_EQ(battle.save(), save);
}

TEST_P(Sight, RefusesBadInputAndKeepsWhatItHad) {
  Terrain terrain(device(), drawn("..../...."));
  const auto refuses = [](const char* message, const auto& call) { EXPECT_THAT(refusal(call), HasSubstr(message)); };
  refuses("runs off the map", [&] { terrain.fill_elevation({{3, 0}, {2, 1}}, 1); });
  refuses("runs off the map", [&] { terrain.edit_opacity({0, 1}, Grid<Opacity>({1, 2})); });
  refuses("the opacity is 3", [&] { terrain.fill_opacity({{}, {1, 1}}, Opacity{3}); });
  refuses("the elevation is 2 x 2 cells, but the map is 4 x 2", [&] {
    Terrain(device(), Landscape{terrain.read(), Grid<Elevation>({2, 2})});
  });
  refuses("the target (4, 0) is off the map", [&] { std::ignore = terrain.sees({}, {4, 0}); });
  refuses("eye_height is -1", [&] { std::ignore = terrain.sees({}, {}, {-1}); });
  refuses("target_height is 65536", [&] { InfluenceMap(terrain, {.sight = {2, 65536}}); });
  refuses("slope_cost is nan", [&] { CostMap(terrain, {.slope_cost = std::nan("")}); });
  refuses("max_slope is -1", [&] { CostMap(terrain, {.max_slope = -1}); });
  EXPECT_THAT(terrain.read_opacity().values(), testing::Each(Opacity::if_wall));

  FogOfWar fog(terrain);
  InfluenceMap small(Terrain(device(), drawn("..")));
  InfluenceMap elsewhere(Terrain(Device::cpu({.threads = 1}), terrain.read()));
  refuses("itself", [&] { fog.update(fog); });
  refuses("is 2 x 1 cells", [&] { fog.update(small); });
  refuses("another device", [&] { fog.update(elsewhere); });
  refuses("ticks is 0", [&] { fog.update(InfluenceMap(terrain), 0); });
  refuses("the age is -5", [&] { fog.restore(Grid<Influence>({4, 2}, -5)); });
  refuses("is 2 x 1 cells", [&] { fog.restore(small.read()); });
  EXPECT_THAT(fog.read().values(), testing::Each(kNeverSeen));

  const Battle battle(device(), position("i..I"));
  InfluenceMap seen(battle.terrain());
  refuses("reach is 256", [&] { battle.spread_sight(kRed, 256, seen); });
  refuses("faction", [&] { battle.spread_sight(2, 5, seen); });
  refuses("is 2 x 1 cells", [&] { battle.spread_sight(kRed, 5, small); });
  refuses("a terrain of your own", [&] { battle.terrain().fill_elevation({{}, {1, 1}}, 1); });
}

}  // namespace
}  // namespace wf::test
