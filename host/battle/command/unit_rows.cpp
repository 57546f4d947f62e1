#include "host/battle/command/unit_rows.hpp"

namespace wf {
namespace detail {

UnitRows::UnitRows(const BattleState& battle, std::span<const UnitId> ids, UnknownIds unknown)
    : battle_(battle), ids_(ids) {
  check_count(ids.size(), "ids");
  DeviceState& device = battle.device();
  const UnitTable& units = battle.units;
  device.scratch.slots.resize(ids.size());
  const kernels::RowSummary summary = summarize_rows(device, ids.size(), [&](kernels::RowSummary* out) {
    return kernels::LocateUnits{
        units.states(), units.id_index(), units.data().next_id, ids.data(), device.scratch.slots.data(), out};
  });
  if (summary.fault != 0 && unknown == UnknownIds::refused) {
    units.check_known(fetch(device.backend(), ids.data() + summary.faulty_row()));
  }
  factions_ = summary.factions;
}

void UnitRows::write_masks(std::uint8_t* out) const {
  battle_.device().backend().for_each(size(), kernels::WriteActionMasks{battle_.view(), slots(), out});
}

void UnitRows::write_details(UnitDetails* out) const {
  battle_.device().backend().for_each(size(), kernels::DescribeUnits{battle_.view(), ids_.data(), slots(), out});
}

std::vector<UnitDetails> details_of(const BattleState& battle, std::span<const UnitId> ids) {
  DeviceScratch& scratch = battle.device().scratch;
  const UnitRows rows(battle, scratch.ids(ids), UnitRows::UnknownIds::skipped);
  std::vector<UnitDetails> details(ids.size());
  scratch.readback(std::span(details), [&](UnitDetails* out) { rows.write_details(out); });
  return details;
}

}  // namespace detail

void Battle::action_masks(DeviceSpan<const UnitId> ids, DeviceSpan<std::uint8_t> out) const {
  const detail::Turn turn = state_->device().take_turn();
  detail::check_room_for("out", out.size(), ids.size() * kUnitActions);
  detail::UnitRows(state(), detail::span_of(ids)).write_masks(out.data());
}

void Battle::action_masks(std::span<const UnitId> ids, std::span<std::uint8_t> out) const {
  const detail::Turn turn = state_->device().take_turn();
  detail::check_room_for("out", out.size(), ids.size() * kUnitActions);
  detail::DeviceScratch& scratch = state().device().scratch;
  const detail::UnitRows rows(state(), scratch.ids(ids));
  scratch.readback(out, [&](std::uint8_t* masks) { rows.write_masks(masks); });
}

void Battle::details(DeviceSpan<const UnitId> ids, DeviceSpan<UnitDetails> out) const {
  const detail::Turn turn = state_->device().take_turn();
  detail::check_room_for("out", out.size(), ids.size());
  const detail::UnitRows rows(state(), detail::span_of(ids));
  rows.write_details(out.data());
}

void Battle::details(std::span<const UnitId> ids, std::span<UnitDetails> out) const {
  const detail::Turn turn = state_->device().take_turn();
  detail::check_room_for("out", out.size(), ids.size());
  detail::DeviceScratch& scratch = state().device().scratch;
  const detail::UnitRows rows(state(), scratch.ids(ids));
  scratch.readback(out, [&](UnitDetails* details) { rows.write_details(details); });
}

}  // namespace wf
