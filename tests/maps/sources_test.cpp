#include <vector>

#include "support.hpp"

namespace wf::test {
namespace {

constexpr std::string_view kCleanCsv =
    "x,y,strength,reach,hold,spread,faction\n"
    "12,3,20,8,4,disc,red\n"
    "0,19,-1500,2,0,walk,blue\n";

std::vector<Source> clean_sources() { return {{{12, 3}, 20, 8, 4, Spread::disc}, {{0, 19}, -1500, 2}}; }

class Sources : public WithScratch {
 protected:
  std::vector<Source> load(std::string_view text, std::string_view faction = {}) {
    return load_sources(write("units.csv", text), {30, 20}, faction);
  }
  std::string refused(std::string_view text, std::string_view faction = {}) {
    return refusal([&] { load(text, faction); });
  }
  std::string refused_row(const std::string& row) { return refused("x,y,strength,reach,hold,spread\n\n" + row); }
};

TEST_F(Sources, ReadsEveryColumn) { EXPECT_EQ(load(kCleanCsv), clean_sources()); }

TEST_F(Sources, OptionalColumnsHaveDefaults) {
  EXPECT_EQ(load("x,y,strength,reach\n1,2,3,4\n"), (std::vector<Source>{{{1, 2}, 3, 4, 0, Spread::walk}}));
  EXPECT_EQ(load("x,y,strength,reach,spread\n1,2,3,4,square\n").at(0).spread, Spread::square);
  EXPECT_TRUE(load("x,y,strength,reach\n").empty());
}

TEST_F(Sources, ReadsFilesAsPeopleSaveThem) {
  for (const char* text : {
           "x;y;strength;reach;hold;spread\r\n12;3;20,0;8;4;disc\r\n0;19;-1500;2;;",
           "\xEF\xBB\xBFx\ty\tstrength\treach\thold\tspread\n12\t3\t20\t8\t4\tDisc\n0\t19\t-1500\t2\t\t\n",
           "\"x\",\"y\",\"strength\",\"reach\",\"hold\",\"spread\"\r\"12\",\"3\",\" 20 "
           "\",8,4,\"disc\"\r0,19,-1500,2,0,walk\r",
           " Spread , REACH,Hold,Y,X,Strength\ndisc, 8, 4, 3, 12, +20\nwalk,2,0,19,0,-1.5e3\n",
           "Turrets; north, "
           "\"draft\n,,,\nx,y,strength,reach,hold,spread,,\n12.0,3.000,20,8,4,disc,,\n,,,,,\n\n0,19,-1500,2,0,walk\n",
           ",note,x,y,strength,reach,hold,spread\n0,\"a, \"\"b\"\"\n\nc\",12,3,20,8,4,disc\n1,5\" "
           "gun,0,19,-1500,2,0,walk,\n",
           "sep=;\nx;y;strength;reach;hold;spread\n12;3;20;8;4;disc\n0;19;\u22121500;2;0;walk\n",
       }) {
    EXPECT_EQ(load(text), clean_sources()) << text;
  }
}

TEST_F(Sources, AFactionPicksItsRows) {
  EXPECT_EQ(load(kCleanCsv, "blue"), std::vector{clean_sources()[1]});
  EXPECT_EQ(load("x,y,strength,reach,faction\n1,1,1,1,赤軍\n2,2,2,2,青軍\n", "青軍").at(0).strength, 2);
  EXPECT_THAT(refused(kCleanCsv, "Green"),
              HasSubstr(R"(units.csv: no source has the faction "Green"; the file has "red", "blue")"));
  EXPECT_THAT(refused("x,y,strength,reach\n1,1,1,1\n", "red"), HasSubstr("the file names no factions"));
}

TEST_F(Sources, AFactionsLetterCaseDoesNotCount) {
  for (const char* faction : {"blue", "BLUE"}) {
    EXPECT_EQ(load("x,y,strength,reach,faction\n1,1,1,1,blue\n2,2,2,2,red\n3,3,3,3,Blue\n", faction),
              (std::vector<Source>{{{1, 1}, 1, 1}, {{3, 3}, 3, 3}}));
  }
}

TEST_F(Sources, ReadsWhatNumpySavetxtWrites) {
  for (const char* text : {
           "# x,y,strength,reach\n2.400000000000000000e+01,1.4e+01,-1.2e+01,1.200000000000000000e+01\n",
           "# x,y,strength,reach\n2.4e+01 1.4e+01 -1.2e+01 1.2e+01\n",
           "# x y strength reach\n  24.000   14.000  -12.000   12.000\n",
           "# x y strength reach\n24,14,-12,12\n",
           "# Turrets\n#x\ty\tstrength\treach\n# cells\n24\t14\t-12\t12\n# the end\n",
       }) {
    EXPECT_EQ(load(text), (std::vector<Source>{{{24, 14}, -12, 12}})) << text;
  }
  std::string many = "# x,y,strength,reach\n\n";
  for (int row = 0; row < 150; ++row) many += "1,2,3,4\n";
  EXPECT_EQ(load(many), std::vector(150, Source{{1, 2}, 3, 4}));
  EXPECT_THAT(refused(many + "30,2,3,4\n"), HasSubstr("line 153: x is 30"));
  EXPECT_THAT(refused("# x,y,strength,reach\n\n30,2,3,4\n1,2,3,4\n"), HasSubstr("line 3: x is 30"));
}

TEST_F(Sources, APlainHeaderGoesBeforeOneInAComment) {
  const std::vector<Source> expected{{{2, 1}, 3, 4}};
  EXPECT_EQ(load("# x,y,strength,reach\nTurrets\ny,x,strength,reach\n1,2,3,4\n"), expected);
  EXPECT_EQ(load("#,x,y,strength,reach\n#1,2,1,3,4\n"), expected);
}

TEST_F(Sources, AnOpenQuoteDoesNotSwallowRows) {
  EXPECT_THAT(refused("name,x,y,strength,reach\n\"open,24,14,12,12\nb,4,14,12,12\n\"c\",5,5,5,5\n"),
              HasSubstr(R"(units.csv, line 2: a quote is opened and never closed, in cell 1 of "\"open,24,14,12,12")"));
  EXPECT_THAT(refused("x;y;strength;reach;name\n1;1;1;1;\"Big\" Bertha\n2;2;2;2;\"c\"\n"),
              HasSubstr("line 2: a quote is opened and never closed, in cell 5"));
  EXPECT_THAT(refused("a,x,y,strength,reach,b\n\"two\nlines\",1,1,1,1,\"open\n,2,2,2,2,\"c\"\n"),
              HasSubstr("line 3: a quote is opened and never closed, in cell 6"));
  EXPECT_EQ(load("a,x,y,strength,reach,b\n\"two\n\"\"lines\"\"\" ,1,1,1,1,5\" gun\n").size(), 1U);
}

TEST_F(Sources, ErrorsNameTheLineTheValueAndTheRange) {
  EXPECT_THAT(refused_row("30,0,1,1,0,walk"), HasSubstr("units.csv, line 3: x is 30, but the map is 30 cells wide"));
  EXPECT_THAT(refused_row("0,20,1,1,0,walk"), HasSubstr("y is 20, but the map is 20 cells high"));
  EXPECT_THAT(refused_row("-1,0,1,1,0,walk"), HasSubstr("x is -1, but cells are counted from 0"));
  EXPECT_THAT(refused_row("0,0,16384,1,0,walk"), HasSubstr("strength is 16384, but must be -16383 to 16383"));
  EXPECT_THAT(refused_row("0,0,1,256,0,walk"), HasSubstr("reach is 256, but must be 0 to 255"));
  EXPECT_THAT(refused_row("0,0,1,3,4,walk"), HasSubstr("hold is 4, but reach is only 3"));
  EXPECT_THAT(refused_row("0,0,1.5,1,0,walk"), HasSubstr("strength is \"1.5\", but must be a whole number"));
  EXPECT_THAT(refused_row("0,0,NaN,1,0,walk"), HasSubstr("strength is \"NaN\""));
  EXPECT_THAT(refused_row("0,0,,1,0,walk"), HasSubstr("strength is missing"));
  EXPECT_THAT(refused_row("0,0,1,1,0,cone"), HasSubstr("spread is \"cone\", but must be walk, disc, square or sight"));
  EXPECT_THAT(refused_row("0,0,1,1,0"), HasSubstr("the row has 5 cells, but the header has 6"));
  EXPECT_THAT(refused_row("0,0,1,500,1,0,walk"), HasSubstr("the row has 7 cells, but the header has 6"));
  EXPECT_THAT(refused_row("0,0,1,1,0,\"walk\n0,0,1,1,0,walk\n"),
              HasSubstr("line 3: a quote is opened and never closed"));
}

TEST_F(Sources, AnAmbiguousThousandsSeparatorIsRefused) {
  EXPECT_THAT(refused("x;y;strength;reach\n0;0;1.000;1\n"),
              HasSubstr("line 2: strength is \"1.000\", where the mark may"));
  EXPECT_THAT(refused("x\ty\tstrength\treach\n0\t0\t-2,000\t1\n"), HasSubstr("where the mark may"));
  EXPECT_THAT(refused("x,y,strength,reach\n0,0,\"1,000\",1\n"), HasSubstr("strength is \"1,000\""));
}

TEST_F(Sources, ABadHeaderSaysWhatItLacks) {
  EXPECT_THAT(refused("Title\nx;y;strenght;reach\n"), HasSubstr("line 2: the header has no column named strength"));
  EXPECT_THAT(refused("1,2,3,4\n"), HasSubstr("should name the columns x, y, strength, reach"));
  EXPECT_THAT(refused("x,y,strength,reach,X\n"), HasSubstr("more than one column named x"));
}

TEST_F(Sources, EveryTruncationIsRefusedOrGivesTheRowsThatAreWhole) {
  const std::vector<Source> clean = clean_sources();
  for (std::size_t length = 0; length < kCleanCsv.size(); ++length) {
    const std::string_view text = kCleanCsv.substr(0, length);
    const std::string_view last_line = text.substr(text.rfind('\n') + 1);
    const bool in_header = last_line.size() == text.size();
    if (in_header ? !text.starts_with("x,y,strength,reach")
                  : !last_line.empty() && std::ranges::count(last_line, ',') < 6) {
      EXPECT_THAT(refused(text), HasSubstr("units.csv")) << text;
    } else {
      const auto rows = std::ranges::count(text, '\n') - (last_line.empty() ? 1 : 0);
      EXPECT_EQ(load(text), std::vector(clean.begin(), clean.begin() + rows)) << text;
    }
  }
}

TEST_F(Sources, TooManyAreRefusedBeforeAnyIsParsed) {
  std::string thousand;
  for (int row = 0; row < 1000; ++row) thousand += "0,0,1,1\n";
  std::ofstream file(at("many.csv"));
  file << "x,y,strength,reach\n99,0,1,1\n";
  for (std::size_t rows = 0; rows < kMaxCount; rows += 1000) file << thousand;
  file.close();
  EXPECT_THAT(refusal([&] {
                load_sources(at("many.csv"), {1, 1});
              }),
              HasSubstr("line 16000002: there are more than 16000000 sources"));
}

}  // namespace
}  // namespace wf::test
