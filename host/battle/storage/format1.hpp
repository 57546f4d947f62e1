// Format 1 of saves. Its records have no counts, and it keeps the host's data in one block, with room for 8 factions
// and 32 groups. Nothing here ever changes. A replay of format 1 needs nothing of its own.
#pragma once

#include <array>

#include "host/battle/storage/layout.hpp"

namespace wf::detail {

namespace format1 {

struct Account {
  u64 fallen = 0;
  i32 funds = 0;
  u32 summoned = 0;
  bool badly_hurt = false;
  bool retreats = false;
};

/// It lies between the scenario and the units.
struct HostBlock {
  i64 tick = 0;
  u32 next_id = 0;
  VictoryCheck::Data victory;
  bool fields_due = true;
  std::array<Account, 8> accounts;
  std::array<Group, 32> groups;
  UnitOrders::Data unit_orders;
  Battlefield::Data battlefield;
  OrderQueue::Data order_queue;
};

/// Reads a save up to its flow fields.
SavedBattle read_and_migrate(Reader& in);

}  // namespace format1

template <class T, std::size_t Count>
struct Layout<std::array<T, Count>> {
  static auto of(auto& it) {
    return std::apply([](auto&... items) { return std::tie(items...); }, it);
  }
};
WARFIELD_TUPLE(format1::Account, as<u64>(it.fallen), as<i32>(it.funds), as<u32>(it.summoned), as<u8>(it.badly_hurt),
               as<u8>(it.retreats))
WARFIELD_TUPLE(format1::HostBlock, as<i64>(it.tick), as<u32>(it.next_id), it.victory, as<u8>(it.fields_due),
               it.accounts, it.groups, it.unit_orders, it.battlefield, it.order_queue)

}  // namespace wf::detail
