#pragma once

#include <condition_variable>
#include <deque>
#include <functional>
#include <future>
#include <mutex>
#include <thread>

#include "session.hpp"

namespace wf::view {

/// Runs a session on its own thread. After construction, only `call` and the destructor wait for that thread.
class Runner {
 public:
  /// `open` runs on the session's thread. Its exceptions are rethrown here.
  explicit Runner(const std::function<std::unique_ptr<Session>()>& open);
  Runner(const Runner&) = delete;
  Runner& operator=(const Runner&) = delete;
  ~Runner();

  /// Queues a job to run between two ticks.
  void post(std::function<void(Session&)> job);
  /// Like `post`, but blocks until the job is done and rethrows its exceptions.
  void call(const std::function<void(Session&)>& job);

  /// Requests a scene and returns the newest one, or null before the first. Each call allows at most one new scene, so
  /// none is captured that would not be drawn. Rethrows any exception that the session's thread has caught.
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
