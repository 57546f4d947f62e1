#include <gtest/gtest.h>
#include <sys/resource.h>

int main(int argc, char** argv) {
  // A fault aborts, so each is tried in a new process, which should leave no core file.
  GTEST_FLAG_SET(death_test_style, "threadsafe");
  const rlimit nothing{};
  setrlimit(RLIMIT_CORE, &nothing);
  testing::InitGoogleTest(&argc, argv);
  return RUN_ALL_TESTS();
}
