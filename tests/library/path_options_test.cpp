#include <cmath>
#include <fstream>
#include <sstream>

#include "devices.hpp"
#include "reference_world.hpp"
#include "samples.hpp"
#include "warfield/paths.hpp"

namespace wf::test {
namespace {

using Cells = std::vector<Cell>;
using testing::ElementsAre;

class PathOptionsTest : public OnEachDevice {
 protected:
  [[nodiscard]] CostSnapshot snapshot_of(const Grid<Cost>& map) const {
    return CostMap(Terrain(device(), map)).snapshot();
  }
  [[nodiscard]] PathFinder finder_on(const Grid<Cost>& map) const { return PathFinder(snapshot_of(map)); }
};
WARFIELD_ON_EACH_DEVICE(PathOptionsTest);

int squared(Cell offset) { return offset.x * offset.x + offset.y * offset.y; }

/// The dearest cost under a unit on each cell, or a wall.
Grid<Cost> under_unit(const Grid<Cost>& map, int side) {
  Grid<Cost> costs(map.size());
  for (const Cell at : reference::cells_of(map.size())) {
    bool fits = true;
    for (const Cell offset : reference::cells_of({side, side})) {
      fits = fits && map.size().contains(at + offset) && map[at + offset] != kWall;
      costs[at] = fits ? std::max(costs[at], map[at + offset]) : kWall;
    }
  }
  return costs;
}

void expect_follows_field(const Path& path, const Grid<Cost>& costs, Cell from, const std::vector<Goal>& goals) {
  EXPECT_EQ(path.cost, reference::distances(costs, goals)[from]);
  EXPECT_EQ(path.cells, reference::follow(reference::directions(costs, goals), from));
}

TEST_P(PathOptionsTest, ABigUnitIsNotSentThroughASmallGap) {
  const PathFinder finder = finder_on(drawn("...../..#../..#../...../....."));
  EXPECT_EQ(finder.find({0, 0}, {3, 0}).cost, 420);
  const Path big = finder.find({0, 0}, {3, 0}, {.unit_size = 2});
  EXPECT_EQ(big.cost, 1260);
  EXPECT_THAT(big.cells, testing::Contains(Cell{2, 3}));
  EXPECT_EQ(finder.find({0, 0}, {4, 0}, {.unit_size = 2}).status, PathStatus::goal_blocked);
  EXPECT_THAT(refusal([&] { std::ignore = finder.find({0, 0}, {3, 0}, {.unit_size = 17}); }), HasSubstr("1 to 16"));
}

TEST_P(PathOptionsTest, EverySizeEqualsDijkstraOnWhatItCovers) {
  Dice dice(1);
  Grid<Cost> map = dice.map({70, 61}, 0, 3);
  for (int wall = 0; wall < 7; ++wall) map[dice.cell(map.size())] = kWall;
  const CostSnapshot snapshot = snapshot_of(map);
  for (int side = 1; side <= 16; ++side) {
    const Grid<Cost> covered = under_unit(map, side);
    for (int query = 0; query < 6; ++query) {
      const Cell from = dice.cell({60, 50});
      const Cell to = dice.cell({60, 50});
      const Path path = PathFinder(snapshot).find(from, to, {.unit_size = side});
      expect_follows_field(path, covered, from, {{to}});
      EXPECT_EQ(snapshot.reachable(from, to, side), path.status == PathStatus::found);
    }
  }
}

TEST_P(PathOptionsTest, ACutOffGoalGivesTheNearestCell) {
  const PathFinder finder = finder_on(drawn("...#."));
  EXPECT_EQ(finder.find({0, 0}, {4, 0}).status, PathStatus::unreachable);
  EXPECT_TRUE(finder.begin({0, 0}, {4, 0}).path().cells.empty()) << "done before any search";
  EXPECT_EQ(finder.find({0, 0}, {4, 0}, {.nearest = true}), (Path{PathStatus::partial, 280, {{0, 0}, {1, 0}, {2, 0}}}));

  Dice dice(2);
  const Grid<Cost> map = dice.map({47, 40}, 40, 3);
  const PathFinder maze = finder_on(map);
  for (int query = 0; query < 60; ++query) {
    const Goal from{dice.cell(map.size())};
    const Cell to = dice.cell(map.size());
    if (map[from.cell] == kWall) continue;
    const Grid<Distance> distances = reference::distances(map, {&from, 1});
    const Cell closest = std::ranges::min(reference::cells_of(map.size()), {}, [&](Cell at) {
      return distances[at] == kNoDistance ? INT32_MAX : squared(at - to);
    });
    const Path path = maze.find(from.cell, to, {.nearest = true});
    EXPECT_EQ(path.status, closest == to ? PathStatus::found : PathStatus::partial);
    std::vector<Goal> equally_close;
    for (const Cell at : reference::cells_of(map.size())) {
      if (distances[at] != kNoDistance && squared(at - to) == squared(closest - to)) equally_close.push_back({at});
    }
    expect_follows_field(path, map, from.cell, equally_close);
  }
}

TEST_P(PathOptionsTest, ManyGoalsAndARadiusFollowTheFieldOfAllTheirCells) {
  Dice dice(3);
  const Grid<Cost> map = dice.map({75, 52}, 22, 6);
  const PathFinder finder = finder_on(map);
  for (int query = 0; query < 40; ++query) {
    const Cell from = dice.cell(map.size());
    const int within = query % 4 * 3;
    Cells targets(1 + query % 5);
    for (Cell& target : targets) target = dice.cell(map.size());
    std::vector<Goal> goals;
    for (const Cell at : reference::cells_of(map.size())) {
      if (std::ranges::any_of(targets, [&](Cell target) { return squared(at - target) <= within * within; }))
        goals.push_back({at});
    }
    expect_follows_field(finder.find_any(from, targets, {.within = within}), map, from, goals);
  }
  EXPECT_EQ(finder_on(drawn("..")).find_any({0, 0}, {}, {.nearest = true}).status, PathStatus::unreachable);
}

TEST_P(PathOptionsTest, ASearchOnABudgetResumesToTheSamePathOnItsOwnCosts) {
  Terrain terrain(device(), spiral(90));
  CostMap costs(terrain);
  PathFinder finder(costs.snapshot());
  const Path whole = finder.find({0, 0}, {44, 44});
  ASSERT_EQ(whole.status, PathStatus::found);
  PathSearch search = finder.begin({0, 0}, {44, 44});
  PathSearch dropped = finder.begin({0, 0}, {44, 44});
  EXPECT_FALSE(dropped.advance(3000));
  EXPECT_THAT(refusal([&] { std::ignore = dropped.path(); }), HasSubstr("not done"));
  dropped = finder.begin({0, 0}, {0, 0});

  terrain.fill({{5, 0}, {1, 1}}, kWall);
  finder.use(costs.snapshot());
  int turns = 1;
  for (; !search.advance(1000); ++turns) ASSERT_EQ(finder.find({0, 0}, {3, 0}).cost, 420);
  EXPECT_GT(turns, 30);
  EXPECT_EQ(search.path(), whole);
}

/// The cost of flying along the corners, by many small steps, or infinity if that touches a wall.
double flown_cost(const Grid<Cost>& map, const Cells& corners) {
  double cost = 0;
  for (std::size_t i = 1; i < corners.size(); ++i) {
    const Cell way = corners[i] - corners[i - 1];
    const int steps = 400 * std::max(std::abs(way.x), 1) * std::max(std::abs(way.y), 1);
    const auto cost_at = [&](double share, double dx, double dy) {
      return map[{static_cast<int>(corners[i - 1].x + 0.5 + way.x * share + dx),
                  static_cast<int>(corners[i - 1].y + 0.5 + way.y * share + dy)}];
    };
    for (int step = 0; step < steps; ++step) {
      cost += cost_at((step + 0.5) / steps, 0, 0) * std::hypot(way.x, way.y) * kCellDistance / steps;
      for (const double dx : {-1e-7, 1e-7}) {
        if (cost_at(1.0 * step / steps, dx, dx) == kWall || cost_at(1.0 * step / steps, dx, -dx) == kWall)
          return INFINITY;
      }
    }
  }
  return cost;
}

TEST_P(PathOptionsTest, SmoothingNeverCutsACornerOrRaisesTheCost) {
  for (const char* rows : {"...../..9../.....", "...../..#../....."}) {
    const Path path = finder_on(drawn(rows)).find({0, 1}, {4, 1}, {.smooth = true});
    EXPECT_GE(path.cells.size(), 3) << rows;
    EXPECT_LE(flown_cost(drawn(rows), path.cells), 676) << rows;
  }
  EXPECT_THAT(finder_on(Grid<Cost>({30, 9}, 1)).find({0, 0}, {29, 8}, {.smooth = true}).cells,
              ElementsAre(Cell{0, 0}, Cell{29, 8}));
  EXPECT_THAT(finder_on(drawn(".")).find({0, 0}, {0, 0}, {.smooth = true}).cells, ElementsAre(Cell{0, 0}));

  Dice dice(4);
  for (const int dearest : {1, 3}) {
    const Grid<Cost> map = dice.map({44, 37}, 7, dearest);
    const PathFinder finder = finder_on(map);
    for (int query = 0; query < 40; ++query) {
      const Cell from = dice.cell(map.size());
      const Cell to = dice.cell(map.size());
      const Path steps = finder.find(from, to);
      if (steps.cells.empty()) continue;
      const Path lines = finder.find(from, to, {.smooth = true});
      EXPECT_EQ(lines.cost, steps.cost);
      EXPECT_EQ(lines.cells.front(), from);
      EXPECT_EQ(lines.cells.back(), to);
      EXPECT_LE(flown_cost(map, lines.cells), steps.cost + 1e-3);
    }
  }
}

/// What it costs to walk a path, or nothing if it takes a step or a link that is not there.
std::optional<std::int64_t> cost_of_walking(const reference::Graph& graph, const Cells& cells) {
  std::int64_t total = 0;
  for (std::size_t i = 1; i < cells.size(); ++i) {
    std::vector<reference::Graph::Edge> edges = graph.edges_from(cells[i - 1]);
    std::erase_if(edges, [&](const auto& edge) { return edge.to != cells[i]; });
    if (edges.empty()) return std::nullopt;
    total += std::ranges::min(edges, {}, &reference::Graph::Edge::cost).cost;
  }
  return total;
}

TEST_P(PathOptionsTest, APathWithAToleranceCanBeWalkedAndIsNeverPastItsBound) {
  Dice dice(11);
  int dearer = 0;
  for (int round = 0; round < 8; ++round) {
    const Size size{150, 120};
    reference::World world{round % 2 == 0 ? dice.halls(size, 2) : dice.map(size, 12, 3), Grid<Surface>(size)};
    Terrain terrain(device(), world.costs);
    for (int links = round % 3; links > 0; --links) {
      const Link link{dice.cell(size), dice.cell(size), 9000, links == 1};
      world.links[terrain.link(link)] = link;
    }
    const reference::Graph graph(world, {});
    PathFinder finder(CostMap(terrain).snapshot());
    finder.prepare(round < 4 ? 0 : 6);
    const Goal goal{dice.cell(size)};
    const Grid<Distance> least = graph.distances_to({&goal, 1});
    for (const int tolerance : {1, 5, 5, 5, 30, 30, 100, 100}) {
      const Cell from = dice.cell(size);
      const Path path = finder.find(from, goal.cell, {.tolerance = tolerance});
      ASSERT_EQ(path.status == PathStatus::found, least[from] != kNoDistance);
      if (path.cells.empty()) continue;
      EXPECT_THAT((Cells{path.cells.front(), path.cells.back()}), ElementsAre(from, goal.cell));
      EXPECT_EQ(cost_of_walking(graph, path.cells), path.cost);
      EXPECT_LE(std::int64_t{100} * path.cost, std::int64_t{least[from]} * (100 + tolerance));
      EXPECT_EQ(finder.find(from, goal.cell, {.smooth = true, .tolerance = tolerance}).cost, path.cost);
      dearer += path.cost > least[from] ? 1 : 0;
    }
  }
  EXPECT_GT(dearer, 0);
}

TEST_P(PathOptionsTest, AToleranceShortensTheSearch) {
  const PathFinder finder = finder_on(Dice(12).map({300, 300}, 10));
  const auto visits = [&](int tolerance) {
    int count = 1;
    for (PathSearch search = finder.begin({5, 40}, {290, 250}, {.within = 2, .tolerance = tolerance});
         !search.advance(1);)
      ++count;
    return count;
  };
  EXPECT_LT(2 * visits(20), visits(0));
  for (const int wrong : {-1, 101}) EXPECT_THAT(refusal([&] { std::ignore = visits(wrong); }), HasSubstr("0 to 100"));
}

TEST_P(PathOptionsTest, ExposureSumsALayerAlongTheWay) {
  const Terrain terrain(device(), drawn("...../....."));
  InfluenceMap threat(terrain);
  threat.spread({{{2, 0}, 6, 3, 0, Spread::square}});
  for (const Cells& cells : {Cells{{0, 0}, {1, 0}, {2, 0}, {3, 0}, {4, 0}}, Cells{{0, 0}, {4, 0}}}) {
    EXPECT_EQ(exposure({.cells = cells}, threat).total, 1 + 4 + 6 + 4 + 1);
    EXPECT_EQ(exposure({.cells = cells}, threat).peak, 6);
  }
  EXPECT_DOUBLE_EQ(exposure({.cells = {{1, 1}, {2, 0}}}, threat).total, 5 * 99.0 / 70);
  EXPECT_EQ(exposure({}, threat).total, 0);
}

TEST_P(PathOptionsTest, SightIsBlockedByWallsAloneAndIsMutual) {
  const CostSnapshot small = snapshot_of(drawn(".9.#./....."));
  EXPECT_TRUE(small.in_sight({0, 0}, {2, 0}));
  EXPECT_FALSE(small.in_sight({0, 0}, {4, 0}));
  EXPECT_FALSE(small.in_sight({3, 0}, {2, 0}));
  Dice dice(5);
  const CostSnapshot map = snapshot_of(dice.map({20, 20}, 8));
  for (int query = 0; query < 2000; ++query) {
    const Cell a = dice.cell(map.size());
    const Cell b = dice.cell(map.size());
    ASSERT_EQ(map.in_sight(a, b), map.in_sight(b, a)) << a << b;
  }
}

TEST_P(PathOptionsTest, OfEquallyCloseCellsTheNearestIsTheCheapestToReach) {
  Grid<Cost> map({11, 11}, kOpenGround);
  for (const Cell at : reference::cells_of({5, 5})) map[at + Cell{3, 3}] = kWall;
  const PathFinder finder = finder_on(map);
  for (const auto& [from, cost] :
       {std::pair{Cell{5, 10}, 280}, {{5, 8}, 0}, {{0, 5}, 280}, {{10, 5}, 280}, {{5, 1}, 140}}) {
    const Path path = finder.find(from, {5, 5}, {.nearest = true});
    EXPECT_EQ(path.status, PathStatus::partial);
    EXPECT_EQ(path.cost, cost) << from;
  }
  // Several goals tie in the same way.
  EXPECT_EQ(finder_on(drawn("#....#")).find_any({3, 0}, Cells{{0, 0}, {5, 0}}, {.nearest = true}).cost, 140);
}

TEST_P(PathOptionsTest, CellsThatLieWithinReachOfSeveralGoalsCountOnce) {
  Cells goals;
  for (int i = 0; i < 62; ++i) goals.push_back({299 - i % 8, 299 - i / 8});
  const Grid<Cost> map({300, 300}, kOpenGround);
  std::vector<Goal> ends;
  for (const Cell at : reference::cells_of(map.size())) {
    if (std::ranges::any_of(goals, [&](Cell goal) { return squared(at - goal) <= 255 * 255; })) ends.push_back({at});
  }
  expect_follows_field(finder_on(map).find_any({0, 0}, goals, {.within = 255}), map, {0, 0}, ends);
}

TEST_P(PathOptionsTest, ASnapshotComesBackFromItsBytes) {
  const CostSnapshot snapshot = snapshot_of(Dice(4).map({33, 20}, 15, 9));
  const std::string bytes = snapshot.save();
  const CostSnapshot copy = CostSnapshot::restore(Device::cpu(), bytes);
  EXPECT_EQ(copy.version(), snapshot.version());
  for (const Cell at : reference::cells_of(snapshot.size())) {
    ASSERT_EQ(PathFinder(copy).find(at, {30, 9}, {.nearest = true}),
              PathFinder(snapshot).find(at, {30, 9}, {.nearest = true}));
  }
  for (std::size_t length = 0; length < bytes.size(); ++length) {
    EXPECT_THROW(CostSnapshot::restore(device(), bytes.substr(0, length)), Error);
  }
}

// The file has a map of 5 x 3 cells with a wall down its middle, and a one-way link over the wall that costs 300.
TEST_P(PathOptionsTest, ASnapshotOfFormat1StillOpens) {
  std::ostringstream bytes;
  bytes << std::ifstream(WARFIELD_FORMATS "/snapshot/1.save", std::ios::binary).rdbuf();
  const CostSnapshot snapshot = CostSnapshot::restore(device(), bytes.str());
  EXPECT_EQ(snapshot.size(), (Size{5, 3}));
  EXPECT_EQ(snapshot.at({4, 2}), 9);
  const Path path = PathFinder(snapshot).find({0, 1}, {4, 1});
  EXPECT_EQ(path.cost, 2 * kCellDistance + 300);
  EXPECT_THAT(path.links, ElementsAre(Crossing{1, {1, 1}, {3, 1}}));
  EXPECT_FALSE(snapshot.reachable({4, 1}, {0, 1}));
}

}  // namespace
}  // namespace wf::test
