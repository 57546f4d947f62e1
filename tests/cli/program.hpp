// Runs the real programs, as a script would.
#pragma once

#include <gmock/gmock.h>
#include <sys/types.h>

#include <cstring>
#include <nlohmann/json.hpp>
#include <string>
#include <vector>

#include "scratch.hpp"

namespace wf::test {

using Json = nlohmann::json;
using testing::HasSubstr;
using Words = std::vector<std::string>;

struct Outcome {
  int status = -1;  ///< -1 if a signal ended the program.
  std::string out;
  std::string err;
};

/// Programs run in the test's scratch folder, so their arguments name its files plainly.
class WithProgram : public WithScratch {
 protected:
  /// `warfield`, or with `start` and `finish` any program.
  Outcome run(const Words& arguments);
  pid_t start(const std::string& program, Words arguments);
  Outcome finish(pid_t process);

  /// The object that `--json` prints, having checked the status and that nothing else was printed.
  Json json(Words arguments, int status = 0, const std::string& program = WARFIELD_PROGRAM);

  /// The one line that a failing command prints, having checked the status and that nothing else was printed.
  std::string complaint(const Words& arguments, int status = 2);

  /// The numbers of a `.npy` file that warfield wrote.
  template <class T>
  [[nodiscard]] std::vector<T> numbers_in(std::string_view name) const {
    const std::string bytes = contents_of(at(name)).substr(128);
    std::vector<T> numbers(bytes.size() / sizeof(T));
    std::memcpy(numbers.data(), bytes.data(), bytes.size());
    return numbers;
  }
};

}  // namespace wf::test
