// `warfield-emulated --backend cuda` runs the CUDA kernels, and must give what `warfield --backend cpu` gives.
#include <fmt/core.h>

#include "program.hpp"
#include "warfield/maps.hpp"

namespace wf::test {
namespace {

class Emulated : public WithProgram {
 protected:
  void expect_same(const Words& arguments, const Words& files) {
    save_npy(at("map.npy"), generate_map({70, 45}, 3));
    write("s.csv", "x,y,strength,reach,hold,spread\n30,20,90,14,2,walk\n50,9,-40,25,0,disc\n69,44,7,5,5,square\n");

    const auto results = [&](const std::string& backend, const std::string& program) {
      Words words = arguments;
      words.insert(words.end(), {"--backend", backend});
      Json object = json(words, 0, program);
      EXPECT_EQ(object.at("backend"), backend);
      object.erase("backend");
      object.erase("seconds");
      Words all{object.dump()};
      for (const std::string& file : files) {
        all.push_back(contents_of(at(file)));
        EXPECT_TRUE(std::filesystem::remove(at(file))) << file;
      }
      return all;
    };
    const Words cpu = results("cpu", WARFIELD_PROGRAM);
    const Words cuda = results("cuda", WARFIELD_EMULATED_PROGRAM);
    EXPECT_EQ(cuda.front(), cpu.front());
    for (std::size_t index = 0; index < files.size(); ++index)
      EXPECT_TRUE(cuda[index + 1] == cpu[index + 1]) << files[index];
  }
};

TEST_F(Emulated, Crowd) {
  write("door.txt", "....#....\n....#....\n.........\n....#....\n....#....\n");
  std::string agents = "x,y,goal_x,goal_y\n";
  for (int spot = 0; spot < 20; ++spot) agents += fmt::format("{}.5,{}.5,8,2\n", spot % 4, spot / 4);
  write("agents.csv", agents);
  expect_same(
      {"crowd", "door.txt", "--agents", "agents.csv", "--avoid-jams", "--leave", "--steps", "70", "--tracks", "t.csv"},
      {"t.csv"});
}

TEST_F(Emulated, Influence) {
  expect_same({"influence", "map.npy", "--sources", "s.csv", "--out", "i.npy"}, {"i.npy"});
}

TEST_F(Emulated, Flow) {
  expect_same({"flow", "map.npy", "--goal", "2,2", "--goal", "60,40,12", "--sources", "s.csv", "--weight", "0.3",
               "--out", "d.npy", "--directions", "w.npy", "--costs", "c.npy"},
              {"d.npy", "w.npy", "c.npy"});
}

TEST_F(Emulated, FlowForAMoverWithLinks) {
  write("a.txt", "......#.....\n......#.....\n......#..##.\n......#..##.\n");
  expect_same({"flow", "a.txt", "--goal", "9,2", "--footprint", "2x2", "--within", "1", "--unit-size", "2",
               "--wall-cost", "4", "--one-way-link", "3,1,7,0,2", "--out", "d.npy", "--png", "f.png"},
              {"d.npy", "f.png"});
}

TEST_F(Emulated, Path) { expect_same({"path", "map.npy", "--from", "2,2", "--to", "60,40", "--sources", "s.csv"}, {}); }

TEST_F(Emulated, Battle) {
  expect_same({"battle", "--size", "40", "--units", "300", "--ticks", "60", "--png", "b.png"}, {"b.png"});
}

// examples/million.toml at an eighth of its side, with the fronts already in contact.
TEST_F(Emulated, ASmallCopyOfTheMillion) {
  std::string scenario = "[map]\nsize = [512, 512]\nseed = 1\n";
  for (const auto& [name, x] : {std::pair{"red", 216}, {"blue", 256}}) {
    scenario += fmt::format("[[factions]]\nname = '{}'\narmies = [\n", name);
    for (const auto& [kind, count] : {std::pair{"infantry", 5000}, {"archer", 3000}, {"cavalry", 2000}}) {
      scenario += fmt::format("{{ kind = '{}', count = {}, area = [{}, 0, 40, 512] }},\n", kind, count, x);
    }
    scenario += "]\n";
  }
  write("copy.toml", scenario);
  const Json cpu = json({"battle", "copy.toml", "--ticks", "20", "--backend", "cpu"});
  const Json cuda = json({"battle", "copy.toml", "--ticks", "20", "--backend", "cuda"}, 0, WARFIELD_EMULATED_PROGRAM);
  EXPECT_EQ(cuda.at("backend"), "cuda");
  EXPECT_EQ(cuda.at("hash"), cpu.at("hash"));
  for (const Json& faction : cuda.at("factions")) EXPECT_LT(faction.at("alive"), 9900);
}

TEST_F(Emulated, CheckIncludesCudaAndLaunchesEveryKernel) {
  setenv("WARFIELD_EMULATOR_UNLAUNCHED", at("unlaunched").c_str(), 1);
  const Json check = json({"check"}, 0, WARFIELD_EMULATED_PROGRAM);
  unsetenv("WARFIELD_EMULATOR_UNLAUNCHED");
  ASSERT_TRUE(exists(at("unlaunched")));
  EXPECT_EQ(contents_of(at("unlaunched")), "") << "add a stage that launches these kernels";
  EXPECT_THAT(check.at("devices").back().get<std::string>(), testing::StartsWith("cuda"));
  EXPECT_EQ(check.at("mismatched"), 0);
}

TEST_F(Emulated, ASaveAndAReplayPassBetweenTheBackEnds) {
  const std::string board = WARFIELD_EXAMPLES "/board.toml";
  const Json whole = json({"battle", board, "--ticks", "120", "--backend", "cpu", "--record", "a.replay"});
  json({"battle", board, "--ticks", "77", "--backend", "cuda", "--save", "a.save"}, 0, WARFIELD_EMULATED_PROGRAM);
  EXPECT_EQ(json({"battle", "--resume", "a.save", "--ticks", "43", "--backend", "cpu"}).at("hash"), whole.at("hash"));
  const Json replay = json({"replay", "a.replay", "--backend", "cuda"}, 0, WARFIELD_EMULATED_PROGRAM);
  EXPECT_EQ(replay.at("hash"), whole.at("hash"));
  EXPECT_TRUE(replay.at("diverged_at").is_null());
}

}  // namespace
}  // namespace wf::test
