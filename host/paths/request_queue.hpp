// What the path service and the field service share: threads that answer requests, oldest first, and hand over the
// results by ticket, at once or in lockstep.
#pragma once

#include <fmt/core.h>

#include <algorithm>
#include <condition_variable>
#include <functional>
#include <map>
#include <optional>
#include <thread>
#include <utility>
#include <vector>

#include "host/fields/checks.hpp"
#include "kernels/cpu/fork.hpp"
#include "warfield/path_service.hpp"

namespace wf::detail {

inline SearchError search_error(Ticket ticket, const std::exception_ptr& failure) {
  const auto error = [ticket](const char* reason, Error::Cause cause) {
    return SearchError(ticket, fmt::format("the search for ticket {} failed: {}", ticket, reason), cause);
  };
  try {
    std::rethrow_exception(failure);
  } catch (const Error& cause) {
    return error(cause.what(), cause.cause());
  } catch (const std::bad_alloc&) {
    return error("out of memory", Error::Cause::memory);
  } catch (const std::exception& cause) {
    return error(cause.what(), Error::Cause::device);
  }
}

template <class Result>
class RequestQueue {
 public:
  /// A long job calls `wanted()` now and then, with no lock held, and gives up if that is false.
  using Job = std::function<std::optional<Result>(Ticket ticket, const std::function<bool()>& wanted)>;

  explicit RequestQueue(const ServiceOptions& options) : lockstep_ticks_(options.lockstep_ticks) {
    check_range("threads", options.threads, 1, 1024);
    check_range("lockstep_ticks", options.lockstep_ticks, 0, 1'000'000);
    while (std::ssize(threads_) < options.threads)
      threads_.emplace_back([this](const std::stop_token& stop) { work(stop); });
  }

  [[nodiscard]] bool in_lockstep() const { return lockstep_ticks_ > 0; }
  /// Whether this is a forked child's copy, whose threads are gone and whose lock may be held for ever.
  [[nodiscard]] bool inherited() const { return process_.inherited(); }

  Ticket request(Job job) {
    const std::lock_guard lock(mutex_);
    requests_.emplace(last_ticket_ + 1, Request{std::move(job), tick_ + lockstep_ticks_});
    request_added_.notify_one();
    return ++last_ticket_;
  }

  bool cancel(Ticket ticket) {
    const std::lock_guard lock(mutex_);
    request_finished_.notify_all();
    return requests_.erase(ticket) > 0;
  }

  /// The results that are due with this tick, or with `all` every result so far.
  std::vector<Result> deliver(bool all) {
    std::unique_lock lock(mutex_);
    const std::int64_t now = all ? INT64_MAX : ++tick_;
    const Ticket last = last_ticket_;
    const auto due = [&](const auto& entry) { return entry.first <= last && entry.second.due <= now; };
    // Requests are due in the order of their tickets. Those before `checked` have been answered.
    Ticket checked = 0;
    request_finished_.wait(lock, [&] {
      auto next = requests_.lower_bound(checked);
      for (; next != requests_.end() && due(*next) && next->second.answered(); ++next) checked = next->first;
      return (!all && lockstep_ticks_ == 0) || next == requests_.end() || !due(*next);
    });
    const auto end = std::find_if_not(requests_.begin(), requests_.upper_bound(last_begun_), due);
    const auto failed =
        std::find_if(requests_.begin(), end, [](const auto& entry) { return entry.second.failure != nullptr; });
    if (failed != end) {
      const SearchError error = search_error(failed->first, failed->second.failure);
      requests_.erase(failed);
      if (!all) --tick_;
      throw SearchError(error);
    }

    std::vector<Result> results;
    // Reserve first, so that running out of memory cannot lose a result.
    results.reserve(std::distance(requests_.begin(), end));
    for (auto next = requests_.begin(); next != end;) {
      std::optional<Result>& result = next->second.result;
      const bool answered = result.has_value();
      if (answered) results.push_back(std::move(*result));
      next = answered ? requests_.erase(next) : std::next(next);
    }
    return results;
  }

 private:
  struct Request {
    Job job;  ///< Until it begins.
    std::int64_t due = 0;
    std::optional<Result> result{};
    std::exception_ptr failure{};

    [[nodiscard]] bool answered() const { return result || failure; }
  };

  void work(const std::stop_token& stop) {
    std::unique_lock lock(mutex_);
    while (request_added_.wait(lock, stop, [this] { return requests_.upper_bound(last_begun_) != requests_.end(); }) &&
           !stop.stop_requested()) {
      auto& [key, request] = *requests_.upper_bound(last_begun_);
      const Ticket ticket = last_begun_ = key;
      Job job = std::exchange(request.job, nullptr);
      lock.unlock();
      answer(ticket, job, stop);
      lock.lock();
    }
  }

  void answer(Ticket ticket, Job& job, const std::stop_token& stop) {
    cpu::ForkBarrier barrier;
    std::exception_ptr failure;
    std::optional<Result> result;
    try {
      result = std::exchange(job, nullptr)(ticket, [&] {
        barrier.yield();
        const std::lock_guard lock(mutex_);
        return !stop.stop_requested() && requests_.contains(ticket);
      });
    } catch (...) {
      failure = std::current_exception();
    }
    const std::lock_guard lock(mutex_);
    if (const auto found = requests_.find(ticket); found != requests_.end()) {
      found->second.result = std::move(result);
      found->second.failure = std::move(failure);
    }
    request_finished_.notify_all();
  }

  const cpu::ProcessMark process_;
  const int lockstep_ticks_;
  std::mutex mutex_;
  std::condition_variable_any request_added_;
  std::condition_variable request_finished_;
  std::map<Ticket, Request> requests_;  ///< Kept until they are delivered or cancelled.
  Ticket last_ticket_ = 0;
  Ticket last_begun_ = 0;
  std::int64_t tick_ = 0;
  std::vector<std::jthread> threads_;  ///< Declared last, so that they are joined before the rest is destroyed.
};

/// Throws in a forked child. A service's state has its `queue` as its last member.
template <class State>
State& in_own_process(const std::shared_ptr<State>& state) {
  if (!state->queue.inherited()) return *state;
  throw Error("the service was made before this process was forked, so it has no threads here; make a new one");
}

/// A forked child leaves its copy alone, since joining the parent's threads would never return.
template <class State>
void destroy_in_own_process(const State* state) {
  if (!state->queue.inherited()) delete state;
}

}  // namespace wf::detail
