#include <cmath>

#include "devices.hpp"
#include "kernels/cpu/walk_graph.hpp"
#include "samples.hpp"
#include "warfield/maps.hpp"

namespace wf::test {
namespace {

using Sources = std::vector<Source>;

class Spreading : public OnEachDevice {
 protected:
  [[nodiscard]] Grid<Influence> spread(const Grid<Cost>& map, const Sources& sources) const {
    InfluenceMap layer(Terrain(device(), map));
    layer.spread(sources);
    return layer.read();
  }
  void expect_exact(const Grid<Cost>& map, const Sources& sources) const {
    EXPECT_TRUE(same(spread(map, sources), reference::influence(map, sources)));
  }
};
WARFIELD_ON_EACH_DEVICE(Spreading);

TEST_P(Spreading, EqualsOneSearchASourceAtAwkwardSizes) {
  Dice dice(1);
  for (const Size size : kAwkwardSizes) {
    for (const int walls : {0, 2, 30}) {
      SCOPED_TRACE(testing::Message() << walls << "% walls");
      expect_exact(dice.map(size, walls, 500), dice.sources(45, size, 0, 18));
    }
  }
}

TEST_P(Spreading, IsExactForEachReachThatFitsAWindow) {
  Dice dice(2);
  const Grid<Cost> map = dice.map({40, 70}, 25);
  for (int reach = 0; reach <= 17; ++reach) {
    SCOPED_TRACE(reach);
    expect_exact(map, dice.sources(35, map.size(), reach, reach));
  }
}

TEST(WalkGraph, FitsItsRoom) {
  const auto& plan = cpu::WalkGraph::up_to((cpu::WalkGraph::kExtent + 1) * kernels::kStraight);
  EXPECT_EQ(plan.nodes.size(), cpu::WalkGraph::kMaxNodes);
  EXPECT_LE(plan.lengths.size(), cpu::WalkGraph::kRanks);
}

TEST_P(Spreading, IsExactForCrowdsOfWeakWalkSources) {
  Dice dice(11);
  for (const auto& [reach, walls] : {std::pair{4, 30}, {7, 3}, {8, 25}, {12, 10}}) {
    const Grid<Cost> map = dice.map({50, 45}, walls);
    Sources sources = dice.sources(700, map.size(), reach - 1, reach);
    for (Source& source : sources) source = {source.cell, source.strength % 60, source.reach, source.hold % 3};
    expect_exact(map, sources);
  }
}

TEST_P(Spreading, ACrowdDoesNotWrapAtSixteenBits) {
  const Grid<Cost> map({48, 20}, kOpenGround);
  for (const auto& [reach, east] : {std::pair{7, 17}, {15, 32}}) {
    for (const int strength : {819, 820, -820}) {
      Sources sources(20, {{15, 9}, strength, reach, reach});
      sources.resize(40, {{east, 9}, strength, reach, reach});
      expect_exact(map, sources);
    }
  }
}

TEST_P(Spreading, IsExactForLongReaches) {
  Dice dice(3);
  for (const Size size : {Size{300, 9}, Size{9, 300}, Size{70, 67}}) {
    Sources sources = dice.sources(7, size, 16, kMaxReach);
    sources.push_back({{0, 0}, kMaxStrength, kMaxReach, kMaxReach});
    sources.push_back({{size.width - 1, size.height - 1}, kMaxStrength, kMaxReach, 0, Spread::disc});
    expect_exact(dice.map(size, 12), sources);
  }
}

// A GPU sweeps a window of up to 153 cells a side in shared memory, and a larger one in global memory.
// The CPU sweeps 16 such windows at once. They overhang every edge, and some sources stand on walls.
TEST_P(Spreading, IsExactForBatchesOfLongWalks) {
  Dice dice(5);
  for (const auto& [walls, least, most] : {std::array{2, 17, 17}, {30, 24, 24}, {12, 30, 64}, {38, 62, 65}}) {
    const Grid<Cost> map = dice.map({83, 61}, walls);
    std::vector<Source> sources(25);
    for (Source& source : sources) {
      const int reach = dice.between(least, most);
      source = {dice.cell(map.size()), dice.between(-kMaxStrength, kMaxStrength), reach,
                reach * dice.between(0, 2) / 2};
    }
    InfluenceMap layer(Terrain(device(), map));
    layer.spread(sources);
    EXPECT_TRUE(same(layer.read(), reference::influence(map, sources))) << walls;
  }
}

TEST_P(Spreading, IsExactOnBothSidesOfTheLargestSharedWindow) {
  const Grid<Cost> map = Dice(8).map({170, 160}, 12);
  const std::vector<Source> sources{{{85, 80}, 900, 77}, {{84, 80}, 700, 78}, {{3, 3}, 500, 90}};
  InfluenceMap layer(Terrain(device(), map));
  layer.spread(sources);
  EXPECT_TRUE(same(layer.read(), reference::influence(map, sources)));
}

// A GPU sorts many sources into tiles of 64 x 64 cells, and cuts a crowded tile into batches of up to 256.
TEST_P(Spreading, IsExactForManySourcesOverSeveralTiles) {
  Dice dice(9);
  const Grid<Cost> map = dice.map({129, 67}, 3);
  std::vector<Source> sources = dice.sources(160, map.size(), 0, 16);
  for (const Source& source : dice.sources(270, {64, 64}, 0, 7)) sources.push_back(source);
  for (const Cell corner : {Cell{0, 0}, Cell{63, 63}, Cell{64, 64}, Cell{128, 66}}) {
    for (const int reach : {7, 15}) sources.push_back({corner, 1000, reach, reach});
  }
  InfluenceMap layer(Terrain(device(), map));
  layer.spread(sources);
  EXPECT_TRUE(same(layer.read(), reference::influence(map, sources)));
}

TEST_P(Spreading, WindsThroughASpiral) {
  for (const int reach : {7, 15, 100}) {
    Sources sources;
    for (const Cell at : reference::cells_of({5, 5})) sources.push_back({at + Cell{3, 3}, 1000, reach, reach / 2});
    expect_exact(spiral(11), sources);
  }
}

TEST_P(Spreading, IsNotCutShortWhereWidthAndHeightDiffer) {
  EXPECT_TRUE(same(spread(drawn("...../....."), {{{4, 0}, 3, 3, 0, Spread::square}}),
                   grid_of<Influence>({5, 2}, {0, 0, 1, 2, 3, 0, 0, 1, 2, 2})));
}

TEST_P(Spreading, WalksRoundWallsAndShellsOverThem) {
  const Grid<Cost> map = drawn(".#./.#./...");
  EXPECT_TRUE(same(spread(map, {{{0, 0}, 8, 8}}), grid_of<Influence>({3, 3}, {8, 0, 2, 7, 0, 3, 6, 5, 4})));
  EXPECT_EQ((spread(map, {{{0, 0}, 8, 8, 0, Spread::disc}})[{2, 0}]), 6);
}

TEST_P(Spreading, CutsNoCorner) {
  EXPECT_EQ((spread(drawn(".#/#."), {{{0, 0}, 8, 8}})[{1, 1}]), 0);
  EXPECT_EQ((spread(drawn("../#."), {{{0, 0}, 8, 8}})[{1, 1}]), 6);
}

TEST_P(Spreading, LeavesAWallButDoesNotPassOne) {
  EXPECT_TRUE(same(spread(drawn("..##."), {{{2, 0}, 8, 8}}), grid_of<Influence>({5, 1}, {6, 7, 0, 0, 0})));
}

TEST_P(Spreading, AFlatDiscIncludesItsRim) {
  EXPECT_TRUE(same(spread(drawn("..../...."), {{{0, 0}, -5, 2, 2, Spread::disc}}),
                   grid_of<Influence>({4, 2}, {-5, -5, -5, 0, -5, -5, 0, 0})));
}

TEST_P(Spreading, ReplacesTheLastLayer) {
  Dice dice(4);
  const Grid<Cost> map = dice.map({35, 200}, 5);
  InfluenceMap layer(Terrain(device(), map));
  const Sources everywhere{{{17, 100}, 9, 200, 200, Spread::square}};
  for (const Sources& sources : {everywhere, Sources{}, everywhere, dice.sources(3, map.size(), 1, 9)}) {
    layer.spread(sources);
    EXPECT_TRUE(same(layer.read(), reference::influence(map, sources)));
  }
}

TEST_P(Spreading, ClampsOnlyTheWholeSum) {
  // 131,081 sources of the greatest strength pass 2^31.
  Sources sources(131'100, {{0, 0}, kMaxStrength, 2});
  sources.insert(sources.end(), 131'100, {{4, 0}, -kMaxStrength, 0});
  sources.push_back({{4, 0}, 10, 40, 40});
  const Grid<Influence> half = reference::influence(drawn("....."), {{sources.front()}});
  EXPECT_TRUE(same(spread(drawn("....."), sources),
                   grid_of<Influence>({5, 1}, {INT32_MAX, 131'100 * half[{1, 0}] + 10, 10, 10, INT32_MIN})));
}

TEST_P(Spreading, AMillionOfTheStrongestOnOneCellDoNotWrap) {
  const Terrain terrain(device(), drawn(".."));
  InfluenceMap layer(terrain);
  layer.spread(Sources(1'000'000, {{0, 0}, kMaxStrength, 0}));
  EXPECT_TRUE(same(layer.read(), grid_of<Influence>({2, 1}, {INT32_MAX, 0})));
  CostMap costs(terrain);
  costs.blend({{layer, kMaxWeight}});
  EXPECT_TRUE(same(costs.read(), grid_of({2, 1}, {kMaxCost, kOpenGround})));
}

TEST_P(Spreading, FollowsAnyCurve) {
  Dice dice(5);
  const Grid<Cost> map = dice.map({50, 45}, 3);
  const Terrain terrain(device(), map);
  // The second map gives the same names to other curves.
  for (int round = 0; round < 2; ++round) {
    InfluenceMap layer(terrain);
    std::vector<reference::Curve> curves;
    for (const int length : {0, 300, 2000}) {
      reference::Curve& curve = curves.emplace_back(length);
      for (std::int16_t& weight : curve) weight = static_cast<std::int16_t>(dice.between(-32767, 32767));
      EXPECT_EQ(layer.add_falloff(curve), static_cast<FalloffId>(curves.size()));
    }
    Sources sources = Dice(6).sources(120, map.size(), 0, 20);
    for (std::size_t i = 0; i < sources.size(); ++i) sources[i].falloff = static_cast<FalloffId>(i % 4);
    layer.spread(sources);
    EXPECT_TRUE(same(layer.read(), reference::influence(map, sources, curves)));
  }
}

TEST_P(Spreading, SamplesACurveFromAFunction) {
  InfluenceMap layer(Terrain(device(), drawn(".....")));
  const FalloffId halving = layer.add_falloff(3, [](double cells) { return std::pow(0.5, cells); });
  layer.spread({{.cell = {0, 0}, .strength = 800, .reach = 9, .falloff = halving}});
  EXPECT_TRUE(same(layer.read(), grid_of<Influence>({5, 1}, {800, 400, 200, 100, 0})));
}

TEST_P(Spreading, TakesSourcesFromDeviceMemory) {
  Dice dice(7);
  const Grid<Cost> map = dice.map({33, 20}, 10);
  const Sources sources = dice.sources(40, map.size(), 0, 20);
  InfluenceMap layer(Terrain(device(), map));
  const auto uploaded = upload(sources);
  layer.spread(DeviceSpan<const Source>(uploaded.data(), sources.size()));
  const Grid<Influence> wanted = reference::influence(map, sources);
  EXPECT_TRUE(same(layer.read(), wanted));
  EXPECT_EQ(peek(layer.on_device(), {32, 19}), (wanted[{32, 19}]));
}

TEST_P(Spreading, RefusesABadSourceAndKeepsItsLayer) {
  InfluenceMap layer(Terrain(device(), drawn("...")));
  const Source good{{0, 0}, 2, 2};
  layer.spread({good});
  const std::pair<Source, const char*> cases[] = {
      {{{3, 0}, 1, 1}, "(3, 0)"},
      {{{0, 0}, 16384, 1}, "strength is 16384"},
      {{{0, 0}, INT32_MIN, 1}, "strength is -2147483648"},
      {{{0, 0}, 1, 256}, "reach is 256"},
      {{{0, 0}, 1, 2, 3}, "hold is 3"},
      {{{0, 0}, 1, 2, 0, Spread{4}}, "spread is 4"},
      {{{0, 0}, 1, 2, 0, Spread::walk, FalloffId{1}}, "falloff is 1"},
  };
  for (const auto& each : cases) {
    const Sources sources{good, each.first, each.first};
    const auto uploaded = upload(sources);
    const auto names_it = testing::AllOf(HasSubstr("source 1:"), HasSubstr(each.second));
    EXPECT_THAT(refusal([&] { layer.spread(sources); }), names_it);
    EXPECT_THAT(refusal([&] { layer.spread(DeviceSpan<const Source>(uploaded.data(), 3)); }), names_it);
  }
  EXPECT_THAT(
      refusal([&] { layer.spread(DeviceSpan<const Source>(static_cast<const Source*>(nullptr), kMaxCount + 1)); }),
      HasSubstr("16000000"));
  EXPECT_THAT(refusal([&] { layer.add_falloff(2, [](double) { return NAN; }); }), HasSubstr("nan"));
  EXPECT_THAT(refusal([&] { layer.add_falloff(reference::Curve{1, INT16_MIN}); }), HasSubstr("weight 1"));
  EXPECT_TRUE(same(layer.read(), grid_of<Influence>({3, 1}, {2, 1, 0})));
}

TEST(Falloff, TheReciprocalEqualsTheDivisionEverywhere) {
  // Only the length of the slope counts, not where it starts.
  for (int cells = 1; cells <= kMaxReach; ++cells) {
    const auto falloff = kernels::Falloff::of({{}, 1, kMaxReach, kMaxReach - cells}, nullptr);
    for (int distance = 0; distance <= 70 * kMaxReach + 1; ++distance) {
      ASSERT_EQ(falloff.weight(distance), reference::weight(distance, falloff.hold, falloff.reach)) << cells;
    }
  }
}

TEST(Falloff, TheDiscsRootIsExactEverywhere) {
  for (const Cell at : reference::cells_of({kMaxReach + 1, kMaxReach + 1})) {
    const int square = 4900 * (at.x * at.x + at.y * at.y);
    const int root = kernels::open_distance(Spread::disc, at);
    ASSERT_TRUE(root * root <= square && square < (root + 1) * (root + 1)) << at;
  }
}

}  // namespace
}  // namespace wf::test
