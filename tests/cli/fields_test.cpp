// `influence` and `flow`.
#include <cstdint>

#include "png_pixels.hpp"
#include "program.hpp"

namespace wf::test {
namespace {

using Fields = WithProgram;
using testing::ElementsAre;

TEST_F(Fields, InfluenceSumsTheChosenFactionsSources) {
  write("a.txt", ".#.\n.#.\n...\n");
  write("s.csv", "x,y,strength,reach,faction\n0,0,8,8,red\n2,0,-5,0,blue\n");
  const Json result =
      json({"influence", "a.txt", "--sources", "s.csv", "--faction", "red", "--out", "i.npy", "--repeat", "3"});
  EXPECT_TRUE(result.at("seconds").at("influence").is_number());
  EXPECT_THAT(numbers_in<std::int32_t>("i.npy"), ElementsAre(8, 0, 2, 7, 0, 3, 6, 5, 4));

  json({"influence", "a.txt", "--sources", "s.csv", "--out", "i.npy", "--png", "i.png"});
  EXPECT_THAT(numbers_in<std::int32_t>("i.npy"), ElementsAre(8, 0, -3, 7, 0, 3, 6, 5, 4));
  const Grid<Colour> pixels = read_pixels(at("i.png"));
  EXPECT_GT(redness(pixels[{16, 16}]), 100);
  EXPECT_GT(blueness(pixels[{80, 16}]), 20);

  EXPECT_THAT(complaint({"influence", "a.txt", "--sources", "s.csv", "--faction", "green"}),
              HasSubstr("\"red\", \"blue\""));
  EXPECT_THAT(complaint({"influence", "a.txt"}), HasSubstr("--sources is required"));
}

TEST_F(Fields, FlowTakesSeveralGoalsWithStartsInCells) {
  write("a.txt", ".......#.\n");
  const Json result = json({"flow", "--goal", "0,0", "--goal", "6,0,2.5", "a.txt", "--out", "d.npy", "--directions",
                            "w.npy", "--png", "f.png", "--repeat", "2"});
  EXPECT_EQ(result.at("status"), "ok");
  EXPECT_EQ(result.at("reached"), 7);
  EXPECT_TRUE(result.at("seconds").at("integration").is_number());
  EXPECT_TRUE(result.at("seconds").at("directions").is_number());
  EXPECT_THAT(numbers_in<Distance>("d.npy"), ElementsAre(0, 140, 280, 420, 560, 490, 350, kNoDistance, kNoDistance));
  EXPECT_THAT(numbers_in<Direction>("w.npy"), ElementsAre(8, 4, 4, 4, 4, 0, 8, 255, 255));
  EXPECT_EQ(read_pixels(at("f.png")).size(), (Size{9 * 32, 32}));
}

TEST_F(Fields, FlowBlendsTheThreatIntoTheCosts) {
  write("a.txt", "..9#\n");
  write("s.csv", "x,y,strength,reach\n2,0,8,2\n");
  const auto costs_at = [&](const std::string& weight) {
    json({"flow", "a.txt", "--goal", "0,0", "--sources", "s.csv", "--weight", weight, "--costs", "c.npy"});
    return numbers_in<Cost>("c.npy");
  };
  EXPECT_THAT(costs_at("0.5"), ElementsAre(1, 3, 13, 0));
  EXPECT_THAT(costs_at("-0.5"), ElementsAre(1, 1, 5, 0));
}

TEST_F(Fields, AFieldThatOverflowsSaysSo) {
  write("a.txt", "...\n");
  const Json result = json({"flow", "a.txt", "--goal", "0,0,15339168"});
  EXPECT_EQ(result.at("status"), "too_far");
  EXPECT_EQ(result.at("reached"), 1);
}

TEST_F(Fields, FlowRefusesBadGoalsAndThreats) {
  write("a.txt", ".#.\n");
  write("s.csv", "x,y,strength,reach\n3,0,8,2\n");
  EXPECT_THAT(complaint({"flow", "a.txt", "--goal", "1,0"}), HasSubstr("--goal (1, 0) is inside a wall of a.txt"));
  EXPECT_THAT(complaint({"flow", "a.txt", "--goal", "-1,0"}), HasSubstr("(-1, 0) is off the map, which is 3 x 1"));
  for (const std::string goal : {"1", "0,0,-1", "0,0,nan", "0,0,1e9", "0,0,1,1", "0.5,0"}) {
    EXPECT_THAT(complaint({"flow", "a.txt", "--goal", goal}), HasSubstr("--goal is \"" + goal));
  }
  EXPECT_THAT(complaint({"flow", "a.txt", "--goal", "0,0", "--weight", "2"}), HasSubstr("--weight requires --sources"));
  EXPECT_THAT(complaint({"flow", "a.txt", "--goal", "0,0", "--sources", "s.csv", "--weight", "nan"}),
              HasSubstr("--weight is \"nan\""));
  EXPECT_THAT(complaint({"flow", "a.txt", "--goal", "0,0", "--sources", "s.csv"}), HasSubstr("s.csv, line 2: x is 3"));
}

}  // namespace
}  // namespace wf::test
