// The JSON keys of warfield-view 0.1.0. It needs a display, so this file is compiled into the window tests.
#include "../viewer/desktop.hpp"

namespace wf::test {
namespace {

using ReleasedViewer = OnDesktop;

TEST_F(ReleasedViewer, KeepsItsJsonKeys) {
  const Json printed = json({"--size", "64", "--units", "20", "--frames", "2"});
  for (const char* key : {"/hash", "/backend", "/renderer"}) {
    EXPECT_TRUE(printed.at(Json::json_pointer(key)).is_string()) << key;
  }
  for (const char* key : {"/tick", "/frames", "/seconds/frame", "/seconds/total"}) {
    EXPECT_TRUE(printed.at(Json::json_pointer(key)).is_number()) << key;
  }
}

}  // namespace
}  // namespace wf::test
