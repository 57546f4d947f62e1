// Laws that need no reference. RapidCheck shrinks a case that breaks one.
#include <rapidcheck.h>

#include <set>

#include "devices.hpp"
#include "samples.hpp"
#include "warfield/warfield.hpp"

namespace wf::test {
namespace {

int any(int low, int high) { return *rc::gen::resize(rc::kNominalSize, rc::gen::inRange(low, high + 1)); }
Cell any_cell(Size size) { return {any(0, size.width - 1), any(0, size.height - 1)}; }
Dice any_dice() { return Dice(any(0, 1'000'000)); }

/// Costs up to 80 and above take different lanes on the CPU.
Grid<Cost> any_map() {
  return any_dice().map({any(1, 70), any(1, 70)}, any(0, 35), *rc::gen::element(1, 9, 300, 60000));
}

class Properties : public OnEachDevice {
 protected:
  void check(const std::function<void()>& property) const {
    rc::detail::TestParams seeded;
    seeded.seed = 2026;
    seeded.maxSuccess = GetParam().backend == Backend::cuda ? 12 : 100;
    const auto result = rc::detail::checkTestable(property, rc::detail::TestMetadata{}, seeded);
    std::ostringstream message;
    rc::detail::printResultMessage(result, message);
    EXPECT_TRUE(result.is<rc::detail::SuccessResult>()) << message.str();
  }

  [[nodiscard]] FlowField field(const Grid<Cost>& map, Cell goal) const {
    const Terrain terrain(device(), map);
    FlowField flow(terrain);
    flow.solve(CostMap(terrain), goal);
    return flow;
  }
};
WARFIELD_ON_EACH_DEVICE(Properties);

TEST_P(Properties, DistancesAreSymmetric) {
  check([&] {
    const Grid<Cost> map = any_map();
    const Cell one = any_cell(map.size());
    const Cell other = any_cell(map.size());
    RC_ASSERT(field(map, one).distances()[other] == field(map, other).distances()[one]);
  });
}

TEST_P(Properties, FollowingTheFlowCostsTheDistanceAndIsWhatAStarFinds) {
  check([&] {
    const Grid<Cost> map = any_map();
    const Cell start = any_cell(map.size());
    const Cell goal = any_cell(map.size());
    const FlowField flow = field(map, goal);
    const std::vector<Cell> way = reference::follow(flow.directions(), start);
    Distance paid = way.empty() ? kNoDistance : 0;
    for (std::size_t i = 1; i < way.size(); ++i) {
      paid += (map[way[i - 1]] + map[way[i]]) * (way[i - 1].x != way[i].x && way[i - 1].y != way[i].y ? 99 : 70);
    }
    RC_ASSERT(paid == flow.distances()[start]);

    PathFinder finder(CostMap(Terrain(device(), map)).snapshot());
    finder.prepare(any(0, 3));
    const Path path = finder.find(start, goal);
    RC_ASSERT(path.cost == paid);
    RC_ASSERT(path.cells == way);
  });
}

TEST_P(Properties, InfluenceAddsUp) {
  check([&] {
    const Terrain terrain(device(), any_map());
    const std::vector<Source> sources = any_dice().sources(any(0, 40), terrain.size(), 0, any(0, 20));
    const std::span<const Source> all(sources);
    const int cut = any(0, static_cast<int>(all.size()));
    InfluenceMap whole(terrain);
    InfluenceMap first(terrain);
    InfluenceMap second(terrain);
    whole.spread(all);
    first.spread(all.first(cut));
    second.spread(all.subspan(cut));
    PotentialField sum(terrain);
    sum.blend({{first}, {second}});
    RC_ASSERT(static_cast<bool>(same(sum.read(), whole.read())));
  });
}

TEST_P(Properties, ATurnedOrMirroredMapGivesTurnedOrMirroredDistances) {
  check([&] {
    const Grid<Cost> map = any_map();
    const Size size = map.size();
    const int symmetry = any(1, 7);
    const bool transposes = (symmetry & 4) != 0;
    const auto image_of = [&](Cell at) {
      if ((symmetry & 1) != 0) at.x = size.width - 1 - at.x;
      if ((symmetry & 2) != 0) at.y = size.height - 1 - at.y;
      return transposes ? Cell{at.y, at.x} : at;
    };
    const auto turned = [&]<class T>(const Grid<T>& grid) {
      Grid<T> image(transposes ? Size{size.height, size.width} : size);
      for (const Cell at : reference::cells_of(size)) image[image_of(at)] = grid[at];
      return image;
    };
    const Cell goal = any_cell(size);
    RC_ASSERT(
        static_cast<bool>(same(field(turned(map), image_of(goal)).distances(), turned(field(map, goal).distances()))));
  });
}

TEST_P(Properties, UnitsAreConservedAndNeverShareACell) {
  check([&] {
    const Grid<Cost> map = any_dice().map({any(8, 20), any(8, 20)}, any(0, 10), any(1, 3));
    const auto units = static_cast<std::size_t>(any(2, 40));
    Battle battle(device(), skirmish(map, static_cast<int>(units), any(0, 1000)));
    while (battle.tick() < 30 && !battle.decided()) {
      battle.run();
      std::set<std::pair<int, int>> taken;
      for (const Unit& unit : battle.units()) {
        RC_ASSERT(map[unit.cell] != kWall && taken.emplace(unit.cell.x, unit.cell.y).second);
      }
      const std::vector<FactionStatus> sides = battle.factions();
      RC_ASSERT(taken.size() + sides[0].fallen + sides[1].fallen == units);
    }
  });
}

}  // namespace
}  // namespace wf::test
