#include "host/crowd/crowd_state.hpp"

#include <bit>

namespace wf::detail {

CrowdState::CrowdState(std::shared_ptr<CostState> ground, const CrowdOptions& crowd_options)
    : costs(std::move(ground)), options(crowd_options) {
  check_range("squeeze_after", options.squeeze_after, 0, 255);
}

const std::shared_ptr<FlowState>& CrowdState::checked_field(const FlowField& field, const std::string& what) const {
  const std::shared_ptr<FlowState>& state = Access::state(field);
  if (state->terrain != costs->terrain) throw Error(what + " is on another terrain than the crowd");
  if (!state->has_input || state->revision == 0) throw Error(what + " has not been solved");
  static_cast<void>(state->oriented());
  return state;
}

void CrowdState::note_changes() {
  bins_current_ = false;
  routes.note_new_orders();
}

void CrowdState::clear_bins() {
  constexpr std::size_t kBinsPerAgent = 4;
  const Size map = terrain().costs.size();
  const auto rows = static_cast<int>(
      std::bit_ceil(std::max<std::size_t>(kernels::Bins::kLeastRows, kBinsPerAgent * agents.size() / map.width)));
  kernels::Bins bins{.map = map, .row_mask = rows - 1, .largest_radius = agents.largest_radius()};
  int count = 0;
  for (int layer = 0; layer < kernels::kBinLayers; ++layer) {
    bins.first_bin.values[layer] = count;
    if (bins.largest_radius[layer] != 0) count += std::min(rows, kernels::divide_up(map.height, 2)) * map.width;
  }

  const auto sized = [](auto& buffer, std::size_t size) {
    buffer.resize(size);
    return buffer.data();
  };
  const std::size_t slots = agents.size() + kernels::Bins::kSpareSlots;
  bins.starts = sized(starts_, count + 2);
  bins.arrivals = sized(arrivals_, agents.all().size());
  bins.xs = sized(xs_, slots);
  bins.ys = sized(ys_, slots);
  bins.groups = sized(groups_, slots);
  bins.neighbours = sized(neighbours_, slots);
  bins.agents = sized(binned_agents_, slots);
  starts_.fill_bytes(0);
  bins_ = bins;
}

void CrowdState::fill_bins() {
  backend.exclusive_scan(starts_.data(), starts_.size() - 1);
  backend.for_each(agents.all().size(), kernels::FillBins{agents.all().data(), bins_});
}

const kernels::Bins& CrowdState::current_bins() {
  if (bins_current_) return bins_;
  clear_bins();
  backend.for_each(agents.all().size(), kernels::CountInBins{agents.all().data(), bins_});
  fill_bins();
  bins_current_ = true;
  return bins_;
}

void CrowdState::step() {
  bins_current_ = false;
  agents.clear_out();
  spiral_turns_.resize(agents.all().size());
  clear_bins();
  if (options.repair_fields) routes.repair_fields();
  const bool world_changed = routes.refresh() || costs->version() != costs_seen_;

  // A disc is its own size, so its walls are those from before they were widened for the mover's square.
  const CostStage& ground = costs->blended ? *costs->blended : *costs;
  const kernels::CrowdView crowd{
      agents.all().data(),   bins_,
      {ground.costs.view()}, routes.on_device(),
      spiral_turns_.data(),  reinterpret_cast<std::int32_t*>(starts_.data() + starts_.size() - 1),
      options.squeeze_after};
  backend.for_each(agents.all().size(), kernels::AimAgents{crowd, costs->costs.view(), world_changed});
  costs_seen_ = costs->version();
  fill_bins();
  backend.for_each(agents.size(), kernels::MoveAgents{crowd});
  backend.for_each(agents.size(), kernels::SpreadCoincident{crowd});
  ++steps;
}

}  // namespace wf::detail
