// A request is solved on a snapshot by the CPU back end, which gives the same bits as any. On delivery its planes
// become those of a field on the cost map's own device.
#include "warfield/field_service.hpp"

#include "host/fields/flow_state.hpp"
#include "host/paths/request_queue.hpp"
#include "kernels/cpu/backend.hpp"

namespace wf {
namespace detail {

struct FieldOrder {
  std::shared_ptr<const SnapshotState> snapshot;
  FieldPlan plan;
  std::vector<Cell> until;
  Distance margin;
  bool leave_walls;
  bool any_angle;
};

struct SolvedField {
  Ticket ticket;
  FieldOrder order;
  Plane<Distance> distances;
  Plane<Direction> directions;
};

class FieldServiceState {
  const std::shared_ptr<CostState> costs_;
  const FlowOptions flow_;
  std::mutex delivering_;
  // Fields on their way to the caller. If the device's memory runs out, they wait here for the next call.
  std::vector<SolvedField> solved_;
  std::vector<FieldResult> adopted_;

 public:
  RequestQueue<SolvedField> queue;

  FieldServiceState(const CostMap& costs, const ServiceOptions& options, const FlowOptions& flow)
      : costs_(Access::state(costs)), flow_(flow), queue(options) {
    check_flow_options(*costs_, flow);
    if (options.landmarks != 0) throw Error(fmt::format("landmarks is {}, but fields use none", options.landmarks));
  }

  Ticket request(std::span<const Goal> goals, const FieldOptions& options) {
    const Turn turn = costs_->terrain->take_turn();
    check_field_input(*costs_, {goals, kernels::Transfer::to_device, options});
    FieldOrder order{
        costs_->snapshot(), {}, {options.until.begin(), options.until.end()}, options.margin, options.leave_walls,
        flow_.any_angle};
    order.plan.set_goals(goals, options, costs_->mover.unit_size, costs_->costs.size());
    return queue.request([taken = std::move(order)](Ticket ticket, const auto& /*wanted*/) mutable {
      return solve(ticket, std::move(taken));
    });
  }

  std::vector<FieldResult> deliver(bool all) {
    std::unique_lock lock(delivering_);
    // A tick that is made again after such a failure does not count twice.
    if (all || solved_.empty()) {
      lock.unlock();
      std::vector<SolvedField> due = queue.deliver(all);
      lock.lock();
      if (solved_.empty()) std::swap(solved_, due);
      std::ranges::move(due, std::back_inserter(solved_));
    }
    const Turn turn = costs_->terrain->take_turn();
    adopted_.reserve(solved_.size());
    while (adopted_.size() < solved_.size()) adopted_.push_back(adopt(solved_[adopted_.size()]));
    solved_.clear();
    return std::exchange(adopted_, {});
  }

 private:
  static SolvedField solve(Ticket ticket, FieldOrder order) {
    const SnapshotState& snapshot = *order.snapshot;
    kernels::Backend& host = snapshot.device->host();
    const Size map = snapshot.costs.size();
    SolvedField solved{ticket, std::move(order), {host, map, 0xFF}, {host, map, kNoDirection}};
    FieldPlan& plan = solved.order.plan;
    if (plan.wants_regions()) plan.set_regions(snapshot.regions(), snapshot.setting.links);
    kernels::Field field = snapshot.field(plan.goals(), solved.distances.view());
    field.directions = solved.directions.view();
    field.until = solved.order.until;
    field.margin = solved.order.margin;
    field.any_angle = solved.order.any_angle;
    if (plan.wants_regions()) field.links = links_of(plan.links());

    const cpu::Workers this_thread(1);
    const std::unique_ptr<kernels::Backend> solver = cpu::make_backend(snapshot.device->simd, this_thread);
    solver->integrate({&field, 1});
    solver->orient({&field, 1});
    return solved;
  }

  FieldResult adopt(SolvedField& solved) {
    const FieldOrder& order = solved.order;
    // The CPU takes the solved planes as they are, so it needs none of the map's size.
    kernels::Backend& backend = costs_->terrain->backend();
    const Size size = &backend == &solved.distances.backend() ? Size{1, 1} : solved.distances.size();
    auto field = Access::make<FlowField>(
        std::make_shared<FlowState>(FlowState{costs_->terrain, {backend, size, 0xFF}, {backend, size, kNoDirection}}));
    FlowState& state = *Access::state(field);
    state.any_angle = order.any_angle;
    state.next_plan = order.plan;
    state.accept_plan(costs_, {.leave_walls = order.leave_walls, .until = order.until, .margin = order.margin},
                      to_device(backend, order.snapshot->setting.links));
    state.distances.take(solved.distances);
    state.directions.take(solved.directions);
    state.costs_version = order.snapshot->version;
    state.oriented_yet = true;
    ++state.revision;
    return {solved.ticket, std::move(field)};
  }
};

}  // namespace detail

using detail::in_own_process;

FieldService::FieldService(const CostMap& costs, const ServiceOptions& options, const FlowOptions& flow)
    : state_(new detail::FieldServiceState(costs, options, flow),
             detail::destroy_in_own_process<detail::FieldServiceState>) {}

Ticket FieldService::request(Cell goal, const FieldOptions& options) {
  const Goal only{goal};
  return request(std::span(&only, 1), options);
}
Ticket FieldService::request(std::span<const Goal> goals, const FieldOptions& options) {
  return in_own_process(state_).request(goals, options);
}
bool FieldService::cancel(Ticket ticket) { return in_own_process(state_).queue.cancel(ticket); }
std::vector<FieldResult> FieldService::tick() { return in_own_process(state_).deliver(false); }
std::vector<FieldResult> FieldService::finish() { return in_own_process(state_).deliver(true); }

}  // namespace wf
