#include "warfield/path_service.hpp"

#include <fmt/core.h>

#include <condition_variable>
#include <map>
#include <thread>

#include "host/paths/search_job.hpp"
#include "warfield/error.hpp"

namespace wf {

class detail::ServiceState {
 public:
  ServiceState(const CostSnapshot& costs, const ServiceOptions& options)
      : map_(costs.size()), lockstep_ticks_(options.lockstep_ticks), shared_{Access::state(costs)} {
    check_range("threads", options.threads, 1, 1024);
    check_range("lockstep_ticks", options.lockstep_ticks, 0, 1'000'000);
    shared_.prepare(options.landmarks);
    newest_ = shared_;
    shared_.snapshot = nullptr;
    while (std::ssize(threads_) < options.threads)
      threads_.emplace_back([this](const std::stop_token& stop) { work(stop); });
  }

  void publish(const CostSnapshot& costs) {
    if (costs.size() != map_) {
      throw Error(fmt::format("the costs are {} x {} cells, but the service's map is {} x {}", costs.size().width,
                              costs.size().height, map_.width, map_.height));
    }
    FinderState next = shared_;
    next.use(Access::state(costs));
    const std::lock_guard lock(mutex_);
    newest_ = std::move(next);
  }

  Ticket request(Cell from, Cell to, const PathOptions& options) {
    check_query(map_, from, {&to, 1}, options);
    const std::lock_guard lock(mutex_);
    requests_[last_ticket_ + 1] = {
        {from, to, options}, tick_ + lockstep_ticks_, lockstep_ticks_ > 0 ? std::optional(newest_) : std::nullopt};
    request_added_.notify_one();
    return ++last_ticket_;
  }

  bool cancel(Ticket ticket) {
    const std::lock_guard lock(mutex_);
    request_finished_.notify_all();
    return requests_.erase(ticket) > 0;
  }

  std::vector<PathResult> deliver(bool all) {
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
      const SearchError error = error_for(failed->first, failed->second.failure);
      requests_.erase(failed);
      if (!all) --tick_;
      throw SearchError(error);
    }

    std::vector<PathResult> results;
    // Reserve first, so that running out of memory cannot lose a result.
    results.reserve(std::distance(requests_.begin(), end));
    for (auto next = requests_.begin(); next != end;) {
      const bool answered = next->second.answered();
      if (answered) results.push_back(std::move(*next->second.result));
      next = answered ? requests_.erase(next) : std::next(next);
    }
    return results;
  }

  /// Whether this is a forked child's copy, whose threads are gone and whose lock may be held for ever.
  [[nodiscard]] bool inherited() const { return process_.inherited(); }

 private:
  /// About a millisecond of work between checks of whether the search was cancelled.
  static constexpr std::size_t kVisitsPerCancelCheck = 1024;

  struct Query {
    Cell from;
    Cell to;
    PathOptions options;
  };

  struct Request {
    Query query;
    std::int64_t due = 0;
    /// In lockstep mode, the costs at the time of the request, until its search begins.
    std::optional<FinderState> costs;
    std::optional<PathResult> result{};
    std::exception_ptr failure{};

    [[nodiscard]] bool answered() const { return result || failure; }
  };

  static SearchError error_for(Ticket ticket, const std::exception_ptr& failure) {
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

  void work(const std::stop_token& stop) {
    std::unique_lock lock(mutex_);
    while (request_added_.wait(lock, stop, [this] { return requests_.upper_bound(last_begun_) != requests_.end(); }) &&
           !stop.stop_requested()) {
      auto& [key, request] = *requests_.upper_bound(last_begun_);
      const Ticket ticket = last_begun_ = key;
      const Query query = request.query;
      FinderState costs = std::exchange(request.costs, {}).value_or(newest_);
      lock.unlock();
      std::exception_ptr failure;
      std::optional<PathResult> result;
      try {
        cpu::ForkBarrier barrier;
        result = search(ticket, query, std::move(costs), stop, barrier);
      } catch (...) {
        failure = std::current_exception();
      }
      lock.lock();
      if (const auto found = requests_.find(ticket); found != requests_.end()) {
        found->second.result = std::move(result);
        found->second.failure = std::move(failure);
      }
      request_finished_.notify_all();
    }
  }

  std::optional<PathResult> search(Ticket ticket, const Query& query, FinderState costs, const std::stop_token& stop,
                                   cpu::ForkBarrier& barrier) {
    const std::uint64_t version = costs.snapshot->version;
    SearchJob job(std::move(costs), query.from, {&query.to, 1}, query.options);
    while (!job.advance(kVisitsPerCancelCheck)) {
      barrier.yield();
      const std::lock_guard lock(mutex_);
      if (stop.stop_requested() || !requests_.contains(ticket)) return std::nullopt;
    }
    return PathResult{ticket, version, std::move(job.path())};
  }

  const cpu::ProcessMark process_;
  const Size map_;
  const int lockstep_ticks_;
  FinderState shared_;  ///< The workspace pool and the landmarks, with no snapshot. It never changes.

  std::mutex mutex_;
  std::condition_variable_any request_added_;
  std::condition_variable request_finished_;
  FinderState newest_;
  std::map<Ticket, Request> requests_;  ///< Kept until they are delivered or cancelled.
  Ticket last_ticket_ = 0;
  Ticket last_begun_ = 0;
  std::int64_t tick_ = 0;
  std::vector<std::jthread> threads_;  ///< Declared last, so that they are joined before the rest is destroyed.
};

namespace {

detail::ServiceState& in_own_process(detail::ServiceState& state) {
  if (!state.inherited()) return state;
  throw Error("the path service was made before this process was forked, so it has no threads here; make a new one");
}

/// A forked child leaves its copy alone, since joining the parent's threads would never return.
void destroy_in_own_process(const detail::ServiceState* state) {
  if (!state->inherited()) delete state;
}

}  // namespace

PathService::PathService(const CostSnapshot& costs, const ServiceOptions& options)
    : state_(new detail::ServiceState(costs, options), destroy_in_own_process) {}

void PathService::publish(const CostSnapshot& costs) { in_own_process(*state_).publish(costs); }
Ticket PathService::request(Cell from, Cell to, const PathOptions& options) {
  return in_own_process(*state_).request(from, to, options);
}
bool PathService::cancel(Ticket ticket) { return in_own_process(*state_).cancel(ticket); }
std::vector<PathResult> PathService::tick() { return in_own_process(*state_).deliver(false); }
std::vector<PathResult> PathService::finish() { return in_own_process(*state_).deliver(true); }

}  // namespace wf
