#pragma once

#include <fmt/core.h>

#include <fstream>
#include <optional>

#include "host/pictures/process.hpp"
#include "warfield/error.hpp"

namespace wf::picture {

/// One run of the program ffmpeg. If it fails, its own message is thrown.
class Ffmpeg {
 public:
  /// What it prints goes to the file `log`.
  Ffmpeg(std::vector<std::string> arguments, std::filesystem::path log) : log_(std::move(log)) {
    arguments.insert(arguments.begin(), {"ffmpeg", "-nostdin", "-loglevel", "error", "-y"});
    try {
      process_.emplace(std::move(arguments), log_);
    } catch (const std::system_error& error) {
      throw Error(fmt::format("an MP4 or a GIF needs the program ffmpeg, which cannot be started ({}); install it, or "
                              "write the frames as .png",
                              error.code().message()),
                  Error::Cause::device);
    }
  }

  void write(std::span<const std::byte> input) {
    if (process_->write(input)) return;
    process_->wait();
    fail();
  }
  /// Ends its input, and blocks until it is done.
  void wait() {
    if (!process_->wait()) fail();
  }

 private:
  [[noreturn]] void fail() const {
    std::string message;
    std::ifstream log(log_);
    std::getline(log, message);
    throw Error("ffmpeg failed: " + (message.empty() ? "it gave no reason" : message), Error::Cause::disk);
  }

  std::filesystem::path log_;
  std::optional<Process> process_;
};

}  // namespace wf::picture
