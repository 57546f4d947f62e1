// Zones and chokes: drawn maps with known answers, what must hold on any map, and seals against a plain maximum flow.
#include <cmath>
#include <cstdlib>
#include <set>
#include <thread>

#include "devices.hpp"
#include "reference_world.hpp"
#include "samples.hpp"
#include "warfield/warfield.hpp"

namespace wf::test {
namespace {

using testing::ElementsAre;
using testing::IsEmpty;
using testing::Optional;
using testing::SizeIs;

Zones zones_of(const Grid<Cost>& map, const ZoneOptions& options = {}, const Mover& mover = {}) {
  static const Device device = Device::cpu({.threads = 1});
  return Zones(CostMap(Terrain(device, map), mover).snapshot(), options);
}

Grid<Cost> with_areas(Grid<Cost> map, Cost cost, std::initializer_list<Area> areas) {
  for (const Area area : areas) {
    for (const Cell cell : cells_in(area)) map[cell] = cost;
  }
  return map;
}

/// Three rooms of 20 x 20 cells side by side. The first wall has a door of three cells, and the second one of five.
Grid<Cost> three_rooms() {
  const Grid<Cost> shut =
      with_areas(Grid<Cost>({62, 20}, kOpenGround), kWall, {{{20, 0}, {1, 20}}, {{41, 0}, {1, 20}}});
  return with_areas(shut, kOpenGround, {{{20, 4}, {1, 3}}, {{41, 10}, {1, 5}}});
}

std::multiset<float> choke_widths(const Zones& zones) {
  std::multiset<float> widths;
  for (const Choke& choke : zones.chokes()) widths.insert(choke.width);
  return widths;
}

/// Blocks of wall and scattered walls. Every third map is its own mirror image, and so full of ties.
Grid<Cost> rough_map(unsigned seed, int largest_side) {
  Dice dice(seed);
  const Size size{dice.between(1, largest_side), dice.between(1, largest_side)};
  Grid<Cost> map = dice.map(size, seed % 2 == 0 ? dice.between(0, 40) : 0);
  for (int blocks = dice.between(0, static_cast<int>(size.cells() / 50)); blocks > 0; --blocks) {
    const Area block{dice.cell(size), {dice.between(1, 9), dice.between(1, 9)}};
    for (const Cell cell : cells_in(block)) {
      if (size.contains(cell)) map[cell] = kWall;
    }
  }
  for (const Cell cell : reference::cells_of(size)) {
    if (seed % 3 == 0) map[cell] = map[{size.width - 1 - cell.x, cell.y}];
  }
  return map;
}

/// Bit 0 of `way` mirrors x, bit 1 mirrors y, and bit 2 swaps the two.
Grid<Cost> turned_map(const Grid<Cost>& map, int way) {
  Grid<Cost> turned((way & 4) != 0 ? Size{map.height(), map.width()} : map.size());
  for (const Cell cell : reference::cells_of(map.size())) {
    const Cell at{(way & 1) != 0 ? map.width() - 1 - cell.x : cell.x,
                  (way & 2) != 0 ? map.height() - 1 - cell.y : cell.y};
    turned[(way & 4) != 0 ? Cell{at.y, at.x} : at] = map[cell];
  }
  return turned;
}

void expect_alike_when_turned(const Grid<Cost>& map, const ZoneOptions& options = {}, const Mover& mover = {}) {
  const auto summary = [&](int way) {
    const Zones zones = zones_of(turned_map(map, way), options, mover);
    std::multiset<int> areas;
    for (const Zone& zone : zones.zones()) areas.insert(zone.area);
    return std::pair(areas, choke_widths(zones));
  };
  const auto upright = summary(0);
  for (int way = 1; way < 8; ++way) ASSERT_EQ(summary(way), upright) << "turned in way " << way;
}

/// How many cells straight steps lead to from one, without a change of label.
int connected_area(Grid<ZoneId>& unvisited, Cell start) {
  const ZoneId zone = std::exchange(unvisited[start], kNoZone);
  std::vector<Cell> found{start};
  for (std::size_t next = 0; next < found.size(); ++next) {
    for (Direction direction = 0; direction < 8; direction += 2) {
      const Cell cell = found[next] + step_of(direction);
      if (!unvisited.size().contains(cell) || unvisited[cell] != zone) continue;
      unvisited[cell] = kNoZone;
      found.push_back(cell);
    }
  }
  return static_cast<int>(found.size());
}

/// Zones are connected and cover the open cells; chokes lie wherever two touch, and nowhere else.
void expect_sound_zones(const Grid<Cost>& map, const Zones& zones) {
  const Grid<ZoneId> labels = zones.labels();
  const std::vector<Zone> all = zones.zones();
  const std::vector<Choke> chokes = zones.chokes();
  Grid<ZoneId> unvisited = labels;
  for (ZoneId id = 0; id < std::ssize(all); ++id) {
    ASSERT_EQ(labels[all[id].centre], id);
    ASSERT_EQ(connected_area(unvisited, all[id].centre), all[id].area);
  }
  ASSERT_TRUE(same(unvisited, Grid<ZoneId>(map.size(), kNoZone)));

  std::set<ChokeId> met;
  std::vector<std::set<ZoneId>> neighbours(all.size());
  for (const Cell cell : reference::cells_of(map.size())) {
    const ZoneId own = labels[cell];
    ASSERT_EQ(own == kNoZone, map[cell] == kWall) << cell;
    if (own == kNoZone) continue;
    ASSERT_TRUE(all[own].bounds.contains(cell));
    for (const Cell next : {cell + Cell{1, 0}, cell + Cell{0, 1}}) {
      if (!map.size().contains(next) || labels[next] == kNoZone || labels[next] == own) continue;
      neighbours[own].insert(labels[next]);
      neighbours[labels[next]].insert(own);
      ASSERT_THAT(zones.chokes_on({.cells = {cell, next}}), SizeIs(1)) << cell;
      for (const ChokeId id : all[own].chokes) {
        if (chokes[id].zones[0] + chokes[id].zones[1] == own + labels[next]) met.insert(id);
      }
    }
  }
  EXPECT_EQ(met.size(), chokes.size());
  for (ZoneId id = 0; id < std::ssize(all); ++id)
    ASSERT_THAT(all[id].neighbours, testing::ElementsAreArray(neighbours[id]));
  for (const Choke& choke : chokes) {
    ASSERT_EQ(choke.ends, (std::array{choke.cells.front(), choke.cells.back()}));
    ASSERT_THAT(choke.cells, testing::Contains(choke.middle));
    ASSERT_GE(choke.width, choke.cells.size());
    ASSERT_LE(choke.width, 1.42 * choke.cells.size());
  }
}

TEST(Zones, OfRoomsAreTheRooms) {
  const Zones zones = zones_of(three_rooms());
  const std::vector<Zone> all = zones.zones();
  ASSERT_THAT(all, SizeIs(3));
  EXPECT_THAT(zones.zones_at({{{0, 0}, {19, 19}, {21, 0}, {40, 19}, {42, 0}, {20, 0}}}),
              ElementsAre(0, 0, 1, 1, 2, -1));
  EXPECT_THAT(all[1].neighbours, ElementsAre(0, 2));
  EXPECT_THAT(all[1].chokes, ElementsAre(0, 1));
  EXPECT_TRUE((Area{{50, 9}, {4, 2}}.contains(all[2].centre))) << all[2].centre;
  EXPECT_EQ(zones.chokes().at(0), (Choke{{0, 1}, {{{20, 4}, {20, 6}}}, {20, 5}, 3, {{20, 4}, {20, 5}, {20, 6}}}));
  EXPECT_EQ(zones.chokes().at(1).width, 5);
}

TEST(Zones, HaveAChokeForEachDoorOfAWall) {
  EXPECT_THAT(choke_widths(zones_of(with_areas(three_rooms(), kOpenGround, {{{20, 11}, {1, 2}}, {{20, 19}, {1, 1}}}))),
              ElementsAre(1, 2, 3, 5));
  // A post in a door leaves a choke on each side.
  EXPECT_THAT(choke_widths(zones_of(with_areas(three_rooms(), kWall, {{{41, 11}, {1, 1}}}))), ElementsAre(1, 3, 3));
}

TEST(Zones, AreCutSquarelyWhereverADoorIs) {
  const Grid<Cost> shut = with_areas(Grid<Cost>({20, 9}, kOpenGround), kWall, {{{8, 0}, {1, 9}}});
  for (int width = 1; width <= 5; ++width) {
    for (int y = 0; y + width <= 9; ++y) {
      const Area door{{8, y}, {1, width}};
      EXPECT_THAT(zones_of(with_areas(shut, kOpenGround, {door})).chokes(),
                  ElementsAre(testing::Field(&Choke::cells, cells_in(door))));
    }
  }
}

TEST(Zones, MeetHalfwayAcrossABridge) {
  const Grid<Cost> river = with_areas(Grid<Cost>({71, 30}, kOpenGround), kWall, {{{25, 0}, {21, 30}}});
  const std::vector<Choke> chokes = zones_of(with_areas(river, kOpenGround, {{{25, 7}, {21, 5}}})).chokes();
  ASSERT_THAT(chokes, SizeIs(1));
  EXPECT_EQ(chokes[0].middle, (Cell{35, 9}));
  EXPECT_EQ(chokes[0].width, 5);
}

TEST(Zones, DoNotLeakThroughADiagonalWall) {
  Grid<Cost> map({40, 40}, kOpenGround);
  for (int i = 0; i < 40; ++i) map[{i, i}] = i >= 18 && i < 21 ? kOpenGround : kWall;
  const Zones zones = zones_of(map);
  EXPECT_THAT(zones.zones(), SizeIs(2));
  EXPECT_THAT(choke_widths(zones), ElementsAre(testing::FloatEq(3 * std::sqrt(2.0F))));
}

TEST(Zones, LeaveAPlainWholeAtAnyScale) {
  for (const int scale : {1, 5}) {
    Grid<Cost> plain({120 * scale, 40 * scale}, kOpenGround);
    for (const Cell rock : {Cell{20, 18}, {58, 14}, {58, 21}, {90, 8}, {93, 27}})
      plain = with_areas(plain, kWall, {{{rock.x * scale, rock.y * scale}, {4 * scale, 4 * scale}}});
    EXPECT_THAT(zones_of(plain).zones(), SizeIs(1)) << scale;
  }
}

TEST(Zones, FindADoorAmongScatteredWalls) {
  Grid<Cost> map = three_rooms();
  for (Dice dice(4); const Cell corner : {Cell{2, 2}, {23, 2}, {44, 2}}) {
    for (int i = 0; i < 12; ++i) map[corner + dice.cell({16, 16})] = kWall;
  }
  EXPECT_THAT(choke_widths(zones_of(map)), ElementsAre(3, 5));
}

TEST(Zones, CountALoneHouse) {
  const Grid<Cost> block = with_areas(Grid<Cost>({150, 150}, kOpenGround), kWall, {{{60, 70}, {12, 12}}});
  const Zones zones = zones_of(with_areas(block, kOpenGround, {{{61, 71}, {10, 10}}, {{60, 74}, {1, 2}}}));
  EXPECT_EQ(zones.zones().at(zones.zone_at({65, 75})).area, 100);
  EXPECT_THAT(choke_widths(zones), ElementsAre(2));
}

TEST(Zones, HonourTheirOptions) {
  const Grid<Cost> rooms = three_rooms();
  EXPECT_THAT(choke_widths(zones_of(rooms, {.choke_ratio = 0.2})), ElementsAre(3));
  EXPECT_THAT(choke_widths(zones_of(rooms, {.max_width = 4})), ElementsAre(3));
  EXPECT_THAT(choke_widths(zones_of(rooms, {.max_width = 5})), ElementsAre(3, 5));
  EXPECT_THAT(zones_of(rooms, {.min_area = 500}).zones(), SizeIs(1));

  Grid<Cost> fence({41, 21}, kOpenGround);
  for (int y = 0; y < 21; y += 2) fence[{20, y}] = kWall;
  EXPECT_THAT(zones_of(fence).chokes(), IsEmpty());
  EXPECT_THAT(zones_of(fence, {.clutter_size = 0}).chokes(), SizeIs(10));
}

TEST(Zones, OfALargeUnitHaveTheDoorsThatItFits) {
  EXPECT_THAT(choke_widths(zones_of(three_rooms(), {}, {.unit_size = 3})), ElementsAre(3, 5));
  const Zones zones = zones_of(three_rooms(), {}, {.unit_size = 4});
  EXPECT_THAT(choke_widths(zones), ElementsAre(5));
  EXPECT_THAT(zones.zones().at(0).neighbours, IsEmpty());
}

TEST(Zones, AreOneWhereNothingNarrows) {
  for (const Size size : kAwkwardSizes) {
    const Zones open = zones_of(Grid<Cost>(size, kMaxCost));
    ASSERT_THAT(open.zones(), SizeIs(1)) << size;
    EXPECT_EQ(open.zones()[0].bounds, (Area{{}, size}));
    const Zones shut = zones_of(Grid<Cost>(size, kWall));
    EXPECT_THAT(shut.zones(), IsEmpty());
    EXPECT_TRUE(same(shut.labels(), Grid<ZoneId>(size, kNoZone)));
  }
  EXPECT_THAT(zones_of(spiral(61)).zones(), SizeIs(1));
  for (const Size longest : {Size{kMaxSide, 3}, Size{3, kMaxSide}})
    EXPECT_EQ((zones_of(Grid<Cost>(longest, kOpenGround)).clearance()[{1, 1}]), 2);
}

TEST(Zones, AreSoundAndAlikeWhenTurnedOnAnyMap) {
  std::size_t chokes = 0;
  for (unsigned seed = 0; seed < 120; ++seed) {
    SCOPED_TRACE(seed);
    const Grid<Cost> map = rough_map(seed, 70);
    const ZoneOptions options = seed % 5 == 0 ? ZoneOptions{1, 2, kMaxSide, 0} : ZoneOptions{};
    const Zones zones = zones_of(map, options);
    expect_sound_zones(map, zones);
    expect_alike_when_turned(map, options, {.unit_size = seed % 7 == 1 ? 2 : 1});
    chokes += zones.chokes().size();
  }
  EXPECT_GT(chokes, 1000);
}

TEST(Zones, ClearanceIsTheDistanceToTheNearestWall) {
  for (unsigned seed = 0; seed < 30; ++seed) {
    const Grid<Cost> map = rough_map(seed, 36);
    const std::vector<Cell> with_rim = cells_in({{-1, -1}, {map.width() + 2, map.height() + 2}});
    Grid<float> wanted(map.size());
    for (const Cell cell : reference::cells_of(map.size())) {
      int least = INT32_MAX;
      for (const Cell wall : with_rim) {
        const auto [dx, dy] = wall - cell;
        if (!map.size().contains(wall) || map[wall] == kWall) least = std::min(least, dx * dx + dy * dy);
      }
      wanted[cell] = std::sqrt(static_cast<float>(least));
    }
    ASSERT_TRUE(same(zones_of(map).clearance(), wanted)) << seed;
  }
}

/// The most paths that share no cell, by Ford and Fulkerson's method on two nodes a cell and all the mover's steps.
class DisjointPaths {
 public:
  static constexpr int kUnlimited = 50;

