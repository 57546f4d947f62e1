#include <fcntl.h>
#include <sys/resource.h>
#include <sys/stat.h>
#include <unistd.h>

#include <csignal>

#include "support.hpp"

namespace wf::test {
namespace {

namespace fs = std::filesystem;
using SaveFile = WithScratch;

auto files_in(const fs::path& folder) { return std::distance(fs::directory_iterator(folder), {}); }

TEST_F(SaveFile, ReplacesAFileAndKeepsItsPermissions) {
  const fs::perms mine = fs::perms::owner_read | fs::perms::owner_write;
  fs::permissions(write("a", "a longer, earlier file"), mine);
  save_file(at("a"), {"two ", "parts"});
  EXPECT_EQ(contents_of(at("a")), "two parts");
  EXPECT_EQ(fs::status(at("a")).permissions(), mine);
  EXPECT_EQ(files_in(folder()), 1);
}

TEST_F(SaveFile, AWriteThatFailsHalfWayLeavesTheEarlierFileAndNothingElse) {
  write("a", "earlier");
  rlimit usual{};
  ASSERT_EQ(::getrlimit(RLIMIT_FSIZE, &usual), 0);
  const rlimit tight{100, usual.rlim_max};
  const auto handler = std::signal(SIGXFSZ, SIG_IGN);
  ASSERT_EQ(::setrlimit(RLIMIT_FSIZE, &tight), 0);
  const std::string message = refusal([&] { save_file(at("a"), {std::string(1000, 'x')}); }, Error::Cause::disk);
  ::setrlimit(RLIMIT_FSIZE, &usual);
  std::signal(SIGXFSZ, handler);

  EXPECT_THAT(message, HasSubstr("/a: cannot be written: File too large"));
  EXPECT_EQ(contents_of(at("a")), "earlier");
  EXPECT_EQ(files_in(folder()), 1);
}

TEST_F(SaveFile, AKillInMidWriteLeavesTheEarlierFile) {
  write("a", "earlier");
  const auto die_after_100_bytes = [&] {
    const rlimit tight{100, 100};
    ::setrlimit(RLIMIT_FSIZE, &tight);
    std::signal(SIGXFSZ, [](int) { std::raise(SIGKILL); });
    save_file(at("a"), {std::string(1000, 'x')});
  };
  EXPECT_EXIT(die_after_100_bytes(), testing::KilledBySignal(SIGKILL), "");
  EXPECT_EQ(contents_of(at("a")), "earlier");
}

TEST_F(SaveFile, FollowsLinksEvenToAFileThatIsNotThereYet) {
  fs::create_symlink("target", at("link"));
  for (const char* text : {"first", "second"}) {
    save_file(at("link"), {text});
    EXPECT_TRUE(fs::is_symlink(at("link")));
    EXPECT_EQ(contents_of(at("target")), text);
  }
}

TEST_F(SaveFile, WritesIntoAPipe) {
  ASSERT_EQ(::mkfifo(at("pipe").c_str(), 0600), 0);
  const int reader = ::open(at("pipe").c_str(), O_RDONLY | O_NONBLOCK);
  save_file(at("pipe"), {"through"});
  std::string received(7, ' ');
  EXPECT_EQ(::read(reader, received.data(), received.size()), 7);
  ::close(reader);
  EXPECT_EQ(received, "through");
  EXPECT_TRUE(fs::is_fifo(at("pipe")));
}

TEST_F(SaveFile, SaysWhyItCannot) {
  const auto refused = [](const fs::path& file) {
    return refusal([&] { save_file(file, {"x"}); }, Error::Cause::disk);
  };
  fs::create_symlink("loop", at("loop"));
  EXPECT_THAT(refused(at("none/a")), HasSubstr("none/a: cannot be written: No such file or directory"));
  EXPECT_THAT(refused(folder()), HasSubstr("Is a directory"));
  EXPECT_THAT(refused(at("loop")), HasSubstr("symbolic links"));
}

}  // namespace
}  // namespace wf::test
