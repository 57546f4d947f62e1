#pragma once

#include <condition_variable>
#include <deque>
#include <functional>
#include <future>
#include <mutex>
#include <thread>

#include "session.hpp"

namespace wf::view {

/// Runs a session on a thread of its own. Only `call` ever waits for it.
class Runner {
 public:
  /// `open` runs on that thread too. Throws what it throws.
  explicit Runner(const std::function<std::unique_ptr<Session>()>& open);
  Runner(const Runner&) = delete;
  Runner& operator=(const Runner&) = delete;
  ~Runner();

  /// Has it done between two ticks.
  void post(std::function<void(Session&)> job);
  /// The same, but waits, and throws what the job throws.
  void call(const std::function<void(Session&)>& job);

  /// The newest scene, or null before the first. A scene is made only once this has been called again, so none is made
  /// that would not be drawn. Throws if the battle has failed.
  std::shared_ptr<const Scene> exchange(const ViewRequest& request);

 private:
  void work(Session& session);

  std::mutex mutex_;
  std::condition_variable woken_;
  std::deque<std::function<void(Session&)>> jobs_;
  ViewRequest request_;
  bool scene_requested_ = false;
  bool stopping_ = false;
  std::shared_ptr<const Scene> scene_;
  std::exception_ptr failure_;
  std::thread thread_;
};

}  // namespace wf::view
