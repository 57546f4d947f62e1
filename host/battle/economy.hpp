#pragma once

#include <optional>
#include <vector>

#include "warfield/scenario.hpp"

namespace wf::detail {

/// The factions' funds for summoning and for walls.
class Economy {
 public:
  struct Account {
    int funds = 0;
    std::uint32_t summoned = 0;  ///< How many units it has bought.
  };
  using Data = std::vector<Account>;  ///< By faction.

  /// The scenario must outlive it.
  Economy(const Scenario& scenario, Data accounts) : scenario_(scenario), accounts_(std::move(accounts)) {}

  [[nodiscard]] const Data& data() const { return accounts_; }
  [[nodiscard]] int funds(int faction) const { return accounts_[faction].funds; }
  /// Whether a faction could pay for a kind of unit now, or after its funds have refilled.
  [[nodiscard]] bool could_ever_buy(int faction, const UnitKind& kind) const;
  /// The kind that the AI is saving for, if it can pay for it now. The kind is drawn anew after each purchase.
  [[nodiscard]] std::optional<int> next_purchase(int faction) const;

  void pay(int faction, int amount) { accounts_[faction].funds -= amount; }
  void pay_for(int faction, int kind);
  /// Called when that many ticks have run.
  void refill(std::int64_t tick);

 private:
  const Scenario& scenario_;
  Data accounts_;
};

}  // namespace wf::detail