  DisjointPaths(const reference::Graph& graph, Area from, Area to) : room_(2 * graph.costs.size().cells() + 2) {
    const auto way_in = [&](Cell cell) { return 2 * (cell.y * graph.costs.width() + cell.x) + 2; };
    for (const Cell cell : reference::cells_of(graph.costs.size())) {
      if (graph.costs[cell] == kWall) continue;
      room_[way_in(cell)][way_in(cell) + 1] = from.contains(cell) || to.contains(cell) ? kUnlimited : 1;
      if (from.contains(cell)) room_[0][way_in(cell)] = kUnlimited;
      if (to.contains(cell)) room_[way_in(cell) + 1][1] = kUnlimited;
      for (const auto& edge : graph.edges_from(cell)) room_[way_in(cell) + 1][way_in(edge.to)] = kUnlimited;
    }
  }

  /// `kUnlimited` if nothing parts the two areas.
  int count() {
    int paths = 0;
    for (seen_ = {}; paths < kUnlimited && push(0); seen_ = {}) ++paths;
    return paths;
  }

 private:
  bool push(int node) {
    if (node == 1 || room_[node].contains(1)) return true;
    if (!seen_.insert(node).second) return false;
    for (auto& [next, room] : room_[node]) {
      if (room == 0 || !push(next)) continue;
      --room;
      ++room_[next][node];
      return true;
    }
    return false;
  }

