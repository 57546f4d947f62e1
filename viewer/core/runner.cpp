#include "runner.hpp"

#include <sys/resource.h>
#include <unistd.h>

namespace wf::view {
namespace {

/// Gives the window's thread priority when there are too few cores for both. Threads that the calling thread starts
/// inherit the lower priority.
void lower_thread_priority() {
  const auto thread = static_cast<id_t>(::gettid());
  ::setpriority(PRIO_PROCESS, thread, ::getpriority(PRIO_PROCESS, thread) + 8);
}

}  // namespace

Runner::Runner(const std::function<std::unique_ptr<Session>()>& open) {
  std::promise<void> promise;
  std::future<void> opened = promise.get_future();
  thread_ = std::thread([this, &open, promise = std::move(promise)]() mutable {
    lower_thread_priority();
    std::unique_ptr<Session> session;
    try {
      session = open();
    } catch (...) {
      return promise.set_exception(std::current_exception());
    }
    promise.set_value();
    work(*session);
  });
  try {
    opened.get();
  } catch (...) {
    thread_.join();
    throw;
  }
}

Runner::~Runner() {
  {
    const std::lock_guard lock(mutex_);
    stopping_ = true;
  }
  woken_.notify_one();
  thread_.join();
}

void Runner::post(std::function<void(Session&)> job) {
  const std::lock_guard lock(mutex_);
  jobs_.push_back(std::move(job));
  woken_.notify_one();
}

void Runner::call(const std::function<void(Session&)>& job) {
  const auto task = std::make_shared<std::packaged_task<void(Session&)>>(job);
  std::future<void> done = task->get_future();
  post([task](Session& session) { (*task)(session); });
  done.get();
}

std::shared_ptr<const Scene> Runner::exchange(const ViewRequest& request) {
  const std::lock_guard lock(mutex_);
  if (failure_) std::rethrow_exception(failure_);
  request_ = request;
  scene_requested_ = true;
  woken_.notify_one();
  return scene_;
}

void Runner::work(Session& session) {
  bool changed = true;
  std::unique_lock lock(mutex_);
  const auto scene_due = [&] { return scene_requested_ && !failure_ && (changed || scene_->request != request_); };
  const auto unlocked = [&](const auto& action) {
    lock.unlock();
    std::exception_ptr failure;
    try {
      action();
    } catch (...) {
      failure = std::current_exception();
    }
    lock.lock();
    if (!failure_) failure_ = failure;
  };

  while (!stopping_ || !jobs_.empty()) {
    const std::optional<Clock::time_point> due = failure_ ? std::nullopt : session.next_tick();
    if (!jobs_.empty()) {
      const auto job = std::move(jobs_.front());
      jobs_.pop_front();
      unlocked([&] { job(session); });
      changed = true;
      continue;
    }
    const bool ticks = due && *due <= Clock::now();
    if (ticks) unlocked([&] { session.step(); });
    changed = changed || ticks;
    if (scene_due()) {
      scene_requested_ = changed = false;
      std::shared_ptr<const Scene> scene;
      unlocked([&, request = request_] { scene = std::make_shared<const Scene>(session.capture(request)); });
      if (scene) scene_ = std::move(scene);
    } else if (!ticks) {
      due ? static_cast<void>(woken_.wait_until(lock, *due)) : woken_.wait(lock);
    }
  }
}

}  // namespace wf::view
