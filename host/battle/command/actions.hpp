#pragma once

#include "host/battle/command/unit_rows.hpp"

namespace wf::detail {

/// Throws for the first number that is no action. They are in device memory. Blocks until the device is done.
void check_actions(DeviceState& device, std::span<const UnitAction> actions);

/// Gives a checked action in device memory to each row. Unless the rows are `distinct`, a unit's last row counts.
void store_actions(BattleState& battle, const UnitRows& rows, const UnitAction* actions, bool distinct);

PackedActions pack_actions(const BattleState& battle);

/// An action for each living unit, by id.
struct UnpackedActions {
  std::vector<UnitId> ids;
  std::vector<UnitAction> actions;
};
/// Throws if the bytes are not what `pack_actions` writes for this battle's units.
UnpackedActions unpack_actions(const BattleState& battle, const PackedActions& packed);
void give_actions(BattleState& battle, std::span<const UnitId> ids, std::span<const UnitAction> actions);

}  // namespace wf::detail