  std::vector<std::map<int, int>> room_;
  std::set<int> seen_;
};

TEST(Seals, AreAsSmallAsAMaximumFlowAndLeaveNoPath) {
  const Device device = Device::cpu({.threads = 1});
  std::set<int> sizes;
  for (unsigned seed = 0; seed < 150; ++seed) {
    SCOPED_TRACE(seed);
    Dice dice(seed);
    constexpr Size kMap{19, 14};
    reference::World world{dice.map(kMap, seed % 10 == 9 ? 50 : dice.between(0, 30)), Grid<Surface>(kMap)};
    Terrain terrain(device, world.costs);
    for (unsigned i = 0; i < seed % 3 * 8; ++i) {
      const Link link{dice.cell(kMap), dice.cell(kMap), 1, i % 2 == 0};
      if (link.from != link.to) world.links[terrain.link(link)] = link;
    }
    const auto area = [&] { return Area{dice.cell({15, 10}), {dice.between(1, 5), dice.between(1, 5)}}; };
    const Area from = area();
    const Area to = area();
    const Zones zones(CostMap(terrain), {1, 2, kMaxSide, 0});
    const auto is_wall = [&](Cell cell) { return world.costs[cell] == kWall; };
    if (std::ranges::all_of(cells_in(from), is_wall) || std::ranges::all_of(cells_in(to), is_wall)) {
      EXPECT_THROW(std::ignore = zones.seal(from, to), Error);
      continue;
    }
    const std::optional<std::vector<Cell>> seal = zones.seal(from, to);

    // A wall beside a diagonal step forbids it, so a mover with diagonals is shut in by the same cells.
    const int paths = DisjointPaths({world, {.neighbours = 4}}, from, to).count();
    sizes.insert(paths);
    ASSERT_EQ(seal ? std::ssize(*seal) : DisjointPaths::kUnlimited, paths);
    if (!seal) continue;
    for (const Cell cell : *seal) {
      ASSERT_FALSE(from.contains(cell) || to.contains(cell));
      world.costs[cell] = kWall;
    }
    ASSERT_EQ(DisjointPaths({world, {}}, from, to).count(), 0);
  }
  EXPECT_THAT(sizes, testing::IsSupersetOf({0, 1, 5, 10, DisjointPaths::kUnlimited}));
}

TEST(Seals, BetweenZonesTakeTheNarrowestChoke) {
  const Zones zones = zones_of(three_rooms());
  const std::vector<Choke> chokes = zones.chokes();
  EXPECT_THAT(zones.seal(zones.interior(2), zones.interior(0)), Optional(chokes[0].cells));
  EXPECT_THAT(zones.seal(zones.interior(1), zones.interior(2)), Optional(chokes[1].cells));
  EXPECT_EQ(zones.seal(zones.interior(1), zones.interior(1)), std::nullopt);
}

TEST(Seals, PreferADoorToAWedgeInFrontOfIt) {
  const Zones zones = zones_of(with_areas(three_rooms(), kWall, {{{41, 10}, {1, 2}}}));
  const Area west{{2, 2}, {6, 6}};
  const Area east{{50, 2}, {6, 6}};
  EXPECT_THAT(zones.seal(west, east), Optional(zones.chokes().at(0).cells));
  EXPECT_THAT(zones.seal(east, west), Optional(zones.chokes().at(1).cells));
}

TEST(Seals, OtherwiseLieNearestToTheFirstArea) {
  const Zones zones = zones_of(Grid<Cost>({30, 2}, kOpenGround));
  const Area left{{0, 0}, {3, 2}};
  const Area right{{25, 0}, {5, 2}};
  EXPECT_THAT(zones.seal(left, right), Optional(ElementsAre(Cell{3, 0}, Cell{3, 1})));
  EXPECT_THAT(zones.seal(right, left), Optional(ElementsAre(Cell{24, 0}, Cell{24, 1})));
}

class LiveZones : public OnEachDevice {};
WARFIELD_ON_EACH_DEVICE(LiveZones);

TEST_P(LiveZones, FollowWallsAndSurfacesButNotCosts) {
  Terrain terrain(device(), three_rooms());
  CostMap costs(terrain, {.surface_costs = {{1, kWall}}});
  const Zones zones(costs);
  const Zones before(costs.snapshot());
  InfluenceMap threat(terrain);
  threat.spread({{{20, 5}, 90, 9}});
  costs.blend({{threat, 1}});
  terrain.fill({{0, 0}, {5, 5}}, 7);
  terrain.fill_surface({{0, 0}, {5, 5}}, 2);
  EXPECT_EQ(zones.version(), 1);

  terrain.fill({{20, 15}, {1, 2}}, kOpenGround);
  EXPECT_THAT(choke_widths(zones), ElementsAre(2, 3, 5));
  terrain.fill_surface({{41, 10}, {1, 5}}, 1);
  EXPECT_THAT(choke_widths(zones), ElementsAre(2, 3));
  EXPECT_EQ((zones.clearance()[{41, 12}]), 0);
  EXPECT_EQ(zones.version(), 3);
  EXPECT_EQ(zones.zones(), zones_of(costs.read()).zones());
  EXPECT_THAT(choke_widths(before), ElementsAre(3, 5));
}

TEST_P(LiveZones, TakeCliffsForWalls) {
  Terrain terrain(device(), Grid<Cost>({42, 20}, kOpenGround));
  const Zones zones(CostMap(terrain, {.max_slope = 5}));
  terrain.fill_elevation({{21, 0}, {21, 20}}, 10);
  terrain.fill_elevation({{21, 8}, {1, 4}}, 5);
  EXPECT_THAT(zones.zones(), SizeIs(2));
  EXPECT_THAT(choke_widths(zones), ElementsAre(4));
}

TEST_P(LiveZones, CountTheMoversLinksAsEdges) {
  Terrain terrain(device(), three_rooms());
  const CostMap costs(terrain, {.surface_costs = {{1, kWall}}});
  const Zones zones(costs);
  const LinkId chute = terrain.link({.from = {2, 2}, .to = {60, 2}, .one_way = true});
  terrain.link({.from = {60, 3}, .to = {2, 3}, .surface = 1});
  terrain.link({.from = {5, 15}, .to = {6, 16}});
  terrain.link({.from = {5, 15}, .to = {41, 0}});
  EXPECT_THAT(zones.links(), ElementsAre(ZoneLink{{chute, {2, 2}, {60, 2}}, 0, 2}));
  EXPECT_THAT(zones.zones()[0].neighbours, ElementsAre(1, 2));
  EXPECT_THAT(zones.zones()[2].neighbours, ElementsAre(1));
  EXPECT_EQ(zones.seal(zones.interior(0), zones.interior(2)), std::nullopt);
  EXPECT_THAT(zones.seal(zones.interior(2), zones.interior(0)), Optional(SizeIs(3)));

  const PathFinder finder(costs.snapshot());
  for (const bool smooth : {false, true}) {
    EXPECT_THAT(zones.chokes_on(finder.find({0, 0}, {61, 0}, {.smooth = smooth})), IsEmpty());
    EXPECT_THAT(zones.chokes_on(finder.find({61, 0}, {0, 0}, {.smooth = smooth})), ElementsAre(1, 0));
  }
  terrain.unlink(chute);
  EXPECT_THAT(zones.links(), IsEmpty());
  EXPECT_EQ(zones.version(), 1);
}

TEST_P(LiveZones, SumInfluenceAndUnits) {
  const Terrain terrain(device(), three_rooms());
  const Zones zones{CostMap(terrain)};
  InfluenceMap army(terrain, {.over_walls = true});
  army.spread(Dice(1).sources(30, terrain.size(), 2, 12));
  const Grid<Influence> values = army.read();
  std::vector<std::int64_t> wanted(3);
  for (const Cell cell : reference::cells_of(terrain.size())) {
    if (zones.zone_at(cell) != kNoZone) wanted[zones.zone_at(cell)] += values[cell];
  }
  EXPECT_EQ(zones.strength(army), wanted);

  const std::vector<Cell> units{{1, 1}, {50, 1}, {20, 0}, {2, 2}};
  EXPECT_THAT(zones.strength(units), ElementsAre(2, 0, 1));
  EXPECT_THAT(zones.strength(units, std::array{INT32_MAX, -4, 9, 1}), ElementsAre(std::int64_t{INT32_MAX} + 1, 0, -4));
}

TEST(Zones, CanBeAskedWhileAnotherThreadEdits) {
  Terrain terrain(Device::cpu(), three_rooms());
  const Zones zones{CostMap(terrain)};
  const std::jthread editor([&] {
    for (int i = 0; i < 50; ++i) terrain.fill({{20, 15}, {1, 2}}, i % 2 == 0 ? kOpenGround : kWall);
  });
  for (int i = 0; i < 50; ++i)
    EXPECT_THAT(choke_widths(zones), testing::AnyOf(ElementsAre(3, 5), ElementsAre(2, 3, 5)));
}

TEST(Zones, NameWhatIsWrongWithTheirInput) {
  const Grid<Cost> rooms = three_rooms();
  const Zones zones = zones_of(rooms);
  const std::vector<Cell> off{{62, 0}};
  const std::vector<Cell> on{{0, 0}};
  const auto refused = [](const std::function<void()>& call, const char* words) {
    EXPECT_THAT(call, testing::ThrowsMessage<Error>(testing::HasSubstr(words)));
  };
  refused([&] { zones_of(rooms, {.choke_ratio = NAN}); }, "choke_ratio is nan");
  refused([&] { zones_of(rooms, {.choke_ratio = 72}); }, "choke_ratio is 72, but must be 0.01 to 1");
  refused([&] { zones_of(rooms, {.min_area = 1}); }, "min_area is 1");
  refused([&] { zones_of(rooms, {.max_width = 0}); }, "max_width is 0");
  refused([&] { zones_of(rooms, {.clutter_size = -1}); }, "clutter_size is -1");
  refused([&] { std::ignore = zones.zone_at({0, 20}); }, "(0, 20)");
  refused([&] { std::ignore = zones.zones_at(off); }, "(62, 0)");
  refused([&] { std::ignore = zones.interior(3); }, "there is no zone 3");
  refused([&] { std::ignore = zones.chokes_on({.cells = off}); }, "(62, 0)");
  refused([&] { std::ignore = zones.strength(off); }, "(62, 0)");
  refused([&] { std::ignore = zones.strength(on, std::array{1, 2}); }, "1 units, but 2 strengths");
  refused([&] { std::ignore = zones.strength(InfluenceMap(Terrain(Device::cpu(), spiral(5)))); }, "5 x 5");
  refused([&] { std::ignore = zones.seal(on, off); }, "(62, 0)");
  refused([&] { std::ignore = zones.seal(on, {}); }, "cells on both sides");
  refused([&] { std::ignore = zones.seal(Area{{20, 0}, {1, 2}}, Area{{0, 0}, {1, 1}}); }, "start at (20, 0) is only");
  refused([&] { std::ignore = zones.seal(on, std::array{Cell{20, 0}}); }, "goal at (20, 0) is only wall");
  refused([&] { std::ignore = zones.seal(Area{{0, 0}, {1, 1}}, Area{{60, 0}, {3, 1}}); }, "(60, 0)");
  refused([&] { zones.labels(std::span<ZoneId>()); }, "1240");
}

class PublishedZones : public testing::Test {
 protected:
  void SetUp() override {
    if (folder_ == nullptr) GTEST_SKIP() << "WARFIELD_MAPS is not set to a folder of Moving AI maps";
  }
  [[nodiscard]] Grid<Cost> load(const std::string& name) const {
    return load_map(std::filesystem::path(folder_) / (name + ".map"));
  }

