// The cells of a shape to deploy on.
#include "drill.hpp"

namespace wf::test {
namespace {

Grid<Cost> parade_square() { return Grid<Cost>({21, 21}, kOpenGround); }

TEST(Deploy, OnAnAreaLeavesOutWallsAndSpreadsACount) {
  EXPECT_EQ(shape_of(deploy(drawn("..../.#../...."), Area{{0, 0}, {3, 3}})), "xxx/x.x/xxx");
  EXPECT_EQ(shape_of(deploy(parade_square(), Area{{0, 0}, {9, 1}}, 3)), "x..x..x");
}

TEST(Deploy, OnAnArcRunsClockwiseFromOneBearingToTheOther) {
  const auto arc = [](int from, int to) {
    return shape_of(deploy(parade_square(), DeploymentArc{{10, 10}, 2, 1, from, to}));
  };
  EXPECT_EQ(arc(0, 360), "..x../.x.x./x...x/.x.x./..x..");
  EXPECT_EQ(arc(0, 90), "x../.x./..x");
  EXPECT_EQ(arc(270, 90), "..x../.x.x./x...x");
  EXPECT_EQ(arc(90, 0), "..x../.x.../x...x/.x.x./..x..");
  EXPECT_EQ(deploy(parade_square(), DeploymentArc{{-5, 10}, 5, 1}), (std::vector<Cell>{{0, 10}}));
  EXPECT_THAT(refusal([] { deploy(parade_square(), DeploymentArc{{-50, -50}, 5, 1}, 1); }), HasSubstr("room for 0"));
  EXPECT_THAT(refusal([] { deploy(parade_square(), DeploymentArc{{90, 10}, 5, 1}, 1); }), HasSubstr("room for 0"));
}

TEST(Deploy, OnAPolygonIncludesItsEdges) {
  const auto polygon = [](const std::vector<Cell>& corners) { return shape_of(deploy(parade_square(), corners)); };
  EXPECT_EQ(polygon({{1, 1}, {4, 1}, {1, 4}}), "xxxx/xxx./xx../x...");
  EXPECT_EQ(polygon({{0, 0}, {2, 2}, {4, 0}, {4, 3}, {0, 3}}), "x...x/xx.xx/xxxxx/xxxxx");
  EXPECT_EQ(polygon({{3, 3}, {3, 3}, {3, 3}}), "x");
}

TEST(Deploy, RefusesAShapeThatIsWrongOrTooSmall) {
  const Grid<Cost> map = parade_square();
  EXPECT_THAT(refusal([&] {
                deploy(map, Area{{0, 0}, {2, 2}}, 5);
              }),
              HasSubstr("5 units, but the shape has room for 4"));
  EXPECT_THAT(refusal([&] { deploy(map, Area{{0, 0}, {2, 2}}, 0); }), HasSubstr("the count"));
  EXPECT_THAT(refusal([&] { deploy(map, Area{{20, 0}, {2, 2}}); }), HasSubstr("21"));
  EXPECT_THAT(refusal([&] { deploy(map, DeploymentArc{{5, 5}, 3, 4}); }), HasSubstr("depth"));
  EXPECT_THAT(refusal([&] { deploy(map, std::vector<Cell>{{0, 0}, {1, 1}}); }), HasSubstr("corners"));
  EXPECT_THAT(refusal([&] { deploy(map, std::vector<Cell>{{0, 0}, {1, 1}, {21, 0}}); }), HasSubstr("corner"));
}

}  // namespace
}  // namespace wf::test
