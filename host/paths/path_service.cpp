#include "warfield/path_service.hpp"

#include "host/paths/request_queue.hpp"
#include "host/paths/search_job.hpp"

namespace wf {

class detail::ServiceState {
  /// About a millisecond of work between checks of whether the search was cancelled.
  static constexpr std::size_t kVisitsPerCancelCheck = 1024;

  std::mutex publishing_;
  std::mutex mutex_;  ///< Guards `newest_`, and is never held for long.
  FinderState newest_;

 public:
  RequestQueue<PathResult> queue;

  ServiceState(const CostSnapshot& costs, const ServiceOptions& options)
      : newest_{Access::state(costs)}, queue(options) {
    newest_.landmarks.prepare(*newest_.snapshot, options.landmarks);
  }

  FinderState newest() {
    const std::lock_guard lock(mutex_);
    return newest_;
  }

  void publish(const CostSnapshot& costs) {
    const std::lock_guard one_at_a_time(publishing_);
    FinderState next = newest();
    if (const Size map = next.snapshot->costs.size(); costs.size() != map) {
      throw Error(fmt::format("the costs are {} x {} cells, but the service's map is {} x {}", costs.size().width,
                              costs.size().height, map.width, map.height));
    }
    next.use(Access::state(costs));
    const std::lock_guard lock(mutex_);
    newest_ = std::move(next);
  }

  Ticket request(Cell from, Cell to, const PathOptions& options) {
    FinderState now = newest();
    check_query(*now.snapshot, from, {&to, 1}, options);
    return queue.request(
        [this, from, to, options, fixed = queue.in_lockstep() ? std::move(now) : FinderState{nullptr, nullptr}](
            Ticket ticket, const std::function<bool()>& wanted) -> std::optional<PathResult> {
          FinderState costs = fixed.snapshot ? fixed : newest();
          const std::uint64_t version = costs.snapshot->version;
          SearchJob job(std::move(costs), from, {&to, 1}, options);
          while (!job.advance(kVisitsPerCancelCheck)) {
            if (!wanted()) return std::nullopt;
          }
          return PathResult{ticket, version, std::move(job.path())};
        });
  }
};

using detail::in_own_process;

PathService::PathService(const CostSnapshot& costs, const ServiceOptions& options)
    : state_(new detail::ServiceState(costs, options), detail::destroy_in_own_process<detail::ServiceState>) {}

void PathService::publish(const CostSnapshot& costs) { in_own_process(state_).publish(costs); }
Ticket PathService::request(Cell from, Cell to, const PathOptions& options) {
  return in_own_process(state_).request(from, to, options);
}
bool PathService::cancel(Ticket ticket) { return in_own_process(state_).queue.cancel(ticket); }
std::vector<PathResult> PathService::tick() { return in_own_process(state_).queue.deliver(false); }
std::vector<PathResult> PathService::finish() { return in_own_process(state_).queue.deliver(true); }

}  // namespace wf
