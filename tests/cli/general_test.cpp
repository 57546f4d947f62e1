// What all subcommands share, and `info` and `check`.
#include "program.hpp"

namespace wf::test {
namespace {

using General = WithProgram;

TEST_F(General, HelpAndVersionAreNoErrors) {
  for (const auto& [words, text] : {std::pair<Words, const char*>{{"--help"}, "battle"},
                                    {{"flow", "--help"}, "--goal X,Y[,START]"},
                                    {{"--version"}, "warfield "}}) {
    const Outcome outcome = run(words);
    EXPECT_EQ(outcome.status, 0);
    EXPECT_THAT(outcome.out, HasSubstr(text));
  }
}

TEST_F(General, BadFlagsGetOneLineThatNamesThem) {
  EXPECT_THAT(complaint({}), HasSubstr("the command is missing, but must be one of info, check,"));
  EXPECT_THAT(complaint({"fight"}), HasSubstr("the command is \"fight\""));
  EXPECT_THAT(complaint({"info", "--colour", "--json"}), HasSubstr("--colour"));
  EXPECT_THAT(complaint({"info", "--backend", "metal"}),
              HasSubstr("--backend is \"metal\", but must be auto, cpu or cuda"));
  EXPECT_THAT(complaint({"info", "--threads", "-1"}),
              HasSubstr("--threads is \"-1\", but must be a whole number from 0"));
  EXPECT_THAT(complaint({"info", "--simd", "MMX"}), HasSubstr("MMX"));
  EXPECT_THAT(complaint({"path", "a.txt", "--from", "0,0"}), HasSubstr("--to is required"));
  EXPECT_THAT(complaint({"path", "two\nlines.txt", "--from", "0,0", "--to", "0,0"}), HasSubstr("cannot be opened"));
}

TEST_F(General, InfoNamesWhatCanBeChosen) {
  const Json info = json({"info"});
  EXPECT_THAT(info.at("version").get<std::string>(), testing::MatchesRegex("[0-9]+\\.[0-9]+\\.[0-9]+"));
  EXPECT_EQ(info.at("backends").at(0), "cpu");
  EXPECT_EQ(info.at("backend"), info.at("backends").back());
  EXPECT_EQ(info.at("simd"), info.at("simd_targets").at(0));

  const std::string plainest = info.at("simd_targets").back();
  const Json chosen = json({"info", "--backend", "cpu", "--threads", "1", "--simd", plainest});
  EXPECT_EQ(chosen.at("backend"), "cpu");
  EXPECT_EQ(chosen.at("threads"), 1);
  EXPECT_EQ(chosen.at("simd"), plainest);
  EXPECT_EQ(json({"info", "--threads", "1024"}).at("threads"), info.at("threads")) << "there are no more than cores";
}

TEST_F(General, CudaWithoutAGpuFailsWithTheReason) {
  const Json info = json({"info"});
  if (info.at("backends").size() > 1) GTEST_SKIP() << "this machine has a usable GPU";
  const std::string reason = info.at("cuda_unusable");
  EXPECT_THAT(run({"info"}).out, HasSubstr(reason));
  for (const char* command : {"info", "check"})
    EXPECT_THAT(complaint({command, "--backend", "cuda"}, 3), HasSubstr(reason));
}

TEST_F(General, CheckComparesEveryStageOnEachInstructionSetAndThreadCount) {
  const std::size_t targets = json({"info"}).at("simd_targets").size();
  const Json check = json({"check", "--backend", "cpu"});
  EXPECT_EQ(check.at("compared"), 46 * (2 * targets - 1));
  EXPECT_EQ(check.at("mismatched"), 0);
}

TEST_F(General, AFileThatCannotBeWrittenIsStatus3) {
  write("a.txt", "..\n");
  EXPECT_THAT(complaint({"flow", "a.txt", "--goal", "0,0", "--out", "none/a.npy", "--json"}, 3),
              HasSubstr("none/a.npy"));
  EXPECT_THAT(complaint({"battle", "--png", "none/a.png"}, 3), HasSubstr("there is no folder none"));
}

}  // namespace
}  // namespace wf::test
