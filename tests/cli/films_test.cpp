// --video and the flags of pictures. ffmpeg itself reads the films back.
#include "png_pixels.hpp"
#include "program.hpp"

namespace wf::test {
namespace {

namespace fs = std::filesystem;

class Films : public WithProgram {
 protected:
  void TearDown() override {
    ::setenv("PATH", path_.c_str(), 1);
    WithProgram::TearDown();
  }

  static Words battle_with(Words more) {
    more.insert(more.begin(), {"battle", "--size", "40", "--units", "120", "--ticks", "25"});
    return more;
  }

  std::vector<Grid<Colour>> frames_of(const std::string& film) {
    fs::remove_all(at("frames"));
    fs::create_directory(at("frames"));
    const Outcome outcome = finish(
        start("/usr/bin/env", {"ffmpeg", "-i", "file:" + film, "-vsync", "0", "-pix_fmt", "rgb24", "frames/%d.png"}));
    EXPECT_EQ(outcome.status, 0) << outcome.err;
    std::vector<Grid<Colour>> frames;
    for (fs::path file; exists(file = at("frames/" + std::to_string(frames.size() + 1) + ".png"));)
      frames.push_back(read_pixels(file));
    return frames;
  }

  static double mean_difference(const Grid<Colour>& one, const Grid<Colour>& other) {
    double sum = 0;
    for (std::size_t i = 0; i < one.values().size(); ++i) {
      const Colour a = one.values()[i];
      const Colour b = other.values()[i];
      sum += std::abs(a.red - b.red) + std::abs(a.green - b.green) + std::abs(a.blue - b.blue);
    }
    return sum / 3 / static_cast<double>(one.values().size());
  }

  void use_only_programs_in(const fs::path& place) { ::setenv("PATH", place.c_str(), 1); }

 private:
  std::string path_ = std::getenv("PATH");
};

TEST_F(Films, HaveTheFirstTheLastAndEveryNthTickAndChangeNone) {
  const Json plain = json(battle_with({"--record", "a.replay"}));
  for (const char* film : {"a.mp4", "a.GIF"}) {
    const Json result =
        json(battle_with({"--video", film, "--every", "10", "--pixels", "320x200", "--png", "end.png", "--caption"}));
    EXPECT_EQ(result.at("hash"), plain.at("hash"));
    EXPECT_EQ(result.at("video").at("frames"), 4);
    const std::vector<Grid<Colour>> frames = frames_of(film);
    ASSERT_EQ(frames.size(), 4) << film;
    const Grid<Colour> end = read_pixels(at("end.png"));
    ASSERT_EQ(frames.back().size(), end.size());
    EXPECT_LT(mean_difference(frames.back(), end), 5);
    EXPECT_LT(mean_difference(frames.back(), end), mean_difference(frames.front(), end));
  }
  json({"replay", "a.replay", "--video", "r.png", "--every", "10", "--pixels", "320x200", "--caption"});
  EXPECT_EQ(contents_of(at("r-00003.png")), contents_of(at("end.png")));
  EXPECT_FALSE(exists(at("r-00004.png")));
}

TEST_F(Films, TakeAnOddSizeAndAPatternForTheirFrames) {
  json(battle_with({"--video", "a.mp4", "--every", "99", "--pixels", "101", "--area", "0,0,40,20"}));
  EXPECT_EQ(frames_of("a.mp4").at(1).size(), (Size{102, 52}));
  json(battle_with({"--video", "f%03d.png", "--every", "99"}));
  EXPECT_EQ(read_pixels(at("f001.png")).size(), (Size{1280, 720}));
}

TEST_F(Films, OfACrowdShowItsAgentsOnTheMove) {
  const Json result = json({"crowd", "--scene", "door", "--steps", "40", "--every", "20", "--video", "a.gif",
                            "--pixels", "300", "--caption"});
  EXPECT_EQ(result.at("hash"), json({"crowd", "--scene", "door", "--steps", "40"}).at("hash"));
  const std::vector<Grid<Colour>> frames = frames_of("a.gif");
  ASSERT_EQ(frames.size(), 3);
  EXPECT_GT(mean_difference(frames[0], frames[2]), 1);
}

TEST_F(Films, ANameIsNeverAnOptionAProtocolOrACommand) {
  for (const std::string name : {"-y.mp4", "pipe:1.gif", "a b;$(touch x)'\"%d.mp4", "concat:a|b.gif", "фильм.mp4"}) {
    json(battle_with({"--video=" + name, "--every", "99", "--pixels", "64"}));
    EXPECT_EQ(frames_of(name).size(), 2) << name;
  }
  EXPECT_FALSE(exists(at("x")));
}

TEST_F(Films, AreRefusedBeforeAnyWork) {
  EXPECT_THAT(complaint({"battle", "none.toml", "--video", "a.avi"}), HasSubstr(".mp4, .gif, or .png"));
  EXPECT_THAT(complaint({"battle", "none.toml", "--video", "a.gif", "--fps", "60"}), HasSubstr("1 to 50"));
  EXPECT_THAT(complaint({"battle", "none.toml", "--every", "2"}), HasSubstr("--every needs --video"));
  EXPECT_THAT(complaint(battle_with({"--png", "a.png", "--area", "30,30,20,20"})), HasSubstr("runs off the map"));
  EXPECT_THAT(complaint(battle_with({"--png", "a.png", "--faction", "green"})), HasSubstr("\"green\""));
  json(battle_with({"--png", "a.png", "--faction", "BLUE", "--pixels", "40"}));
  use_only_programs_in(folder());
  for (const char* command : {"battle", "replay"})
    EXPECT_THAT(complaint({command, "none", "--video", "a.mp4"}, 3), HasSubstr("needs the program ffmpeg"));
  EXPECT_THAT(complaint({"crowd", "--scene", "door", "--video", "a.gif"}, 3), HasSubstr("needs the program ffmpeg"));
  EXPECT_EQ(json(battle_with({"--video", "a.png", "--every", "99"})).at("video").at("frames"), 2);
}

TEST_F(Films, AFailingFfmpegIsQuotedAndLeavesTheOldFilm) {
  permissions(write("ffmpeg",
                    "#!/bin/sh\ncase $* in *1x1*) exec /bin/cat >/dev/null;; esac\necho no such encoder >&2\nexit 1\n"),
              fs::perms::owner_all);
  write("a.mp4", "the old film");
  use_only_programs_in(folder());
  EXPECT_THAT(complaint(battle_with({"--video", "a.mp4"}), 3), HasSubstr("ffmpeg failed: no such encoder"));
  EXPECT_EQ(contents_of(at("a.mp4")), "the old film");
}

}  // namespace
}  // namespace wf::test
