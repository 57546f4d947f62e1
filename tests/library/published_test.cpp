// The Moving AI benchmarks in the folder that WARFIELD_MAPS names.
#include <cstdlib>

#include "samples.hpp"
#include "warfield/flow.hpp"
#include "warfield/maps.hpp"
#include "warfield/paths.hpp"

namespace wf::test {
namespace {

class Published : public testing::Test {
 protected:
  void SetUp() override {
    const char* folder = std::getenv("WARFIELD_MAPS");
    if (folder == nullptr) GTEST_SKIP() << "WARFIELD_MAPS is not set to a folder of Moving AI maps";
    for (const auto& entry : std::filesystem::directory_iterator(folder)) {
      if (entry.path().extension() == ".scen") sets.push_back(load_queries(entry.path()));
    }
    ASSERT_FALSE(sets.empty()) << folder << " holds no .scen file";
  }

  std::vector<MapQueries> sets;
};

TEST_F(Published, EveryLengthMatches) {
  for (const MapQueries& set : sets) {
    const Grid<Cost> map = load_map(set.map);
    const PathFinder finder(CostMap(Terrain(Device::cpu(), map)).snapshot());
    Path path;
    for (const MapQuery& query : set.queries) {
      if (map[query.from] == kWall || map[query.to] == kWall) continue;
      finder.find(query.from, query.to, path);
      ASSERT_TRUE(query.matches(path.cost)) << set.map << ": " << query.from << " to " << query.to;
    }
  }
}

TEST_F(Published, FieldsEqualDijkstraOnEachInstructionSet) {
  for (const MapQueries& set : sets) {
    const Grid<Cost> map = load_map(set.map);
    const Goal goal[] = {{set.queries.back().to}};
    const Grid<Distance> wanted = reference::distances(map, goal);
    for (const std::string& simd : Device::simd_targets()) {
      const Terrain terrain(Device::cpu({.simd = simd}), map);
      FlowField flow(terrain);
      flow.integrate(CostMap(terrain), goal);
      EXPECT_TRUE(same(flow.distances(), wanted)) << set.map << " with " << simd;
    }
  }
}

}  // namespace
}  // namespace wf::test
