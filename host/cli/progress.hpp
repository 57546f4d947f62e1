#pragma once

#include <chrono>
#include <cstdio>
#include <string>

#include "terminal.hpp"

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
  /// Whether it is visible, and has not been due for a quarter of a second.
  bool due() {
    const auto now = std::chrono::steady_clock::now();
    if (!visible_ || now < due_at_ + std::chrono::milliseconds(250)) return false;
    due_at_ = now;
    return true;
  }

  void show(const std::string& line) const {
    if (visible_) std::fprintf(stderr, "\r%s\033[K", line.c_str());
  }

 private:
  bool visible_ = stderr_is_terminal();
  std::chrono::steady_clock::time_point due_at_ = std::chrono::steady_clock::now();
};

}  // namespace wf::cli
