#include <algorithm>
#include <array>
#include <vector>

#include "support.hpp"

namespace wf::test {
namespace {

/// The share of the cells that has each cost, in whole percent.
std::array<std::size_t, 7> percentages(const Grid<Cost>& map) {
  std::array<std::size_t, 7> shares{};
  for (const Cost cost : map.values()) shares.at(cost) += 100;
  for (std::size_t& share : shares) share /= map.size().cells();
  return shares;
}

std::uint64_t fnv_hash(const Grid<Cost>& map) {
  std::uint64_t hash = 0xCBF29CE484222325;
  for (const Cost cost : map.values()) hash = (hash ^ cost) * 0x100000001B3;
  return hash;
}

/// The share of the open cells that lies in the largest region.
double largest_region(Grid<Cost> map) {
  std::size_t open = 0;
  std::size_t largest = 0;
  std::vector<Cell> region;
  const auto visit = [&](Cell at) {
    if (!map.size().contains(at) || map[at] == kWall) return;
    map[at] = kWall;
    region.push_back(at);
  };
  for (int y = 0; y < map.height(); ++y) {
    for (int x = 0; x < map.width(); ++x) {
      region.clear();
      visit({x, y});
      // NOLINTNEXTLINE(modernize-loop-convert): the loop adds to the region.
      for (std::size_t next = 0; next < region.size(); ++next) {
        for (Direction direction = 0; direction < kArrived; direction += 2) visit(region[next] + step_of(direction));
      }
      open += region.size();
      largest = std::max(largest, region.size());
    }
  }
  return static_cast<double>(largest) / static_cast<double>(open);
}

/// Leaves open only the cells where a square of that side fits.
Grid<Cost> erode(Grid<Cost> map, int side) {
  for (const Cell step : {Cell{1, 0}, Cell{0, 1}}) {
    for (int pass = 1; pass < side; ++pass) {
      for (int y = 0; y + step.y < map.height(); ++y) {
        for (int x = 0; x + step.x < map.width(); ++x) map[{x, y}] = std::min(map[{x, y}], map[Cell{x, y} + step]);
      }
    }
  }
  return map;
}

TEST(Generator, ASeedGivesTheSameMapEverywhere) {
  const Grid<Cost> map = generate_map({512, 512}, 1);
  // Walls, open ground, fields, hills, woods, shallows and scree.
  EXPECT_THAT(percentages(map), testing::ElementsAre(9, 59, 7, 8, 9, 2, 3));
  EXPECT_EQ(fnv_hash(map), 0x8CDD529F3A3C22DDU);
  EXPECT_NE(generate_map({512, 512}, 1 + (std::uint64_t{1} << 32)), map);
}

TEST(Generator, NearlyAllOpenGroundIsOneRegion) {
  for (const Size size : {Size{64, 64}, Size{257, 100}, Size{90, 400}}) {
    for (std::uint64_t seed = 1; seed <= 8; ++seed) {
      EXPECT_GT(largest_region(generate_map(size, seed)), 0.97) << size.width << " wide, seed " << seed;
    }
  }
}

TEST(Generator, CrossingsAreWideEnoughForArmiesAndGrowWithTheMap) {
  for (std::uint64_t seed = 1; seed <= 4; ++seed) {
    EXPECT_GT(largest_region(erode(generate_map({512, 512}, seed), 10)), 0.95) << seed;
  }
  EXPECT_GT(largest_region(erode(generate_map({1536, 1536}, 1), 22)), 0.95);
}

TEST(Generator, MakesEveryShapeWithinTheLimits) {
  for (const Size size : {Size{1, 1}, Size{2, 3}, Size{1, 70}, Size{31, 33}, Size{kMaxSide, 1}, Size{3, kMaxSide}}) {
    const Grid<Cost> map = generate_map(size, 7);
    EXPECT_EQ(map.size(), size);
    EXPECT_LT(percentages(map)[kWall], 50) << size.width << " x " << size.height;
  }
  EXPECT_THAT(refusal([] { generate_map({kMaxSide + 1, 4}, 1); }), HasSubstr("16385 x 4"));
  EXPECT_THAT(refusal([] { generate_map({4, 0}, 1); }), HasSubstr("4 x 0"));
}

}  // namespace
}  // namespace wf::test
