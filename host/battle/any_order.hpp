// The orders that a battle takes. The public `Order::action` never grows, so an order of a later release is added here.
#pragma once

#include "warfield/regiments.hpp"

namespace wf::detail {

/// Saves and replays store the index of the alternative, so a new one goes last.
using Action = std::variant<Move, Follow, Attack, Halt, MoveGroup, Summon, BuildWall, RemoveWall, RegimentOrder>;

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
