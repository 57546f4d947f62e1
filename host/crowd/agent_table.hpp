// A crowd's agents on the device, by rising id, and the checks of all that a caller says of them.
#pragma once

#include "host/fields/terrain_state.hpp"
#include "kernels/tasks/crowd.hpp"
#include "warfield/crowd.hpp"

namespace wf::detail {

using kernels::AgentState;

class AgentTable {
 public:
  enum class Repeats { allowed, refused };

  explicit AgentTable(TerrainState& terrain) : device_(*terrain.device), map_(terrain.costs.size()) {}

  /// With the removed agents that have not been cleared out yet.
  [[nodiscard]] std::span<AgentState> all() const { return agents_.span(); }
  [[nodiscard]] std::size_t size() const { return agents_.size() - removed_; }
  [[nodiscard]] std::uint64_t next_id() const { return next_id_; }
  /// Of all that it has ever held.
  [[nodiscard]] const kernels::PerLayer& largest_radius() const { return largest_radius_; }

  std::vector<AgentId> add(AnySpan<const Agent> agents);
  void update(AnySpan<const AgentId> ids, AnySpan<const Agent> agents);
  void remove(AnySpan<const AgentId> ids);
  /// Closes the gaps that removed agents have left, if they are over a quarter of all.
  void clear_out();
  /// Takes the place of an empty table. The agents have been checked.
  void restore(std::span<const AgentState> agents, std::uint64_t next_id);

  // These return device memory, which is valid until the next such call. They throw for a bad element.

  const std::uint32_t* indices_of(AnySpan<const AgentId> ids, Repeats repeats);
  std::span<const Vec2> checked_points(AnySpan<const Vec2> points) { return checked_vectors(points, true); }
  std::span<const Vec2> checked_velocities(AnySpan<const Vec2> velocities) {
    return checked_vectors(velocities, false);
  }

  /// Returns how many agents match, and the rule that lists them, which has no list yet.
  std::pair<std::size_t, kernels::ListMatches> select(kernels::AgentMatch match);
  [[nodiscard]] std::uint64_t hash();

 private:
  /// Runs the rule that `rule_for(report in device memory)` makes. Blocks until the device is done.
  template <class RuleFor>
  kernels::CrowdReport report_of(std::size_t count, const RuleFor& rule_for);
  const Agent* checked_agents(AnySpan<const Agent> agents);
  std::span<const Vec2> checked_vectors(AnySpan<const Vec2> vectors, bool points);

  DeviceState& device_;
  Size map_;
  kernels::Backend& backend_ = device_.backend();
  Buffer<AgentState> agents_{backend_};
  std::size_t removed_ = 0;
  std::uint64_t next_id_ = 1;
  kernels::PerLayer largest_radius_{};

  kernels::Upload<Agent> records_{backend_};
  Buffer<kernels::CrowdReport> report_{backend_, 1};
  Buffer<std::uint32_t> indices_{backend_};
  Buffer<std::uint32_t> places_{backend_};
  Buffer<std::uint32_t> stamps_{backend_};
  std::uint32_t stamp_ = 0;
};

}  // namespace wf::detail
