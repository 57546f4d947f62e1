// Heights from files and from a seed.
#include <algorithm>
#include <array>

#include "support.hpp"

namespace wf::test {
namespace {

using Heights = WithScratch;

TEST_F(Heights, AreThePicturesOwnGreysWithAllSixteenBits) {
  EXPECT_EQ(load_elevation(write("a.pgm", "P2 3 1 255 0 7 255\n")), grid_of({3, 1}, {0, 7, 255}));
  const std::filesystem::path deep = write("b.PGM", "P2 3 1 65535 0 257 65535\n");
  EXPECT_EQ(load_elevation(deep), grid_of({3, 1}, {0, 257, 65535}));
  EXPECT_EQ(load_elevation(deep, 0.001), grid_of({3, 1}, {0, 0, 66}));
}

TEST_F(Heights, FromAnArrayMustFitTheirRangeAndTheMap) {
  save_npy(at("a.npy"), grid_of<Influence>({2, 1}, {0, 70000}));
  save_npy(at("b.npy"), grid_of<Influence>({2, 1}, {3, -4}));
  EXPECT_EQ(load_elevation(at("a.npy"), 0.5, Size{2, 1}), grid_of({2, 1}, {0, 35000}));
  EXPECT_THAT(refusal([&] { load_elevation(at("a.npy")); }), HasSubstr("a.npy: cell (1, 0): the elevation is 70000"));
  EXPECT_THAT(refusal([&] { load_elevation(at("b.npy")); }), HasSubstr("subtract the lowest"));
  EXPECT_THAT(refusal([&] { load_elevation(at("a.npy"), 0.5, Size{1, 2}); }), HasSubstr("but the map is 1 x 2"));
  EXPECT_THAT(refusal([&] { load_elevation(at("a.npy"), 0); }), HasSubstr("scale is 0"));
  EXPECT_THAT(refusal([&] { load_elevation(write("a.txt", "..\n")); }), HasSubstr("must end in .npy"));
  EXPECT_THAT(refusal([] { checked_elevation(0.5, {}); }), HasSubstr("must be a whole number"));
}

TEST_F(Heights, OfAGeneratedMapRiseFromTheWaterToTheScreeAndLeaveItsCosts) {
  const Landscape land = generate_landscape({300, 211}, 5);
  EXPECT_EQ(land.costs, generate_map({300, 211}, 5));
  std::array<double, ground::kScree + 1> sums{};
  for (std::size_t i = 0; i < land.costs.size().cells(); ++i) {
    const Cost cost = land.costs.values()[i];
    sums[cost] += land.elevation.values()[i];
    ASSERT_EQ(land.opacity.values()[i] == Opacity::opaque, cost == ground::kWood);
    ASSERT_TRUE(land.opacity.values()[i] != Opacity::clear || cost == kWall);
  }
  const auto mean = [&](Cost cost) {
    return sums[cost] / static_cast<double>(std::ranges::count(land.costs.values(), cost));
  };
  EXPECT_LT(mean(ground::kShallows), mean(kOpenGround));
  EXPECT_LT(mean(kOpenGround), mean(ground::kHill));
  EXPECT_LT(mean(ground::kHill), mean(ground::kScree));
}

}  // namespace
}  // namespace wf::test
