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
    requests_[last_ticket_ + 1] = {from, to, options, tick_ + lockstep_ticks_,
                                   lockstep_ticks_ > 0 ? std::optional(newest_) : std::nullopt};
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
      for (; next != requests_.end() && due(*next) && next->second.result; ++next) checked = next->first;
      return failure_ || (!all && lockstep_ticks_ == 0) || next == requests_.end() || !due(*next);
    });
    if (failure_) std::rethrow_exception(std::exchange(failure_, nullptr));

    std::vector<PathResult> results;
    // Reserve first, so that running out of memory cannot lose a result.
    results.reserve(std::count_if(requests_.begin(), requests_.upper_bound(last_begun_), due));
    for (auto next = requests_.begin(); next != requests_.end() && next->first <= last_begun_ && due(*next);) {
      const bool answered = next->second.result.has_value();
      if (answered) results.push_back(std::move(*next->second.result));
      next = answered ? requests_.erase(next) : std::next(next);
    }
    return results;
  }

 private:
  /// About a millisecond of work between checks of whether the search was cancelled.
  static constexpr std::size_t kVisitsPerCancelCheck = 1024;

  struct Request {
    Cell from;
    Cell to;
    PathOptions options;
    std::int64_t due = 0;
    /// In lockstep mode, the costs at the time of the request, until its search begins.
    std::optional<FinderState> costs;
    std::optional<PathResult> result{};
  };

  void work(const std::stop_token& stop) {
    std::unique_lock lock(mutex_);
    while (request_added_.wait(lock, stop, [this] { return requests_.upper_bound(last_begun_) != requests_.end(); }) &&
           !stop.stop_requested()) {
      auto& [key, request] = *requests_.upper_bound(last_begun_);
      const Ticket ticket = last_begun_ = key;
      Request taken{request.from, request.to, request.options, 0, std::exchange(request.costs, {}).value_or(newest_)};
      lock.unlock();
      std::exception_ptr failure;
      std::optional<PathResult> result;
      try {
        result = search(ticket, std::move(taken), stop);
      } catch (...) {
        failure = std::current_exception();
      }
      lock.lock();
      if (failure) {
        failure_ = failure;
        requests_.erase(ticket);
      }
      if (const auto found = requests_.find(ticket); found != requests_.end()) found->second.result = std::move(result);
      request_finished_.notify_all();
    }
  }

  std::optional<PathResult> search(Ticket ticket, Request request, const std::stop_token& stop) {
    const std::uint64_t version = request.costs->snapshot->version;
    SearchJob job(std::move(*request.costs), request.from, {&request.to, 1}, request.options);
    while (!job.advance(kVisitsPerCancelCheck)) {
      const std::lock_guard lock(mutex_);
      if (stop.stop_requested() || !requests_.contains(ticket)) return std::nullopt;
    }
    return PathResult{ticket, version, std::move(job.path())};
  }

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
  std::exception_ptr failure_;         ///< From a search that ran out of memory. The next delivery throws it.
  std::vector<std::jthread> threads_;  ///< Declared last, so that they are joined before the rest is destroyed.
};

PathService::PathService(const CostSnapshot& costs, const ServiceOptions& options)
    : state_(std::make_shared<detail::ServiceState>(costs, options)) {}

void PathService::publish(const CostSnapshot& costs) { state_->publish(costs); }
Ticket PathService::request(Cell from, Cell to, const PathOptions& options) {
  return state_->request(from, to, options);
}
bool PathService::cancel(Ticket ticket) { return state_->cancel(ticket); }
std::vector<PathResult> PathService::tick() { return state_->deliver(false); }
std::vector<PathResult> PathService::finish() { return state_->deliver(true); }

}  // namespace wf