 private:
  const char* folder_ = std::getenv("WARFIELD_MAPS");
};

TEST_F(PublishedZones, OfTheMapOfRoomsAreItsRooms) {
  const Grid<Cost> map = load("32room_000");
  const Zones zones = zones_of(map);
  const Grid<ZoneId> labels = zones.labels();
  std::size_t rooms = 0;
  std::size_t doors = 0;
  for (const Cell cell : reference::cells_of(map.size())) {
    if (map[cell] == kWall) continue;
    const Cell middle{cell.x / 32 * 32 + 16, cell.y / 32 * 32 + 16};
    rooms += cell == middle ? 1 : 0;
    if (cell.x % 32 != 0 && cell.y % 32 != 0) {
      ASSERT_EQ(labels[cell], labels[middle]) << cell;
    } else if (cell.x != 0 && cell.y != 0) {
      doors += map[cell - Cell{1, 0}] != kWall || map[cell - Cell{0, 1}] != kWall ? 1 : 0;
    }
  }
  EXPECT_EQ(zones.zones().size(), rooms);
  EXPECT_THAT(choke_widths(zones), testing::AllOf(SizeIs(doors), testing::Each(1)));
}

TEST_F(PublishedZones, AreSoundOnGameMapsMazesAndScatteredWalls) {
  for (const char* name : {"AcrosstheCape", "brc202d", "maze512-1-0", "maze512-8-0", "random512-40-0"}) {
    SCOPED_TRACE(name);
    const Grid<Cost> map = load(name);
    expect_sound_zones(map, zones_of(map));
  }
  expect_alike_when_turned(load("brc202d"));
  const std::vector<Zone> scattered = zones_of(load("random512-10-0")).zones();
  EXPECT_GT(std::ranges::max(scattered, {}, &Zone::area).area, 0.89 * 512 * 512);
}

}  // namespace
}  // namespace wf::test
