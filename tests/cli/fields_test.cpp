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

TEST_F(Fields, AWeightThatChangesNoCostIsWarnedOf) {
  write("a.txt", "....\n");
  write("s.csv", "x,y,strength,reach\n2,0,8,2\n");
  for (const std::string weight : {"0.001", "0.1", "-3"}) {
    const Outcome outcome = run({"flow", "a.txt", "--goal", "0,0", "--sources", "s.csv", "--weight", weight});
    EXPECT_EQ(outcome.status, 0);
    EXPECT_THAT(outcome.err, testing::StartsWith("warning: --weight " + weight + " changes no cost"));
  }
  json(
      {"flow", "a.txt", "--goal", "0,0", "--sources", "s.csv", "--weight", "-3", "--scale", "100", "--costs", "c.npy"});
  EXPECT_THAT(numbers_in<Cost>("c.npy"), ElementsAre(100, 88, 76, 88));
}

TEST_F(Fields, AnOutputNamedLikeAnotherFormatIsWarnedOf) {
  write("a.txt", "....\n");
  const Outcome outcome =
      run({"flow", "a.txt", "--goal", "0,0", "--png", "x.gif", "--out", "d.csv", "--costs", "c.NPY"});
  EXPECT_EQ(outcome.status, 0);
  EXPECT_EQ(outcome.err,
            "warning: d.csv: --out writes a .npy file, whatever its name\n"
            "warning: x.gif: --png writes a .png file, whatever its name\n");
  EXPECT_EQ(read_pixels(at("x.gif")).width(), 4 * 32);
}

TEST_F(Fields, EachFlagForReadingAMapArrives) {
  const auto costs_of = [&](Words words) {
    words.insert(words.begin(), {"flow", "--goal", "0,0", "--costs", "c.npy"});
    json(words);
    return numbers_in<Cost>("c.npy");
  };
  write("a.csv", ",0,1\n0,1.5,0\n");
  EXPECT_THAT(costs_of({"a.csv", "--scale", "2", "--header-row", "true", "--index-column", "yes"}), ElementsAre(3, 0));
  write("a.pgm", "P2 3 1 255 5 200 250\n");
  EXPECT_THAT(costs_of({"a.pgm", "--invert", "--grey-as-cost", "--wall-threshold", "6"}), ElementsAre(250, 55, 0));
  write("b.pgm", "P2 3 1 255 254 205 0\n");
  write("b.yaml",
        "image: b.pgm\nresolution: 1\norigin: [0, 0, 0]\nnegate: 0\noccupied_thresh: 0.65\nfree_thresh: 0.196\n");
  EXPECT_THAT(costs_of({"b.yaml", "--unknown-cost", "7"}), ElementsAre(1, 7, 0));
  write("a.tmx", R"(<map orientation="orthogonal" width="4" height="1">
    <layer name="Ground" width="4" height="1"><data encoding="csv">1,2,3,1</data></layer>
    <layer name="Old walls" width="4" height="1"><data encoding="csv">0,0,0,9</data></layer></map>)");
  EXPECT_THAT(costs_of({"a.tmx", "--wall-layers", "Old walls"}), ElementsAre(1, 1, 1, 0));
  EXPECT_THAT(costs_of({"a.tmx", "--wall-tiles", "2, 9", "--wall-tiles", "3"}), ElementsAre(1, 0, 0, 0));
  EXPECT_THAT(complaint({"battle", "--invert"}), HasSubstr("--invert requires --map"));
  EXPECT_THAT(complaint({"battle", "a.tmx"}), HasSubstr("put --map before it"));
}

TEST_F(Fields, AMapOrAnEndThatDoesNotServeComesWithAdvice) {
  write("a.tmx", R"(<map orientation="orthogonal" width="4" height="1">
    <layer name="Ground" width="4" height="1"><data encoding="csv">7,7,2,7</data></layer></map>)");
  Words words{"path", "a.tmx", "--from", "0,0", "--to", "3,0"};
  EXPECT_THAT(complaint(words), HasSubstr("the commonest tiles are 7 (3 of them), 2 (1 of them)"));
  words.insert(words.end(), {"--wall-tiles", "7"});
  EXPECT_THAT(run(words).out, HasSubstr("can stand on is 2,0"));
  words[3] = "2,0";
  EXPECT_THAT(run(words).out, HasSubstr("add --nearest"));
}

}  // namespace
}  // namespace wf::test
