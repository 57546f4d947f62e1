#pragma once

#include "warfield/error.hpp"
#include "warfield/paths.hpp"

namespace wf {

namespace detail {
class ServiceState;
}

struct ServiceOptions {
  int threads = 1;  ///< The service's own worker threads; 1 to 1024.
  /// 0 delivers each result as soon as it is found. Otherwise a result is delivered exactly this many `tick` calls
  /// after its request, and that call blocks if necessary, so every machine gets the same results at the same ticks. At
  /// most 1000000.
  int lockstep_ticks = 0;
  int landmarks = 0;  ///< As in `PathFinder::prepare`, on the first costs.
};

/// Counts up from 1 with each request.
using Ticket = std::uint64_t;

struct PathResult {
  Ticket ticket = 0;
  std::uint64_t version = 0;  ///< The version of the snapshot that it was found on.
  Path path;

  friend bool operator==(const PathResult&, const PathResult&) = default;
};

/// A request whose search failed, for lack of memory. It is dropped, and may be requested again.
class WARFIELD_API SearchError : public Error {
 public:
  SearchError(Ticket ticket, const std::string& message, Cause cause) : Error(message, cause), ticket_(ticket) {}

  [[nodiscard]] Ticket ticket() const noexcept { return ticket_; }

 private:
  Ticket ticket_;
};

/// Searches on threads of its own, oldest request first, while the world goes on changing. Every call may be made from
/// any thread. A forked child has none of those threads: there it may be destroyed, and any other call throws.
class WARFIELD_API PathService {
 public:
  explicit PathService(const CostSnapshot& costs, const ServiceOptions& options = {});
  PathService(const PathService&) = delete;
  PathService& operator=(const PathService&) = delete;
  PathService(PathService&&) noexcept = default;
  PathService& operator=(PathService&&) noexcept = default;
  /// Discards unfinished requests.
  ~PathService() = default;

  /// Publishes newer costs of the same map. It neither waits for a search nor disturbs one. A search takes the newest
  /// costs when it begins, or in lockstep when it is requested.
  void publish(const CostSnapshot& costs);

  /// Throws at once for a cell off the map or a bad option.
  Ticket request(Cell from, Cell to, const PathOptions& options = {});
  /// Stops its search. Returns false if it has been delivered or cancelled already.
  bool cancel(Ticket ticket);

  /// Call it once a frame. Returns the results that are due, by ticket. If one of them failed, it throws a
  /// `SearchError` for that one, counts as no tick, and keeps the others: call it again.
  [[nodiscard]] std::vector<PathResult> tick();
  /// Waits for all requests so far, and returns their results by ticket. It reports a failure as `tick` does.
  [[nodiscard]] std::vector<PathResult> finish();

 private:
  std::shared_ptr<detail::ServiceState> state_;
};

}  // namespace wf
