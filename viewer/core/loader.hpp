#pragma once

#include <filesystem>

#include "runner.hpp"

namespace wf::view {

/// Holds the session that is on show, and replaces it when another file is opened or the files of this one change.
/// Loading goes on in the background. If it fails, the session stays.
class Loader {
 public:
  struct Source {
    /// It is called on the new session's thread, with nothing for what the command line names.
    std::function<std::unique_ptr<Session>(const std::optional<std::filesystem::path>&)> open;
    /// The files whose change reloads it.
    std::function<std::vector<std::filesystem::path>(const std::optional<std::filesystem::path>&)> watched;
    /// It is called on a session's own thread before it is replaced.
    std::function<void(Session&)> leave;
  };
  enum class Change { none, reloaded, opened };

  /// Throws if the first session cannot be opened.
  explicit Loader(Source source);

  [[nodiscard]] Runner& runner() const { return *runner_; }
  void open(std::filesystem::path file);
  /// Call it for each frame. After a change, `runner` is another.
  Change poll();

  [[nodiscard]] bool loading() const { return loading_.valid(); }
  /// Why the last load failed; empty if it did not.
  [[nodiscard]] const std::string& error() const { return error_; }
  void dismiss_error() { error_.clear(); }

 private:
  using Stamps = std::vector<std::pair<std::filesystem::file_time_type, std::uintmax_t>>;

  [[nodiscard]] Stamps stamps() const;
  void watch();
  void start_loading();

  Source source_;
  std::optional<std::filesystem::path> file_;    ///< The last that was asked for, so that mending it loads it.
  std::optional<std::filesystem::path> shown_;   ///< That of the session.
  std::optional<std::filesystem::path> wanted_;  ///< It waits for the load that is under way.
  std::vector<std::filesystem::path> watched_;
  Stamps loaded_stamps_;
  Stamps last_stamps_;
  Clock::time_point looked_at_;
  std::string error_;
  std::unique_ptr<Runner> runner_;
  std::future<std::unique_ptr<Runner>> loading_;
};

}  // namespace wf::view
