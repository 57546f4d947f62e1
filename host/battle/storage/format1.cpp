#include "host/battle/storage/format1.hpp"

namespace wf::detail {

SavedBattle format1::read_and_migrate(Reader& in) {
  SavedBattle saved;
  BattleData& data = saved.data;
  data.scenario = get<Scenario>(in);
  auto block = get<HostBlock>(in);
  saved.units = get<std::vector<UnitState>>(in);
  saved.territory = get<Grid<u8>, u8>(in);

  data.tick = block.tick;
  data.battlefield = std::move(block.battlefield);
  data.units.next_id = block.next_id;
  data.order_queue = std::move(block.order_queue);
  data.group_orders.assign(block.groups.begin(), block.groups.end());
  data.unit_orders = std::move(block.unit_orders);
  data.fields.due = block.fields_due;
  data.victory = block.victory;
  const std::size_t factions = std::min(block.accounts.size(), data.scenario.factions.size());
  for (const Account& account : std::span(block.accounts).first(factions)) {
    data.units.casualties.push_back({account.fallen, account.badly_hurt});
    data.economy.push_back({account.funds, account.summoned});
    data.fields.retreats.push_back(account.retreats ? 1 : 0);
  }
  return saved;
}

}  // namespace wf::detail
