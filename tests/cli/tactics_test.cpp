// `safest`, and the options of `path`.
#include "program.hpp"

namespace wf::test {
namespace {

using Tactics = WithProgram;

TEST_F(Tactics, SafestKeepsToItsBudgetAndToItsSideOfAWall) {
  write("a.txt", "...#.\n");
  write("s.csv", "x,y,strength,reach\n0,0,8,4\n");
  const auto safest = [&](const char* from, const char* within, int status = 0) {
    return json({"safest", "a.txt", "--from", from, "--within", within, "--sources", "s.csv", "--png", "a.png"},
                status);
  };
  EXPECT_EQ(safest("0,0", "1.99").at("cell"), Json::array({1, 0}));
  const Json far = safest("0,0", "1e30");
  EXPECT_EQ(far.at("cell"), Json::array({2, 0}));
  EXPECT_EQ(far.at("threat"), 4);
  EXPECT_EQ(far.at("cost"), 2);
  EXPECT_EQ(safest("3,0", "5", 1).at("status"), "start_blocked");
  EXPECT_THAT(complaint({"safest", "a.txt", "--from", "0,0", "--within", "nan", "--sources", "s.csv"}),
              HasSubstr("--within"));
}

TEST_F(Tactics, PathTakesItsOptions) {
  write("gap.txt", ".....\n..#..\n..#..\n.....\n.....\n");
  const auto path = [&](Words more, int status = 0) {
    more.insert(more.begin(), {"path", "gap.txt", "--from", "0,0"});
    return json(more, status);
  };
  EXPECT_EQ(path({"--to", "3,0", "--unit-size", "2"}).at("cost"), 9);
  EXPECT_EQ(path({"--to", "3,0", "--unit-size", "2", "--smooth"}).at("cells"),
            Json::parse("[[0,0],[0,3],[3,3],[3,0]]"));
  EXPECT_EQ(path({"--to", "4,0", "--within", "2"}).at("cost"), 2);
  EXPECT_THAT(path({"--to", "3,0", "--tolerance", "50"}).at("cost").get<double>(), testing::DoubleNear(3.75, 0.75));
  EXPECT_THAT(complaint({"path", "gap.txt", "--from", "0,0", "--to", "1,1", "--tolerance", "101"}),
              HasSubstr("0 to 100"));
  EXPECT_EQ(path({"--to", "2,2"}, 1).at("status"), "goal_blocked");
  const Json partial = path({"--to", "2,2", "--nearest"});
  EXPECT_EQ(partial.at("status"), "partial");
  EXPECT_EQ(partial.at("cells").back(), Json::array({1, 2}));
  EXPECT_THAT(complaint({"path", "gap.txt", "--from", "0,0", "--to", "1,1", "--unit-size", "17"}),
              HasSubstr("1 to 16"));
}

}  // namespace
}  // namespace wf::test
