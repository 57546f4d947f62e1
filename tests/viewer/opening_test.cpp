// Opening, reloading and filming in the real window.
#include "board.hpp"
#include "png_pixels.hpp"
#include "warfield/replay.hpp"

namespace wf::test {
namespace {

class Opening : public OnBoard {
 protected:
  void edit_board(const std::string& from, const std::string& to) {
    std::string text = contents_of(at("board.toml"));
    write("board.toml", text.replace(text.find(from), from.size(), to));
  }
};

TEST_F(Opening, AChangedScenarioIsReloadedAndAnErrorIsShownUntilItIsMended) {
  constexpr Colour kError{255, 130, 120};
  const Area notices{{320, 50}, {640, 60}};
  open_board();
  step(2);
  edit_board("at = [1, 5]", "at = [4, 66]");
  ASSERT_TRUE(titled("paused at tick 2, with an error"));
  EXPECT_TRUE(eventually([&] { return count_of(kError, notices) > 20; }));
  EXPECT_TRUE(shows(on(kInfantryCell), faction_colour(0)));
  keep_screenshot("error");
  edit_board("at = [4, 66]", "at = [4, 6]");
  ASSERT_TRUE(titled("paused at tick 0"));
  EXPECT_TRUE(shows(on({4, 6}), faction_colour(0))) << "the camera stays";
  EXPECT_EQ(count_of(kError, notices), 0);
}

TEST_F(Opening, ADroppedFileOrAnExampleTakesTheBattlesPlace) {
  open_board({"--record", "played.replay"});
  step(3);
  drop(write("notes.toml", "no scenario"));
  ASSERT_TRUE(titled("paused at tick 3, with an error"));
  key("Escape");
  ASSERT_TRUE(titled("paused at tick 3"));

  drop(write("yard.txt", "........\n........\n........\n........\n........\n"));
  EXPECT_TRUE(eventually([this] { return saved().scenario().map.size() == Size{8, 5}; }));
  EXPECT_EQ(Replay(Device::cpu(), at("played.replay")).last_tick(), 3);

  click({1050, 22});
  move_to({1060, 70});
  keep_screenshot("examples");
  click({1060, 70});
  EXPECT_TRUE(eventually([this] { return saved().scenario().map.size() == Size{26, 15}; })) << "board.toml comes first";
}

TEST_F(Opening, AFilmOfTheWindowHasEveryNthTickAndEndsWithTheBattle) {
  const Words small{"--size", "24", "--units", "20", "--window", "640x360"};
  const auto with = [&](Words more) {
    more.insert(more.end(), small.begin(), small.end());
    return more;
  };
  const Json some = json(with({"--video", "a.png", "--every", "5", "--frames", "3", "--no-panels"}));
  EXPECT_EQ(some.at("tick"), 10);
  EXPECT_EQ(read_pixels(at("a-00002.png")).size(), (Size{640, 360}));
  EXPECT_NE(contents_of(at("a-00002.png")), contents_of(at("a-00001.png")));

  const Json whole = json(with({"--video", "a.mp4", "--every", "40"}));
  EXPECT_EQ(whole.at("hash"), json({"battle", "--size", "24", "--units", "20"}, 0, WARFIELD_COMMAND).at("hash"));
  EXPECT_EQ(whole.at("video").at("frames"), (whole.at("tick").get<int>() + 39) / 40 + 1);
  EXPECT_EQ(contents_of(at("a.mp4")).substr(4, 4), "ftyp");
}

TEST_F(Opening, FlowArrowsLieUnderTheUnits) {
  for (const char* zoom : {"10,10,5", "10,10,40"}) {
    write("block.toml", R"(map.plain = [300, 20]
factions = [{ name = "a", armies = [{ kind = "infantry", count = 400, area = [0, 0, 20, 20] }] },
            { name = "b", armies = [{ kind = "turret", at = [59, 10] }] }])");
    json({"block.toml", "--overlay", "flow", "--ticks", "1", "--view", zoom, "--no-panels", "--screenshot", "a.png"});
    const Grid<Colour> pixels = read_pixels(at("a.png"));
    const int side = zoom[6] == '5' ? 5 : 40;
    for (const Cell cell : cells_in({{-5, -5}, {10, 10}}))
      ASSERT_TRUE(alike(pixels[{640 + cell.x * side + side / 2, 360 + cell.y * side + side / 2}], faction_colour(0)))
          << zoom;
  }
}

}  // namespace
}  // namespace wf::test
