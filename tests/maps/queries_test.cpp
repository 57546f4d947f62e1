#include <vector>

#include "support.hpp"

namespace wf::test {
namespace {

constexpr std::string_view kClean =
    "version 1\n0\tmaps/old vale.map\t8\t5\t7\t0\t1\t4\t7.65685\n"
    "1\tmaps/old vale.map\t8\t5\t0\t0\t2\t0\t2\n";

class Queries : public WithScratch {
 protected:
  MapQueries load(std::string_view text) { return load_queries(write("a.scen", text)); }
  std::string refused(std::string_view text) {
    return refusal([&] { load(text); });
  }
};

TEST_F(Queries, ReadsRowsAndLooksForTheMapBesideTheFile) {
  const MapQueries rows = load(kClean);
  EXPECT_EQ(rows.map, at("old vale.map"));
  EXPECT_EQ(rows.size, (Size{8, 5}));
  EXPECT_EQ(rows.queries, (std::vector<MapQuery>{{{7, 0}, {1, 4}, 7.65685}, {{0, 0}, {2, 0}, 2}}));
}

TEST_F(Queries, ReadsFilesAsPeopleSaveThem) {
  const MapQueries rows = load(
      "\xEF\xBB\xBFVersion 1.0\r\n0 C:\\maps\\old vale.map  8 5 7 0 1 4 7.65685 \r\n\r\n"
      " 1 old vale.map 8 5 0 0 2 0 2.00");
  EXPECT_EQ(rows.map, at("old vale.map"));
  EXPECT_EQ(rows.queries, load(kClean).queries);
}

TEST_F(Queries, ErrorsNameTheLineAndTheCause) {
  EXPECT_THAT(refused("version 1\n"), HasSubstr("a.scen: the file holds no queries"));
  EXPECT_THAT(refused("version 1\n0 a.map 8 5 0 0 1 1\n"),
              HasSubstr("a.scen, line 2: the row has 8 values, but needs 9"));
  EXPECT_THAT(refused("0 a.map 8 5 0 0 1 5 4\n"), HasSubstr("line 1: y is 5, but the map is 5 cells high"));
  EXPECT_THAT(refused("0 a.map 8 5 0 0 1 1 nan\n"), HasSubstr("length is \"nan\""));
  EXPECT_THAT(refused("0 a.map 20000 5 0 0 1 1 1\n"), HasSubstr("width is 20000, but must be 1 to 16384"));
  EXPECT_THAT(refused("0 a.map 8 5 0 0 1 1 1\n0 b.map 8 5 0 0 1 1 1\n"), HasSubstr("line 2: the row is for \"b.map\""));
}

TEST_F(Queries, EveryTruncationIsRefusedOrGivesTheRightCells) {
  const MapQueries whole = load(kClean);
  for (std::size_t length = 0; length < kClean.size(); ++length) {
    try {
      const MapQueries rows = load(kClean.substr(0, length));
      EXPECT_EQ(rows.size, whole.size) << length;
      EXPECT_EQ(rows.queries.back().to, whole.queries.at(rows.queries.size() - 1).to) << length;
    } catch (const Error& error) {
      EXPECT_THAT(error.what(), HasSubstr("a.scen")) << length;
    }
  }
}

TEST(MapQuery, MatchesWithinRoundingAndZeroMeansNoPath) {
  const MapQuery diagonal{{0, 0}, {1, 1}, 1.41};
  EXPECT_TRUE(diagonal.matches(198));
  EXPECT_FALSE(diagonal.matches(200));
  EXPECT_FALSE(diagonal.matches(kNoDistance));
  EXPECT_TRUE((MapQuery{{0, 0}, {1000, 1000}, 1414.21356}.matches(198'000)));
  EXPECT_TRUE((MapQuery{{0, 0}, {1, 1}, 0}.matches(kNoDistance)));
  EXPECT_FALSE((MapQuery{{0, 0}, {1, 1}, 0}.matches(198)));
  EXPECT_TRUE((MapQuery{{1, 1}, {1, 1}, 0}.matches(0)));
}

}  // namespace
}  // namespace wf::test
