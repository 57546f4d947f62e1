// What lies behind a `FlowField`.
#pragma once

#include <fmt/core.h>

#include "host/fields/cost_state.hpp"
#include "host/fields/field_plan.hpp"
#include "warfield/error.hpp"

namespace wf::detail {

/// What one field is to be solved for.
struct FieldInput {
  std::span<const Goal> goals;
  kernels::Transfer transfer = kernels::Transfer::to_device;  ///< `on_device` for goals in device memory.
  FieldOptions options{};
};

/// Throws for a bad goal or option.
void check_field_input(const CostState& costs, const FieldInput& input);
/// Throws if that kind of field does not suit the mover.
void check_flow_options(const CostState& costs, const FlowOptions& options);

struct FlowState {
  struct Retreat {
    std::shared_ptr<const LayerState> threat;
    Influence bearable;
  };

  /// Checks the input, and works out `next_plan`. It changes nothing else.
  void prepare(CostState& new_costs, const FieldInput& input);
  /// Takes the prepared input. The field is stale until `note_integrated`.
  void accept(std::shared_ptr<CostState> new_costs, const FieldInput& input);
  /// The same for `next_plan`, whatever the options say of the goals.
  void accept_plan(std::shared_ptr<CostState> new_costs, const FieldOptions& options,
                   std::shared_ptr<const DeviceLinks> mover_links);
  /// Makes `goals` and `links` those of the plan, for a mover that has these links.
  void follow_plan(std::shared_ptr<const DeviceLinks> mover_links);
  /// The last step before a fresh solve.
  void seed_retreat();
  void note_integrated() {
    costs_version = costs->version();
    ++revision;
  }
  void orient();

  [[nodiscard]] bool stale() const { return !costs || costs->version() != costs_version; }
  [[nodiscard]] kernels::Field field() const;
  /// Throws if the directions have not been found.
  [[nodiscard]] const Plane<Direction>& oriented() const;

  std::shared_ptr<TerrainState> terrain;
  Plane<Distance> distances{terrain->backend(), terrain->costs.size(), 0xFF};
  Plane<Direction> directions{terrain->backend(), terrain->costs.size(), kNoDirection};
  bool any_angle = false;
  std::shared_ptr<CostState> costs{};  ///< What the distances were found on.
  std::uint64_t costs_version = 0;     ///< 0 while they are not exact for any costs.
  std::uint64_t revision = 0;          ///< Rises whenever it has new distances.
  bool oriented_yet = true;
  bool has_input = false;  ///< All below is whole.

  Buffer<Goal> goals{terrain->backend()};
  std::shared_ptr<const DeviceLinks> links{};
  Buffer<Cell> until{terrain->backend()};
  Distance margin = 0;
  bool leave_walls = false;
  std::optional<Retreat> retreat{};
  bool planned = false;  ///< The goals are those of `plan`, rather than the caller's own.
  FieldPlan plan{};
  FieldPlan next_plan{};
  std::vector<Cell> changed_squares{};
};

/// Throws unless the field at an index is on the terrain of the first, and is none of those before it.
template <class StateOf>
void check_in_batch(std::size_t index, const StateOf& state_of) {
  if (state_of(index).terrain != state_of(0).terrain) {
    throw Error(fmt::format("field {} is on another terrain than field 0", index));
  }
  for (std::size_t earlier = 0; earlier < index; ++earlier) {
    if (&state_of(earlier) == &state_of(index)) throw Error(fmt::format("field {} is field {} again", index, earlier));
  }
}

}  // namespace wf::detail
