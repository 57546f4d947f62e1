// The fields and paths that a crowd's agents follow. Each keeps its slot until no agent follows it.
#pragma once

#include "host/crowd/agent_table.hpp"
#include "host/fields/flow_state.hpp"

namespace wf::detail {

/// Fields with the same goals make one group. A retreat has none, having no goal to settle round.
std::uint32_t group_of_field(const FlowState& field);

class RouteTable {
 public:
  /// A field, a path, or neither in a free slot.
  struct Entry {
    std::shared_ptr<FlowState> field{};
    std::vector<kernels::Waypoint> waypoints{};
    std::optional<Buffer<kernels::Waypoint>> on_device{};
    std::uint64_t turn = 0;  ///< Later entries have later turns.
    /// The field's revision and its costs' version, when its route was last written.
    std::pair<std::uint64_t, std::uint64_t> seen{};
    std::uint32_t group = kernels::kNoGroup;
  };

  /// Paths are for a mover of `unit_size`.
  RouteTable(kernels::Backend& backend, const AgentTable& agents, int unit_size)
      : agents_(agents), unit_size_(unit_size), routes_(backend) {}

  [[nodiscard]] const kernels::Route* on_device() const { return routes_.data(); }
  [[nodiscard]] const Entry& operator[](std::uint32_t slot) const { return entries_[slot]; }
  [[nodiscard]] std::size_t slots() const { return entries_.size(); }

  // These two return a slot. A field that is here already keeps its own.

  std::uint32_t add(const std::shared_ptr<FlowState>& field);
  std::uint32_t add(std::vector<kernels::Waypoint> waypoints);

  /// Some routes may no longer be followed. Until this call, no new one is swept away.
  void note_new_orders() { swept_ = false; }
  /// The slots that agents follow: the fields and then the paths, each in the order in which they came.
  std::vector<std::uint32_t> in_use();

  void repair_fields();
  /// Brings the routes up to date with their fields. Returns whether any has changed since the last call.
  bool refresh();

 private:
  std::uint32_t take_slot(Entry entry);
  void write(std::uint32_t slot, const kernels::Route& route);
  void refresh(std::uint32_t slot);
  /// Frees the slots that no agent follows.
  void sweep();

  const AgentTable& agents_;
  int unit_size_;
  std::vector<Entry> entries_;
  std::vector<std::uint32_t> field_slots_;
  std::vector<std::uint32_t> free_slots_;
  Buffer<kernels::Route> routes_;
  std::uint64_t turns_ = 0;
  std::size_t slots_at_next_sweep_ = 0;
  bool swept_ = true;
  bool changed_ = false;
};

}  // namespace wf::detail
