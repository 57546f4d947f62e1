#pragma once

#include <mutex>

#include "playback.hpp"

namespace wf::view {

/// Writes a replay of each live battle that is left. The first has the file that was asked for, and later ones have
/// free names beside it, such as "a-2.replay".
class ReplayFiles {
 public:
  explicit ReplayFiles(std::filesystem::path first) : first_(std::move(first)) {}

  /// A battle that has not begun is skipped, unless it is the `last` and there was no other.
  void write(const Playback& playback, bool last = false) {
    const std::lock_guard lock(mutex_);
    const bool has_begun = playback.newest_tick() > playback.first_tick();
    if (playback.replay() != nullptr || !(has_begun || (last && written_.empty()))) return;
    std::filesystem::path file = first_;
    for (int number = 2; !written_.empty() && exists(file); ++number)
      file.replace_filename(first_.stem().string() + "-" + std::to_string(number) + first_.extension().string());
    playback.save_replay(file);
    written_.push_back(file.string());
  }

  /// Call it once no session is running.
  [[nodiscard]] const std::vector<std::string>& written() const { return written_; }

 private:
  std::filesystem::path first_;
  std::mutex mutex_;
  std::vector<std::string> written_;
};

}  // namespace wf::view
