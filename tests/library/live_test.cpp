// A world that changes: updates, edits, snapshots and stale fields.
#include "warfield/live.hpp"

#include <map>

#include "devices.hpp"
#include "samples.hpp"
#include "warfield/battle.hpp"
#include "warfield/paths.hpp"

namespace wf::test {
namespace {

using Live = OnEachDevice;
WARFIELD_ON_EACH_DEVICE(Live);

Grid<Cost> costs_in(const CostSnapshot& snapshot) {
  Grid<Cost> costs(snapshot.size());
  for (const Cell at : reference::cells_of(costs.size())) costs[at] = snapshot.at(at);
  return costs;
}

/// The queue as the header words it.
struct PlainQueue {
  std::map<SourceId, Source> applied;
  std::map<SourceId, Source> wanted;
  std::vector<SourceId> order;

  void note(SourceId id) {
    const bool differs =
        applied.contains(id) != wanted.contains(id) || (applied.contains(id) && applied[id] != wanted[id]);
    if (!differs) std::erase(order, id);
    if (differs && std::ranges::count(order, id) == 0) order.push_back(id);
  }
  std::size_t apply(std::size_t most) {
    const std::size_t count = std::min(most, order.size());
    for (const SourceId id : std::span(order).first(count)) {
      wanted.contains(id) ? static_cast<void>(applied[id] = wanted[id]) : static_cast<void>(applied.erase(id));
    }
    order.erase(order.begin(), order.begin() + static_cast<std::ptrdiff_t>(count));
    return count;
  }
  [[nodiscard]] std::vector<Source> sources() const {
    std::vector<Source> all;
    all.reserve(applied.size());
    for (const auto& [id, source] : applied) all.push_back(source);
    return all;
  }
};

TEST_P(Live, AnySequenceOfUpdatesAndEditsEqualsARebuild) {
  for (const Size size : {Size{1, 70}, Size{33, 31}, Size{150, 97}}) {
    Dice dice(size.width);
    Grid<Cost> map = dice.map(size, 12, 5);
    Terrain terrain(device(), map);
    LiveInfluence live(terrain);
    const std::vector<reference::Curve> curves{reference::Curve(400, -16384)};
    const FalloffId curve = live.add_falloff(curves[0]);
    PotentialField potential(terrain);
    CostMap costs(terrain);
    PlainQueue plain;
    std::vector<std::pair<CostSnapshot, Grid<Cost>>> held;

    for (int frame = 0; frame < 40; ++frame) {
      SCOPED_TRACE(testing::Message() << size << ", frame " << frame);
      for (int update = dice.between(0, 7); update > 0; --update) {
        const SourceId id = dice.between(0, 11) * 0x1000000001ULL;
        const int action = dice.between(0, 9);
        if (action < 2) {
          EXPECT_EQ(live.remove(id), plain.wanted.erase(id) > 0);
        } else if (action < 5 && plain.wanted.contains(id)) {
          live.move(id, plain.wanted[id].cell = action == 2 ? plain.wanted[id].cell : dice.cell(size));
        } else {
          Source source = action == 5 && plain.applied.contains(id) ? plain.applied[id] : dice.source(size, 0, 20);
          if (action == 6) source.falloff = curve;
          live.set(id, plain.wanted[id] = source);
        }
        plain.note(id);
        ASSERT_EQ(live.pending(), plain.order.size());
      }
      const std::size_t most = dice.between(0, 5);
      ASSERT_EQ(live.apply(most), plain.apply(most));

      const int weight = frame < 30 ? 3 : -2;
      costs.blend({{live, weight / 256.0}});
      if (frame % 3 == 0) {
        const Cell corner = dice.cell(size);
        const Grid<Cost> part = dice.map(
            {dice.between(1, std::min(9, size.width - corner.x)), dice.between(1, std::min(9, size.height - corner.y))},
            frame % 2 * 60, 7);
        terrain.edit(corner, part);
        for (const Cell at : reference::cells_of(part.size())) map[corner + at] = part[at];
      }
      potential.blend({{live, -1.5, 900}});

      const Grid<Influence> wanted = reference::influence(map, plain.sources(), curves);
      ASSERT_TRUE(same(live.read(), wanted));
      ASSERT_TRUE(same(potential.read(), reference::potential(size, std::array{reference::Term{wanted, -384, 900}})));
      held.emplace_back(costs.snapshot(), reference::costs(map, std::array{reference::Term{wanted, weight}}));
      for (const auto& [snapshot, then] : held) ASSERT_TRUE(same(costs_in(snapshot), then));
      const Goal goal{dice.cell(size)};
      const Cell from = dice.cell(size);
      ASSERT_EQ(PathFinder(held.back().first).find(from, goal.cell).cost,
                reference::distances(held.back().second, {&goal, 1})[from]);
      if (held.size() > 2) held.erase(held.begin() + dice.between(0, 2));
    }
  }
}

TEST_P(Live, SumsPastThirtyOneBitsAreClampedAndComeBack) {
  Terrain terrain(device(), drawn("...#"));
  LiveInfluence live(terrain);
  constexpr SourceId kMany = 132'000;
  for (SourceId id = 0; id < kMany; ++id) live.set(id, {{0, 0}, kMaxStrength, 2});
  live.apply(100'000);
  live.apply();
  EXPECT_TRUE(same(live.read(), grid_of<Influence>({4, 1}, {INT32_MAX, 8192 * kMany, 0, 0})));
  for (SourceId id = 0; id < 2000; ++id) live.remove(id);
  live.apply();
  EXPECT_EQ((live.read()[{0, 0}]), 130'000 * kMaxStrength);
}

TEST_P(Live, BadUpdatesAndEditsAreRefusedAndChangeNothing) {
  Terrain terrain(device(), drawn("..."));
  LiveInfluence live(terrain);
  live.set(7, {{0, 0}, 3, 3});
  EXPECT_THAT(refusal([&] { live.move(8, {0, 0}); }), HasSubstr("no source 8"));
  EXPECT_THAT(refusal([&] { live.move(7, {3, 0}); }), HasSubstr("source 7: (3, 0) is off the map"));
  EXPECT_THAT(refusal([&] { live.set(7, {{0, 0}, 3, 256}); }), HasSubstr("reach is 256"));
  EXPECT_THAT(refusal([&] { terrain.fill({{2, 0}, {2, 1}}, kWall); }), HasSubstr("runs off the map"));
  live.apply();
  EXPECT_TRUE(same(live.read(), grid_of<Influence>({3, 1}, {3, 2, 1})));
  const Battle battle(device(), skirmish(drawn("....."), 2));
  EXPECT_THAT(refusal([&] { battle.terrain().fill({{2, 0}, {1, 1}}, kWall); }), HasSubstr("a battle's"));
}

TEST_P(Live, ANewWallStaysAWallUnderALayerThatIsOlder) {
  Terrain terrain(device(), drawn("..."));
  InfluenceMap threat(terrain);
  threat.spread({{{0, 0}, 3, 3}});
  CostMap costs(terrain);
  costs.blend({{threat}});
  terrain.fill({{1, 0}, {1, 1}}, kWall);
  EXPECT_TRUE(same(costs.read(), drawn("4#2")));
}

TEST_P(Live, AFieldThatOutlivesItsMapSaysThatItIsStale) {
  Terrain terrain(device(), drawn(".../.#./..."));
  CostMap costs(terrain);
  FlowField flow(terrain);
  for (const auto& [cost, distance] : {std::pair{kOpenGround, 280}, {kWall, 840}, {kOpenGround, 280}}) {
    terrain.fill({{1, 0}, {1, 1}}, cost);
    EXPECT_TRUE(flow.stale());
    flow.solve(costs, Cell{2, 0});
    EXPECT_EQ((flow.distances()[{0, 0}]), distance);
    EXPECT_EQ(PathFinder(costs.snapshot()).find({0, 0}, {2, 0}).cost, distance);
    // Neither of these changes anything.
    terrain.fill({{1, 0}, {1, 1}}, cost);
    costs.blend({});
    EXPECT_FALSE(flow.stale());
  }
}

TEST_P(Live, TheCacheSharesFieldsKeepsThemFreshAndStaysWithinItsSize) {
  Terrain terrain(device(), drawn("....."));
  FieldCache cache(CostMap(terrain), 2);
  const auto first = cache.to({0, 0});
  const auto second = cache.to({1, 0});
  EXPECT_EQ(cache.to({0, 0}), first);
  EXPECT_EQ((cache.to({2, 0})->distances()[{4, 0}]), 280);
  EXPECT_EQ(cache.size(), 2);
  EXPECT_EQ(cache.to({0, 0}), first);
  EXPECT_EQ((second->distances()[{4, 0}]), 420);
  EXPECT_NE(cache.to({1, 0}), second);

  terrain.fill({{3, 0}, {1, 1}}, 2);
  EXPECT_TRUE(first->stale());
  EXPECT_EQ(cache.to({0, 0}), first);
  EXPECT_EQ((first->distances()[{4, 0}]), 700);
  EXPECT_THAT(refusal([&] { FieldCache(CostMap(terrain), 0); }), HasSubstr("capacity is 0"));
}

}  // namespace
}  // namespace wf::test
