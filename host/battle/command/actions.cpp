// Direct actions, and how a replay holds those of a tick: a byte for each living unit that has one, by rising id. Bytes
// from 128 up count the units between them that have none, in 7 bits each and with the highest first.
#include "host/battle/command/actions.hpp"

#include <fmt/core.h>

#include "warfield/error.hpp"

namespace wf {
namespace detail {
namespace {

constexpr int kGapBits = 7;
constexpr unsigned kGapMark = 1U << kGapBits;

void append_gap(std::string& bytes, std::size_t gap) {
  for (int digit = kernels::divide_up(static_cast<int>(std::bit_width(gap)), kGapBits) - 1; digit >= 0; --digit) {
    bytes += static_cast<char>(kGapMark | (gap >> kGapBits * digit & (kGapMark - 1)));
  }
}

void check_and_store(BattleState& battle, std::span<const UnitId> ids, std::span<const UnitAction> actions) {
  check_one_each(actions.size(), "actions", ids.size());
  const UnitRows rows(battle, ids);
  check_actions(battle.device(), actions);
  store_actions(battle, rows, actions.data(), false);
}

}  // namespace

void check_actions(DeviceState& device, std::span<const UnitAction> actions) {
  const kernels::RowSummary summary = summarize_rows(device, actions.size(), [&](kernels::RowSummary* out) {
    return kernels::CheckActions{actions.data(), out};
  });
  if (summary.fault == 0) return;
  throw Error(fmt::format("actions[{}] is {}, but must be 0 to {}, or {} for none", summary.faulty_row(),
                          fetch(device.backend(), actions.data() + summary.faulty_row()), kUnitActions - 1, kNoAction));
}

void store_actions(BattleState& battle, const UnitRows& rows, const UnitAction* actions, bool distinct) {
  if (battle.victory.data().ending != Ending::none) return;
  kernels::Backend& backend = battle.device().backend();
  std::int32_t* last_rows = nullptr;
  if (!distinct) {
    Buffer<std::uint32_t>& words = battle.device().scratch.words;
    words.resize(battle.units.slots());
    words.fill_bytes(0);
    last_rows = reinterpret_cast<std::int32_t*>(words.data());
    backend.for_each(rows.size(), kernels::ClaimUnits{rows.slots(), last_rows});
  }
  backend.for_each(rows.size(), kernels::StoreActions{battle.units.states(), rows.slots(), last_rows, actions});
  battle.has_new_actions = true;
}

void give_actions(BattleState& battle, std::span<const UnitId> ids, std::span<const UnitAction> actions) {
  DeviceScratch& scratch = battle.device().scratch;
  check_and_store(battle, scratch.ids(ids), scratch.actions(actions));
}

PackedActions pack_actions(const BattleState& battle) {
  PackedActions packed;
  std::size_t gap = 0;
  for (const UnitState& unit : battle.units.read_living()) {
    if (unit.action == kNoAction) {
      ++gap;
      continue;
    }
    append_gap(packed.bytes, std::exchange(gap, 0));
    packed.bytes += static_cast<char>(unit.action);
  }
  return packed;
}

UnpackedActions unpack_actions(const BattleState& battle, const PackedActions& packed) {
  UnpackedActions all;
  for (const UnitState& unit : battle.units.read_living()) all.ids.push_back(unit.id);
  all.actions.resize(all.ids.size(), kNoAction);
  std::size_t place = 0;
  std::size_t gap = 0;
  for (const char character : packed.bytes) {
    const auto byte = static_cast<std::uint8_t>(character);
    if (byte >= kGapMark) gap = gap << kGapBits | (byte - kGapMark);
    if (place + gap >= all.ids.size() || (byte < kGapMark && byte >= kUnitActions)) {
      throw Error("the actions do not fit the battle's units");
    }
    if (byte >= kGapMark) continue;
    place += std::exchange(gap, 0);
    all.actions[place++] = byte;
  }
  return all;
}

}  // namespace detail

void Battle::act(std::span<const UnitId> ids, std::span<const UnitAction> actions) {
  const detail::Turn turn = state_->device().take_turn();
  detail::give_actions(mutable_state(), ids, actions);
}

void Battle::act(DeviceSpan<const UnitId> ids, DeviceSpan<const UnitAction> actions) {
  const detail::Turn turn = state_->device().take_turn();
  detail::check_and_store(mutable_state(), detail::span_of(ids), detail::span_of(actions));
}

}  // namespace wf
