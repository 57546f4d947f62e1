#pragma once

#include <filesystem>
#include <memory>
#include <span>
#include <string>
#include <vector>

namespace wf::picture {

/// Another program, started with no shell in between. It does not get the terminal's Ctrl-C, and is stopped if it is
/// not waited for.
class Process {
 public:
  /// The first word is looked up on the PATH. What it prints goes to the file `log`. Throws `std::system_error` if it
  /// cannot be started.
  Process(std::vector<std::string> words, const std::filesystem::path& log);
  Process(const Process&) = delete;
  Process& operator=(const Process&) = delete;
  ~Process();

  /// Returns whether it took all of the input.
  bool write(std::span<const std::byte> input);
  /// Ends its input, blocks until it is done, and returns whether it succeeded. Later calls return false.
  bool wait();

 private:
  struct Handles;
  std::unique_ptr<Handles> handles_;  ///< Null once it is done.
};

}  // namespace wf::picture
