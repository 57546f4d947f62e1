#pragma once

#include <sys/types.h>

#include <filesystem>
#include <span>
#include <string>
#include <vector>

namespace wf::picture {

/// One run of the program ffmpeg, with no shell in between. It is stopped if it is not waited for.
class Ffmpeg {
 public:
  /// What it prints goes to the file `log`. Throws if it cannot be started.
  Ffmpeg(std::vector<std::string> arguments, std::filesystem::path log);
  Ffmpeg(const Ffmpeg&) = delete;
  Ffmpeg& operator=(const Ffmpeg&) = delete;
  ~Ffmpeg();

  // If it has failed, these throw its own message.
  void write(std::span<const std::byte> input);
  /// Ends its input, and blocks until it is done.
  void wait();

 private:
  bool succeeds();
  [[noreturn]] void fail() const;

  std::filesystem::path log_;
  int input_ = -1;
  pid_t process_ = 0;
};

}  // namespace wf::picture
