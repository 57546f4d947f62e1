#include <fmt/core.h>

#include "support.hpp"

namespace wf::test {
namespace {

class RosMaps : public WithMapFiles {
 protected:
  void SetUp() override {
    WithMapFiles::SetUp();
    write("lab.pgm", "P2 6 1 255  0 40 100 128 205 254");
  }

  static std::string yaml(std::string_view more = "") {
    return fmt::format(
        "image: lab.pgm\nresolution: 0.05\norigin: [-1.0, -1.0, 0]\noccupied_thresh: 0.65\nfree_thresh: 0.196\n{}",
        more);
  }
};

TEST_F(RosMaps, UnknownSpaceIsAWallUnlessItHasACost) {
  EXPECT_EQ(load("a.yaml", yaml()), grid_of({6, 1}, {0, 0, 0, 0, 0, 1}));
  EXPECT_EQ(load("a.yaml", yaml(), {.unknown_cost = 9}), grid_of({6, 1}, {0, 0, 9, 9, 9, 1}));
  EXPECT_EQ(load("a.yaml", yaml(), {.scale = 2, .unknown_cost = 9}), grid_of({6, 1}, {0, 0, 18, 18, 18, 2}));
}

TEST_F(RosMaps, NegateSwapsDarkAndLight) {
  for (const char* negate : {"negate: 1", "negate: true", "negate: True"}) {
    EXPECT_EQ(load("a.yaml", yaml(negate), {.unknown_cost = 9}), grid_of({6, 1}, {1, 1, 9, 9, 0, 0})) << negate;
  }
}

TEST_F(RosMaps, ScaleAndRawModesCostByOccupancy) {
  // Grey 100 is (155 / 255 - 0.196) / 0.454 = 91% occupied, and grey 128 is 67%.
  EXPECT_EQ(load("a.yaml", yaml("mode: scale")), grid_of({6, 1}, {0, 0, 92, 68, 1, 1}));
  EXPECT_EQ(load("a.yaml", yaml("mode: raw\nnegate: 1"), {.unknown_cost = 9}), grid_of({6, 1}, {1, 41, 0, 9, 9, 9}));
}

TEST_F(RosMaps, AProbabilityOnAThresholdIsUnknown) {
  write("edges.pgm", "P2 5 1 4  0 1 2 3 4");
  EXPECT_EQ(load("a.yaml", "{image: edges.pgm, occupied_thresh: 0.75, free_thresh: 0.25}", {.unknown_cost = 9}),
            grid_of({5, 1}, {0, 9, 9, 9, 1}));
}

TEST_F(RosMaps, ReadsFilesAsPeopleSaveThem) {
  std::filesystem::create_directory(at("below"));
  const std::string thresholds = "occupied_thresh: 0.65\nfree_thresh: 0.196\n";
  for (const std::string& text : {
           "image: ../lab.pgm\nnegate: false\nmode: \"Trinary\"\n" + thresholds,
           "\xEF\xBB\xBF# The lab\r\n\r\nimage: '../lab.pgm'  # scanned\r\n" + thresholds,
           "---\nImage: " + at("lab.pgm").string() + "\n" + thresholds,
           "name: &name ../lab.pgm\nimage: *name\n" + thresholds,
       }) {
    EXPECT_EQ(load("below/A.YML", text), grid_of({6, 1}, {0, 0, 0, 0, 0, 1})) << text;
  }
}

TEST_F(RosMaps, ErrorsNameTheKey) {
  EXPECT_THAT(refused("a.yaml", "image: lab.pgm"), HasSubstr("a.yaml: occupied_thresh is missing"));
  EXPECT_THAT(refused("a.yaml", "image: lab.pgm\noccupied_thresh: 65"),
              HasSubstr("is \"65\", but must be a number from 0 to 1"));
  EXPECT_THAT(refused("a.yaml", "{image: lab.pgm, occupied_thresh: 0.2, free_thresh: 0.6}"),
              HasSubstr("no more than occupied_thresh"));
  EXPECT_THAT(refused("a.yaml", yaml("mode: binary")), HasSubstr("must be trinary, scale or raw"));
  EXPECT_THAT(refused("a.yaml", yaml("negate: 2")), HasSubstr("negate is \"2\""));
  EXPECT_THAT(refused("a.yaml", yaml("image: b.pgm")), HasSubstr("line 6: image is given twice"));
  EXPECT_THAT(refused("a.yaml", "image: [a, b]"), HasSubstr("image must have a single value"));
  EXPECT_THAT(refused("a.yaml", "image: \"lab.pgm\\0\""), HasSubstr("is not a file's name"));
  EXPECT_THAT(refused("a.yaml", "image: [a"), HasSubstr("cannot be read as YAML"));
  EXPECT_THAT(refused("a.yaml", ""), HasSubstr("this is not a ROS map"));
  for (const char* image : {"none.pgm", "."}) {
    EXPECT_THAT(refused("a.yaml", fmt::format("mode: raw\nimage: {}", image)),
                HasSubstr("is missing, or is not an ordinary file"));
  }
}

TEST_F(RosMaps, AliasesAreNotExpandedAndDepthAndLengthAreLimited) {
  std::string bomb = "a0: &a0 [x, x]\n";
  for (int level = 1; level < 100; ++level) bomb += fmt::format("a{0}: &a{0} [*a{1}, *a{1}]\n", level, level - 1);
  EXPECT_EQ(load("a.yaml", yaml(bomb)), grid_of({6, 1}, {0, 0, 0, 0, 0, 1}));
  EXPECT_THAT(refused("a.yaml", bomb + "image: *a99"), HasSubstr("image must have a single value"));
  EXPECT_THAT(refused("a.yaml", "a: " + repeated("[", 30'000) + repeated("]", 30'000)), HasSubstr("nested too deeply"));
  EXPECT_THAT(refused("a.yaml", yaml(repeated("#\n", 40'000))), HasSubstr("longer than 65536 bytes"));
}

TEST_F(RosMaps, ItsFilesAreItselfAndItsPicture) {
  EXPECT_THAT(map_files(write("a.yaml", yaml())), testing::ElementsAre(at("a.yaml"), at("lab.pgm")));
  for (const std::filesystem::path& file :
       {write("bad.yaml", "image: [a"), at("none.yaml"), at("lab.pgm"), at("a.gif"), folder()}) {
    EXPECT_THAT(map_files(file), testing::ElementsAre(file));
  }
}

}  // namespace
}  // namespace wf::test
