// What the handles of the path service and the field service share: an inbox, from which C takes one result at a time.
#pragma once

#include <atomic>
#include <deque>
#include <mutex>

#include "host/c/boundary.hpp"

namespace wf::c {

inline ServiceOptions service_options_of(const wf_service_options* options) {
  const wf_service_options asked = checked_options(options, "wf_service_options");
  return {asked.threads == 0 ? 1 : asked.threads, asked.lockstep_ticks, asked.landmarks};
}

template <class Result>
class Inbox {
 public:
  /// Adds the results that `due()` returns, and returns how many wait.
  template <class Due>
  std::size_t receive(const Due& due) {
    std::vector<Result> arrived;
    try {
      arrived = due();
    } catch (const SearchError& error) {
      failed_ticket_ = error.ticket();
      throw;
    }
    const std::lock_guard lock(mutex_);
    std::ranges::move(arrived, std::back_inserter(results_));
    return results_.size();
  }

  [[nodiscard]] Ticket failed_ticket() const { return failed_ticket_; }

  /// Calls `read(the oldest result)`.
  template <class Read>
  void peek(const Read& read) const {
    const std::lock_guard lock(mutex_);
    check_not_empty();
    read(results_.front());
  }

  /// The same, and removes that result unless `read` throws.
  template <class Read>
  void take(const Read& read) {
    const std::lock_guard lock(mutex_);
    check_not_empty();
    read(results_.front());
    results_.pop_front();
  }

 private:
  void check_not_empty() const {
    if (results_.empty()) throw Error("no result waits in the service's inbox");
  }

  mutable std::mutex mutex_;
  std::deque<Result> results_;
  std::atomic<Ticket> failed_ticket_{0};
};

/// Moves the `results` of a handle's service, which are its `tick` or its `finish`, to the handle's inbox.
template <class Handle, class Results>
wf_status deliver(Handle* service, Results results, std::size_t* waiting) {
  return guard([&] {
    std::size_t& count = WF_GIVEN(waiting);
    count = WF_GIVEN(service).inbox.receive([&] { return (service->it.*results)(); });
  });
}

}  // namespace wf::c
