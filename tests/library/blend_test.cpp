#include <cmath>

#include "devices.hpp"
#include "samples.hpp"

namespace wf::test {
namespace {

using Blending = OnEachDevice;
WARFIELD_ON_EACH_DEVICE(Blending);

TEST_P(Blending, EqualsThePlainSumAtAwkwardSizes) {
  Dice dice(1);
  for (const Size size : kAwkwardSizes) {
    const Grid<Cost> map = dice.map(size, 15, 3000);
    const Terrain terrain(device(), map);
    InfluenceMap a(terrain);
    InfluenceMap b(terrain);
    a.spread(dice.sources(10, size, 3, 15));
    b.spread(dice.sources(10, size, 3, 15));
    // This one is at both ends of the range of a layer.
    PotentialField huge(terrain);
    huge.blend({{a, kMaxWeight}, {a, kMaxWeight}, {a, kMaxWeight}, {b, -kMaxWeight}});
    huge.blend({{huge, 3}});

    for (const int heaviest : {3, 600, 256 * 65536}) {
      std::vector<Term> terms;
      std::vector<reference::Term> plain;
      for (const Layer* layer : std::initializer_list<const Layer*>{&a, &b, &huge, &a}) {
        const int weight = dice.between(-heaviest, heaviest);
        terms.push_back({*layer, weight / 256.0});
        plain.push_back({layer->read(), weight});
        if (dice.between(0, 1) == 0) plain.back().cap = terms.back().cap = dice.between(0, 20000);
      }
      PotentialField potential(terrain);
      potential.blend(terms);
      EXPECT_TRUE(same(potential.read(), reference::potential(size, plain)));
      CostMap costs(terrain);
      costs.blend(terms);
      EXPECT_TRUE(same(costs.read(), reference::costs(map, plain)));
    }
  }
}

TEST_P(Blending, RoundsWeightsFirstAndTheSumDownOnce) {
  const Terrain terrain(device(), drawn("55#"));
  InfluenceMap layer(terrain);
  layer.spread({{{0, 0}, 1, 0}, {{1, 0}, -1, 0}});
  PotentialField potential(terrain);
  potential.blend({{layer, 0.5}});
  EXPECT_TRUE(same(potential.read(), grid_of<Influence>({3, 1}, {0, -1, 0})));
  potential.blend({{layer, 0.5}, {layer, 0.499}});
  EXPECT_TRUE(same(potential.read(), grid_of<Influence>({3, 1}, {1, -1, 0})));
  potential.blend({{potential, 7}, {layer, 100, 0}});
  EXPECT_TRUE(same(potential.read(), grid_of<Influence>({3, 1}, {7, -7, 0})));
}

TEST_P(Blending, NeitherMakesNorOpensAWall) {
  const Terrain terrain(device(), drawn("5#5"));
  InfluenceMap layer(terrain);
  layer.spread({{{0, 0}, 9000, 1, 1, Spread::square}, {{2, 0}, -5, 0}});
  CostMap costs(terrain);
  EXPECT_TRUE(same(costs.read(), terrain.read()));
  costs.blend({{layer, 100}});
  EXPECT_TRUE(same(costs.read(), grid_of({3, 1}, {65535, 0, 1})));
  EXPECT_EQ(peek(costs.on_device(), {0, 0}), 65535);
  costs.blend({});
  EXPECT_TRUE(same(costs.read(), drawn("5#5")));
}

TEST_P(Blending, RefusesBadTerms) {
  const Terrain terrain(device(), drawn(".."));
  const InfluenceMap layer(terrain);
  const InfluenceMap foreign(Terrain(device(), drawn("..")));
  CostMap costs(terrain);
  EXPECT_THAT(refusal([&] { costs.blend({{layer}, {foreign}}); }), HasSubstr("term 1"));
  EXPECT_THAT(refusal([&] { costs.blend({{layer, NAN}}); }), HasSubstr("nan"));
  EXPECT_THAT(refusal([&] { costs.blend({{layer, 65537}}); }), HasSubstr("65537"));
  EXPECT_THAT(refusal([&] { costs.blend({{layer, 1, -2}}); }), HasSubstr("-2"));
  EXPECT_THAT(refusal([&] { costs.blend(std::vector<Term>(17, {layer})); }), HasSubstr("17 terms"));
}

}  // namespace
}  // namespace wf::test
