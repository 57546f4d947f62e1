#pragma once

#include "warfield/flow.hpp"
#include "warfield/path_service.hpp"

namespace wf {

namespace detail {
class FieldServiceState;
}

struct FieldResult {
  Ticket ticket = 0;
  /// It is on the cost map's terrain and device. If the costs have changed since the request, it is stale, and `repair`
  /// catches up.
  FlowField field;
};

/// Solves flow fields on host threads of its own, oldest request first, while the world goes on changing. Tickets,
/// lockstep, failures and forks are as for a `PathService`, and `ServiceOptions::landmarks` must be 0.
class WARFIELD_API FieldService {
 public:
  explicit FieldService(const CostMap& costs, const ServiceOptions& options = {}, const FlowOptions& flow = {});
  FieldService(const FieldService&) = delete;
  FieldService& operator=(const FieldService&) = delete;
  FieldService(FieldService&&) noexcept = default;
  FieldService& operator=(FieldService&&) noexcept = default;
  /// Discards unfinished requests, and waits for a solve that has begun.
  ~FieldService() = default;

  /// Takes a snapshot of the costs as they are now, and solves on that. Throws at once for a bad goal or option.
  Ticket request(Cell goal, const FieldOptions& options = {});
  Ticket request(std::span<const Goal> goals, const FieldOptions& options = {});
  /// Returns false if it has been delivered or cancelled already.
  bool cancel(Ticket ticket);

  /// Call it once a frame. Returns the fields that are due, by ticket.
  [[nodiscard]] std::vector<FieldResult> tick();
  /// Waits for all requests so far, and returns their fields by ticket.
  [[nodiscard]] std::vector<FieldResult> finish();

 private:
  std::shared_ptr<detail::FieldServiceState> state_;
};

}  // namespace wf
