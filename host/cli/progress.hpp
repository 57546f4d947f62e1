#pragma once

#include <unistd.h>

#include <cstdio>
#include <string>

namespace wf::cli {

/// One line on standard error that is rewritten as work goes on, and erased at the end. Only a terminal gets it.
class Progress {
 public:
  Progress() = default;
  Progress(const Progress&) = delete;
  Progress& operator=(const Progress&) = delete;
  Progress(Progress&&) = delete;
  Progress& operator=(Progress&&) = delete;
  ~Progress() { show(""); }

  [[nodiscard]] bool visible() const { return visible_; }

  void show(const std::string& line) const {
    if (visible_) std::fprintf(stderr, "\r%s\033[K", line.c_str());
  }

 private:
  bool visible_ = ::isatty(STDERR_FILENO) != 0;
};

}  // namespace wf::cli
