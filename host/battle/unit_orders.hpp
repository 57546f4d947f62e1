#pragma once

#include <map>
#include <vector>

#include "host/battle/battle_fields.hpp"

namespace wf::detail {

/// A `Move`, `Follow` or `Attack` that one unit is carrying out.
struct UnitOrder {
  /// Saves and hashes hold these numbers.
  enum class Type : std::uint8_t { move = 0, follow = 1, attack = 2 };

  Type type = Type::move;
  Cell to{};                     ///< The goal, or where the first of `others` last stood.
  std::vector<UnitId> others{};  ///< The leader, or the attack list.
  std::vector<Cell> path{};      ///< In reverse, so that it ends on the unit's cell.
  int blocked = 0;               ///< How often it has tried its next step in vain.
};

/// The orders of single units. The host finds their paths by A*, and hands the device each unit's next step.
class UnitOrders {
 public:
  using Data = std::map<UnitId, UnitOrder>;

  /// The referenced objects must outlive it.
  UnitOrders(const Battlefield& battlefield, const BattleFields& fields, Data orders)
      : battlefield_(battlefield), fields_(fields), orders_(std::move(orders)) {}

  [[nodiscard]] const Data& data() const { return orders_; }
  /// As of the last `advance`, by rising id, in device memory.
  [[nodiscard]] std::span<const kernels::OrderStep> steps() const { return steps_.span(); }

  struct Preview {
    std::vector<Cell> path;  ///< From the unit's cell on.
    kernels::OrderStep step;
  };
  /// What the next `advance` would make of the order of a unit that has one, if the unit were ready.
  [[nodiscard]] Preview preview(const UnitState& unit, const UnitTable& units) const;

  void set(UnitId unit, UnitOrder order) { orders_[unit] = std::move(order); }
  void cancel(UnitId unit) { orders_.erase(unit); }
  /// Adds to a unit's attack list. Returns false if it has none.
  bool add_target(UnitId unit, UnitId target);
  /// After the walls have changed.
  void forget_paths();

  /// Before a tick: ends the orders that are done, finds paths for those that need one, and uploads the steps.
  /// Returns the moves that had to be given up.
  std::vector<Refusal> advance(UnitTable& units, std::int64_t tick);

 private:
  /// A unit with its order.
  struct OrderedUnit {
    const UnitState* unit;
    UnitOrder* order;
  };

  [[nodiscard]] bool wants_step(const UnitOrder& order, const UnitState& unit) const;
  [[nodiscard]] kernels::OrderStep next_step(const UnitOrder& order, const UnitState& unit) const;
  /// Finds new paths, side by side, for those units of one faction and mover that need one.
  void renew_paths(int faction, int mover, std::span<const OrderedUnit> ordered_units) const;

  const Battlefield& battlefield_;
  const BattleFields& fields_;
  Data orders_;
  Buffer<kernels::OrderStep> steps_{battlefield_.device().backend()};
};

}  // namespace wf::detail
