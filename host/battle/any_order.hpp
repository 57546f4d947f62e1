// The orders that a battle takes. The public `Order::action` never grows, so an order of a later release is added here.
#pragma once

#include "warfield/regiments.hpp"

namespace wf::detail {

/// One type of order to many units, each from the unit's own faction.
struct OrderBatch {
  /// Replays hold these numbers.
  enum class Type : std::uint8_t { move, attack, halt };

  Type type = Type::move;
  std::vector<UnitId> units{};
  std::vector<Cell> cells{};      ///< For `move`, one for each unit.
  std::vector<UnitId> targets{};  ///< The same for `attack`.
};

/// The direct actions of all units for the next tick. command/actions.cpp has the encoding.
struct PackedActions {
  std::string bytes;
};

/// Saves and replays store the index of the alternative, so a new one goes last.
using Action = std::variant<Move, Follow, Attack, Halt, MoveGroup, Summon, BuildWall, RemoveWall, RegimentOrder,
                            OrderBatch, PackedActions>;

struct AnyOrder {
  int faction = 0;
  Action action;

  static AnyOrder from(const Order& order) {
    return {order.faction, std::visit([](const auto& given) { return Action(given); }, order.action)};
  }
};

struct ScheduledOrder {
  std::int64_t tick = 0;
  AnyOrder order;
};

}  // namespace wf::detail
