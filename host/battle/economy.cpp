#include "host/battle/economy.hpp"

#include <algorithm>

#include "kernels/rules/battle/rng.hpp"

namespace wf::detail {

bool Economy::could_ever_buy(int faction, const UnitKind& kind) const {
  const Budget& budget = scenario_.factions[faction].budget;
  return kind.price > 0 && kind.price <= (budget.refill_ticks > 0 ? budget.limit : funds(faction));
}

std::optional<int> Economy::next_purchase(int faction) const {
  const std::vector<UnitKind>& kinds = scenario_.kinds;
  const auto wanted = [&](const UnitKind& kind) { return kind.move_ticks > 0 && could_ever_buy(faction, kind); };
  const auto choices = static_cast<std::uint64_t>(std::ranges::count_if(kinds, wanted));
  if (choices == 0) return std::nullopt;
  const kernels::Rng rng(scenario_.seed, accounts_[faction].summoned);
  std::uint64_t choice = rng.draw(faction, kernels::Purpose::summon) % choices;
  int kind = 0;
  while (!wanted(kinds[kind]) || choice-- > 0) ++kind;
  return kinds[kind].price <= funds(faction) ? std::optional(kind) : std::nullopt;
}

void Economy::pay_for(int faction, int kind) {
  pay(faction, scenario_.kinds[kind].price);
  ++accounts_[faction].summoned;
}

void Economy::refill(std::int64_t tick) {
  for (std::size_t faction = 0; faction < accounts_.size(); ++faction) {
    const Budget& budget = scenario_.factions[faction].budget;
    int& funds = accounts_[faction].funds;
    if (budget.refill_ticks > 0 && tick % budget.refill_ticks == 0) funds = std::min(funds + 1, budget.limit);
  }
}

}  // namespace wf::detail
