#include "support.hpp"

namespace wf::test {
namespace {

using LetterMaps = WithMapFiles;

constexpr std::string_view kMovingAi = "type octile\nheight 2\nwidth 4\nmap\n.GS@\nOTW.\n";

TEST_F(LetterMaps, MovingAiGivesHeightBeforeWidthAndSwampIsOpen) {
  EXPECT_EQ(load("a.map", kMovingAi), grid_of({4, 2}, {1, 1, 1, 0, 0, 0, 0, 1}));
}

TEST_F(LetterMaps, TextHasDigitsForCosts) {
  EXPECT_EQ(load("a.txt", ".#9\n12.\n"), grid_of({3, 2}, {1, 0, 9, 1, 2, 1}));
}

TEST_F(LetterMaps, ZeroIsAWallAsInArrays) {
  EXPECT_EQ(load("a.txt", "1101\n1001\n1111\n"), grid_of({4, 3}, {1, 1, 0, 1, 1, 0, 0, 1, 1, 1, 1, 1}));
}

TEST_F(LetterMaps, SmallLettersAreAsCapitalsAndAWarehouseEndpointIsOpen) {
  EXPECT_EQ(load("a.map", "type octile\nheight 2\nwidth 4\nmap\ngsEe\notw@\n"),
            grid_of({4, 2}, {1, 1, 1, 1, 0, 0, 0, 0}));
}

TEST_F(LetterMaps, AnotherTypeIsRefusedByNameUnlessItsRowsAreOctile) {
  const std::string one_block = "type octile-corner\nheight 1\nwidth 2\nmap\n.@\n";
  EXPECT_EQ(load("a.map", one_block), grid_of({2, 1}, {1, 0}));
  for (const char* second_block : {"..\n", "\n000\n000\n"}) {
    EXPECT_THAT(refused("a.map", one_block + second_block),
                HasSubstr("a.map, line 1: the type is \"octile-corner\", but only maps of type octile"));
  }
}

TEST_F(LetterMaps, ReadsFilesAsPeopleSaveThem) {
  const Grid<Cost> moving_ai = load("a.map", kMovingAi);
  for (const char* text : {"type octile\r\nheight 2\r\nwidth 4\r\nmap\r\n.GS@\r\nOTW.",
                           "\xEF\xBB\xBFtype octile\nheight\t2 \nwidth   4\nmap \n.GS@  \nOTW.\t\n\n \n",
                           "Type Octile\nWidth 4\nHeight 2\n\nMap\n.GS@\nOTW.\n"}) {
    EXPECT_EQ(load("B.MAP", text), moving_ai) << text;
  }
  const Grid<Cost> plain = load("a.txt", ".#9\n12.\n");
  for (const char* text : {".#9\r\n12.\r\n\r\n", ".#9\r12.", "\xEF\xBB\xBF.#9 \n12.\t", "\n  .#9\n  12.\n"}) {
    EXPECT_EQ(load("B.Txt", text), plain) << text;
  }
}

TEST_F(LetterMaps, ALineEndMayFallAnywhereInALongFile) {
  // One of the 13 indents puts a CR and its LF on either side of a boundary between two reads.
  std::string text;
  for (int row = 0; row < kMaxSide; ++row) text += "..........2\r\n";
  for (std::size_t indent = 0; indent < 13; ++indent) {
    EXPECT_EQ(load("a.txt", std::string(indent, ' ') + text).size(), (Size{11, kMaxSide}));
  }
}

TEST_F(LetterMaps, ErrorsNameTheFileThePlaceAndTheCause) {
  EXPECT_THAT(refused("a.txt", "...\n..\n"), HasSubstr("a.txt, line 2: the row has 2 cells, but the map is 3 wide"));
  EXPECT_THAT(refused("a.txt", "...\n.x.\n"), HasSubstr("a.txt, line 2, column 2: \"x\" is not a cell"));
  EXPECT_THAT(refused("a.txt", "...\n.é.\n"), HasSubstr("line 2, column 2: \"é\" is not a cell"));
  EXPECT_THAT(refused("a.txt", "1 0 1\n"), HasSubstr("or name a grid of numbers .csv"));
  EXPECT_THAT(refused("a.txt", "...\n\n...\n"), HasSubstr("line 2: there is a blank line"));
  EXPECT_THAT(refused("a.txt", " \n"), HasSubstr("a.txt: the file holds no rows"));
  EXPECT_THAT(refused("a.txt", {"\xFF\xFE.\0.\0", 6}), HasSubstr("save it as UTF-8"));

  EXPECT_THAT(refused("a.map", "height 1\nwidth 2\nmap\n.#\n"), HasSubstr("a.map, line 4, column 2: \"#\""));
  EXPECT_THAT(refused("a.map", "height 1\nwidth 2\nmap\n..\n..\n"),
              HasSubstr("line 5: the header gives a height of 1"));
  EXPECT_THAT(refused("a.map", "height 3\nwidth 2\nmap\n..\n"), HasSubstr("height of 3, but the rows end after 1"));
  EXPECT_THAT(refused("a.map", "height 1\nmap\n..\n"), HasSubstr("line 2: the header gives no width"));
  EXPECT_THAT(refused("a.map", "height tall\n"), HasSubstr("line 1: height is \"tall\""));
  EXPECT_THAT(refused("a.map", "....\n"), HasSubstr("line 1: expected type, height, width or map"));
}

TEST_F(LetterMaps, RefusesWhatIsNoMapFile) {
  EXPECT_THAT(refusal([&] { load_map(at("none.map")); }), HasSubstr("none.map: cannot be opened: No such file"));
  EXPECT_THAT(refused("a.gif", "GIF"), HasSubstr("a.gif: a map's name must end in .map, .txt, .npy, .csv, .tsv, .png, "
                                                 ".pgm, .bmp, .jpg, .jpeg, .yaml, .yml, .tmx or .tmj"));
  std::filesystem::create_directory(at("folder.map"));
  EXPECT_THAT(refusal([&] { load_map(at("folder.map")); }), HasSubstr("must be an ordinary file"));
}

TEST_F(LetterMaps, KeepsToTheLimits) {
  EXPECT_EQ(load("a.txt", std::string(kMaxSide, '.')).width(), kMaxSide);
  EXPECT_THAT(refused("a.txt", std::string(kMaxSide + 1, '.')),
              HasSubstr("16385 cells, but a side must be 1 to 16384"));
  EXPECT_THAT(refused("a.txt", std::string(3'000'000, '.')), HasSubstr("line 1: the line is longer than"));
  std::string tall;
  for (int row = 0; row <= kMaxSide; ++row) tall += ".\n";
  EXPECT_THAT(refused("a.txt", tall), HasSubstr("line 16385: the rows go on, but a side must be 1 to 16384"));
  EXPECT_THAT(refused("a.map", "height 99999999999999999999\n"), HasSubstr("but must be 1 to 16384"));
  EXPECT_THAT(refused("a.map", "height 16384\nwidth 16384\nmap\n"), HasSubstr("the rows end after 0"));
}

TEST_F(LetterMaps, EveryTruncationIsRefused) { expect_truncations_refused("a.map", kMovingAi, 1); }

TEST_F(LetterMaps, ATruncatedTextMapIsRefusedUnlessItsRowsAreWhole) {
  const std::string_view text = ".#9\n12.\n";
  for (const std::size_t length : {0U, 5U, 6U})
    EXPECT_THAT(refused("a.txt", text.substr(0, length)), HasSubstr("a.txt"));
  for (const std::size_t length : {1U, 2U, 3U, 4U}) EXPECT_EQ(load("a.txt", text.substr(0, length)).height(), 1);
  EXPECT_EQ(load("a.txt", text.substr(0, 7)), load("a.txt", text));
}

}  // namespace
}  // namespace wf::test
