// The flags for movers, links and buildings, in `flow`, `path` and `safest`.
#include "png_pixels.hpp"
#include "program.hpp"

namespace wf::test {
namespace {

using Movers = WithProgram;
using testing::ElementsAre;
using testing::StartsWith;

TEST_F(Movers, AFieldForALargeUnitAvoidsANarrowGap) {
  write("a.txt", "..#..\n.....\n");
  EXPECT_EQ(json({"flow", "a.txt", "--goal", "0,0"}).at("reached"), 9);
  EXPECT_EQ(json({"flow", "a.txt", "--goal", "0,0", "--unit-size", "2"}).at("reached"), 1);
  EXPECT_THAT(complaint({"flow", "a.txt", "--goal", "1,0", "--unit-size", "2"}),
              HasSubstr("the unit cannot stand on --goal (1, 0)"));
}

TEST_F(Movers, FourNeighboursTakeNoDiagonal) {
  write("a.txt", "...\n...\n...\n");
  EXPECT_EQ(json({"path", "a.txt", "--from", "0,0", "--to", "2,2", "--neighbours", "4"}).at("cost"), 4);
  EXPECT_LT(json({"path", "a.txt", "--from", "0,0", "--to", "2,2", "--neighbours", "8"}).at("cost"), 3);
}

TEST_F(Movers, AnAnyAngleFieldMeasuresStraightLines) {
  write("a.txt", ".....\n.....\n.....\n.....\n");
  json({"flow", "a.txt", "--goal", "0,0", "--any-angle", "--out", "d.npy", "--png", "d.png"});
  EXPECT_NEAR(numbers_in<Distance>("d.npy").back(), 5 * kCellDistance, 15);  // In 8 steps it is 734.
  EXPECT_THAT(complaint({"flow", "a.txt", "--goal", "0,0", "--any-angle", "--neighbours", "4"}),
              HasSubstr("the mover has 4 neighbours"));
}

TEST_F(Movers, TheWallCostFadesOverItsRange) {
  write("a.txt", "#....\n");
  json({"flow", "a.txt", "--goal", "4,0", "--wall-cost", "9", "--wall-range", "3", "--costs", "c.npy"});
  EXPECT_THAT(numbers_in<Cost>("c.npy"), ElementsAre(0, 10, 7, 4, 1));
}

TEST_F(Movers, ASurfacesCostReplacesTheMapsAndFeelsTheThreat) {
  write("a.txt", ".#.3\n");
  write("kinds.csv", "0,200,2,0\n");
  write("kinds.pgm", "P2 4 1 255 0 200 2 0\n");
  write("s.csv", "x,y,strength,reach,spread\n1,0,8,0,disc\n");
  for (const std::string file : {"kinds.csv", "kinds.pgm"}) {
    json({"flow", "a.txt", "--goal", "1,0", "--surface", file, "--surface-cost", "200=7", "--surface-cost", "2=0",
          "--sources", "s.csv", "--costs", "c.npy"});
    EXPECT_THAT(numbers_in<Cost>("c.npy"), ElementsAre(1, 15, 0, 3)) << file;
  }
}

TEST_F(Movers, APathListsTheLinksThatItTakes) {
  write("a.txt", "..#..#.\n");
  const auto path = [&](const std::string& from, const std::string& to, int status) {
    return json({"path", "a.txt", "--from", from, "--to", to, "--link", "3,0,1,0,2.5", "--one-way-link", "4,0,6,0"},
                status);
  };
  const Json down = path("0,0", "6,0", 0);
  EXPECT_EQ(down.at("cost"), 5.5);
  EXPECT_EQ(down.at("cells"), Json::parse("[[0,0],[1,0],[3,0],[4,0],[6,0]]"));
  EXPECT_EQ(down.at("links"), Json::parse(R"([{"from":[1,0],"to":[3,0]},{"from":[4,0],"to":[6,0]}])"));
  EXPECT_EQ(path("4,0", "0,0", 0).at("cost"), 4.5);
  EXPECT_EQ(path("6,0", "0,0", 1).at("links"), Json::array());
  EXPECT_EQ(run({"path", "a.txt", "--from", "0,0", "--to", "4,0", "--link", "1,0,3,0"}).out,
            "found: cost 3.00, steps 2, links 1\n");
}

TEST_F(Movers, AFieldSaysWhereToTakeALink) {
  write("a.txt", "..#.\n");
  json({"flow", "a.txt", "--goal", "3,0", "--link", "1,0,3,0,2", "--out", "d.npy", "--directions", "w.npy"});
  EXPECT_THAT(numbers_in<Distance>("d.npy"), ElementsAre(420, 280, kNoDistance, 0));
  EXPECT_THAT(numbers_in<Direction>("w.npy"), ElementsAre(0, kTakeLink, kNoDirection, kArrived));
}

TEST_F(Movers, TheSafestCellMayLieBeyondALink) {
  write("a.txt", "..#.\n");
  write("s.csv", "x,y,strength,reach\n0,0,8,8\n");
  const Json spot =
      json({"safest", "a.txt", "--from", "0,0", "--within", "3", "--sources", "s.csv", "--link", "1,0,3,0,2"});
  EXPECT_EQ(spot.at("cell"), Json({3, 0}));
  EXPECT_EQ(spot.at("cost"), 3);
}

TEST_F(Movers, PicturesShowALinkAsDotsAndNotAsAWalk) {
  write("a.txt", "..#######..\n");
  for (Words words : {Words{"path", "--from", "0,0", "--to", "10,0"}, Words{"flow", "--goal", "10,0"}}) {
    words.insert(words.end(), {"a.txt", "--link", "1,0,9,0", "--png", "a.png"});
    json(words);
    const Grid<Colour> pixels = read_pixels(at("a.png"));
    int dots = 0;
    const auto is_dot = [&](int x) { return pixels[{x, 16}].red > 180 && pixels[{x, 16}].green < 80; };
    for (int x = 3 * 32; x < 8 * 32; ++x) dots += is_dot(x) && !is_dot(x - 1) ? 1 : 0;
    EXPECT_GT(dots, 4) << words[0];
  }
}

TEST_F(Movers, AGoalMayBeABuilding) {
  write("a.txt", "..##..#.\n");
  EXPECT_EQ(json({"path", "a.txt", "--from", "5,0", "--to", "2,0", "--footprint", "2x1", "--within", "1"}).at("cost"),
            1);
  Words flow{"flow", "a.txt", "--goal", "2,0", "--footprint", "2x1", "--out", "d.npy"};
  EXPECT_THAT(complaint(flow), HasSubstr("the unit cannot stand on any cell of the goals"));
  flow.insert(flow.end(), {"--within", "1"});
  EXPECT_EQ(json(flow).at("reached"), 4);
  flow.emplace_back("--nearest");
  json(flow);
  EXPECT_THAT(numbers_in<Distance>("d.npy"), ElementsAre(140, 0, kNoDistance, kNoDistance, 0, 140, kNoDistance, 0));
}

TEST_F(Movers, ALinkThatEndsInAWallIsWarnedOf) {
  write("a.txt", "..#\n");
  const Outcome outcome = run({"flow", "a.txt", "--goal", "0,0", "--one-way-link", "1,0,2,0"});
  EXPECT_EQ(outcome.status, 0);
  EXPECT_THAT(outcome.err, StartsWith("warning: --one-way-link 1,0,2,0 is never taken"));
}

TEST_F(Movers, BadFlagsAreRefusedByName) {
  write("a.txt", "...\n");
  write("short.csv", "0,1\n");
  write("high.csv", "0,256,0\n");
  const auto refusal = [&](Words words) {
    words.insert(words.begin(), {"flow", "a.txt", "--goal", "0,0"});
    return complaint(words);
  };
  for (const std::string link : {"0,0", "0,0,1", "0,0,0,0", "0,0,1,0,", "0,0,1,0,0", "0,0,1,0,nan", "0,0,1,0,1,1"})
    EXPECT_THAT(refusal({"--link", link}), HasSubstr("--link is \"" + link));
  for (const std::string size : {"3", "0x1", "1x256", "1x1x1"})
    EXPECT_THAT(refusal({"--footprint", size}), HasSubstr("--footprint is \"" + size));
  for (const std::string cost : {"1", "256=1", "1=65536", "1=-1"})
    EXPECT_THAT(refusal({"--surface", "high.csv", "--surface-cost", cost}), HasSubstr("--surface-cost is \"" + cost));
  EXPECT_THAT(refusal({"--link", "0,0,3,0"}), HasSubstr("--link (3, 0) is off the map"));
  EXPECT_THAT(refusal({"--neighbours", "6"}), HasSubstr("must be 4 or 8"));
  EXPECT_THAT(refusal({"--wall-range", "2"}), HasSubstr("--wall-range requires --wall-cost"));
  EXPECT_THAT(refusal({"--surface-cost", "1=2"}), HasSubstr("--surface-cost requires --surface"));
  EXPECT_THAT(refusal({"--surface", "short.csv", "--surface-cost", "1=2"}), HasSubstr("is 2 x 1 cells, but the map"));
  EXPECT_THAT(refusal({"--surface", "high.csv", "--surface-cost", "1=2"}), HasSubstr("surface at (1, 0) is 256"));
  EXPECT_THAT(refusal({"--surface", "a.txt", "--surface-cost", "1=2"}), HasSubstr("--surface must be a .npy"));
}

}  // namespace
}  // namespace wf::test
