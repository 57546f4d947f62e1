// Files as each version of their format stored them. They are never changed, and must always open.
#include "program.hpp"

namespace wf::test {
namespace {

using Formats = WithProgram;

TEST_F(Formats, Version1) {
  const std::string stem = WARFIELD_FORMATS "/1/battle";
  for (const Words& command : {Words{"battle", stem + ".toml", "--ticks", "60"},
                               Words{"battle", stem + ".save", "--ticks", "49"}, Words{"replay", stem + ".replay"}}) {
    const Json end = json(command);
    EXPECT_EQ(end.at("tick"), 60) << command[1];
    EXPECT_EQ(end.at("hash"), "b010b6304da30e0e") << command[1];
    EXPECT_EQ(end.at("factions").at(1).at("alive"), 3) << command[1];
  }
}

}  // namespace
}  // namespace wf::test
