// The corpus has a folder for each parser. A name that starts with "good" must be read, and any other be refused.
#include "parsers.hpp"
#include "tests/maps/scratch.hpp"

namespace wf::test {
namespace {

TEST(Corpus, SeedsAndFindingsGetTheirAnswers) {
  int files = 0;
  for (const auto& entry : std::filesystem::recursive_directory_iterator(WARFIELD_CORPUS)) {
    if (entry.is_directory()) continue;
    const std::filesystem::path& file = entry.path();
    EXPECT_EQ(parses(file.parent_path().filename(), contents_of(file)), file.filename().string().starts_with("good"))
        << file;
    ++files;
  }
  EXPECT_GE(files, 9);
}

}  // namespace
}  // namespace wf::test
