// The bulk calls of a battle, with results by value.
#pragma once

#include "drill.hpp"
#include "warfield/columns.hpp"

namespace wf::test {

/// Of the living units.
inline std::vector<UnitId> all_ids(const Battle& battle) {
  std::vector<UnitId> ids;
  for (const Unit& unit : battle.units()) ids.push_back(unit.id);
  return ids;
}

inline std::vector<UnitDetails> details_for(const Battle& battle, const std::vector<UnitId>& ids) {
  std::vector<UnitDetails> details(ids.size());
  battle.details(ids, details);
  return details;
}

inline std::vector<std::uint8_t> masks_for(const Battle& battle, const std::vector<UnitId>& ids) {
  std::vector<std::uint8_t> masks(ids.size() * kUnitActions, 99);
  battle.action_masks(ids, masks);
  return masks;
}

inline std::vector<std::uint8_t> windows_for(const Battle& battle, const std::vector<UnitId>& ids,
                                             const WindowOptions& window = {}) {
  std::vector<std::uint8_t> windows(ids.size() * window.bytes(), 99);
  battle.observe(ids, window, windows);
  return windows;
}

/// One in 20 is `kNoAction`.
inline std::vector<UnitAction> random_actions(Dice& dice, std::size_t count) {
  std::vector<UnitAction> actions(count);
  for (UnitAction& action : actions) {
    const int drawn = dice.between(0, kUnitActions);
    action = drawn < kUnitActions ? static_cast<UnitAction>(drawn) : kNoAction;
  }
  return actions;
}

template <class T>
DeviceArray<T> on_device(const Device& device, const std::vector<T>& values) {
  DeviceArray<T> array(device);
  array.assign(values);
  return array;
}

}  // namespace wf::test
