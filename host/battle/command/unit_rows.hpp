// The units that the rows of a caller's arrays name. Every pointer here is to device memory.
#pragma once

#include "host/battle/state.hpp"
#include "kernels/tasks/command.hpp"

namespace wf::detail {

template <class T>
std::span<T> span_of(DeviceSpan<T> array) {
  return {array.data(), array.size()};
}

/// Runs the rule that `rule_for(summary)` makes for each row. Blocks until the device is done.
template <class RuleFor>
kernels::RowSummary summarize_rows(DeviceState& device, std::size_t rows, const RuleFor& rule_for) {
  kernels::RowSummary summary;
  device.scratch.readback(std::span(&summary, 1), [&](kernels::RowSummary* on_device) {
    device.backend().fill(on_device, 0, sizeof summary);
    device.backend().for_each(rows, rule_for(on_device));
  });
  return summary;
}

/// It is valid until the battle changes, or the device's next `UnitRows` is made.
class UnitRows {
 public:
  enum class UnknownIds { refused, skipped };

  /// Blocks until the device is done.
  UnitRows(const BattleState& battle, std::span<const UnitId> ids, UnknownIds unknown = UnknownIds::refused);

  [[nodiscard]] const BattleState& battle() const { return battle_; }
  [[nodiscard]] std::size_t size() const { return ids_.size(); }
  /// `kNoSlot` for a unit that is not alive.
  [[nodiscard]] const std::uint32_t* slots() const { return battle_.device().scratch.slots.data(); }
  /// A bit for each faction that has a living unit among them.
  [[nodiscard]] std::uint32_t factions() const { return factions_; }

  void write_masks(std::uint8_t* out) const;
  void write_details(UnitDetails* out) const;

 private:
  const BattleState& battle_;
  std::span<const UnitId> ids_;
  std::uint32_t factions_;
};

/// Takes ids in host memory. One that no unit has had gives a unit that has fallen.
std::vector<UnitDetails> details_of(const BattleState& battle, std::span<const UnitId> ids);

}  // namespace wf::detail
