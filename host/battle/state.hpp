// What lies behind a `Battle`: its parts, each of which owns its data, and the order in which a tick calls them.
#pragma once

#include "host/battle/order_queue.hpp"
#include "host/battle/regiments/general.hpp"
#include "host/battle/regiments/manoeuvres.hpp"
#include "host/battle/regiments/triggers.hpp"
#include "host/battle/unit_orders.hpp"
#include "host/battle/victory.hpp"

namespace wf::detail {

/// What the parts keep on the host. A battle is made from this, and a save is made of it.
struct BattleData {
  Scenario scenario;  ///< With no units, regiments or orders.
  std::int64_t tick = 0;
  Battlefield::Data battlefield;
  UnitTable::Data units;
  Economy::Data economy;
  OrderQueue::Data order_queue;
  GroupOrders::Data group_orders;
  UnitOrders::Data unit_orders;
  BattleFields::Data fields;
  VictoryCheck::Data victory;
  Regiments::Data regiments;
  Triggers::Data triggers;
  Generals::Data generals;
};

struct Recording {
  std::string start;                   ///< A save.
  std::vector<ScheduledOrder> orders;  ///< Those given through `Battle::order`. The scenario's are in the save.
  std::vector<std::uint64_t> hashes;   ///< For each tick from the start, once its orders had been given.
};

struct BattleState {
  /// A battle with no units yet. The data have been checked.
  BattleState(const Device& device, BattleData data);
  BattleState(const BattleState&) = delete;
  BattleState& operator=(const BattleState&) = delete;
  ~BattleState() = default;

  static std::shared_ptr<BattleState> start(const Device& device, const Scenario& scenario);

  [[nodiscard]] const Scenario& scenario() const { return battlefield.scenario(); }
  [[nodiscard]] DeviceState& device() const { return battlefield.device(); }
  [[nodiscard]] BattleData data() const;
  /// What the rules see of the battle in the next tick.
  [[nodiscard]] kernels::BattleView view() const;
  /// Of living units.
  [[nodiscard]] std::vector<Unit> public_units(std::span<const UnitState> states) const;
  [[nodiscard]] Unit public_unit(const UnitState& unit) const { return public_units({&unit, 1}).front(); }
  [[nodiscard]] std::uint64_t hash() const;

  void run_tick();
  /// Adds to a recording what is known of this tick only once all its orders have been given.
  void complete(Recording& recorded) const;
  /// Gives a caller's order, and records it. Returns why it is refused, if it is.
  std::optional<std::string> give_and_record(const AnyOrder& order);
  /// Gives an order of the scenario or of the AI, and notes the reason if it is refused.
  void give_or_note_refusal(const AnyOrder& order);

  // Each part refers only to those above it.
  std::int64_t tick;
  Battlefield battlefield;
  mutable StageClock clock{device().backend()};
  UnitTable units;
  Regiments regiments;
  Manoeuvres manoeuvres{battlefield, regiments, tick};
  Triggers triggers;
  Scouting scouting{battlefield, units};
  Economy economy;
  OrderQueue order_queue;
  GroupOrders group_orders;
  BattleFields fields;
  UnitOrders unit_orders;
  Generals generals;
  VictoryCheck victory;

  // The last tick's, as of when they were last asked for.
  mutable Buffer<Blow> sorted_blows{device().backend()};
  mutable Buffer<Casualty> sorted_casualties{device().backend()};

  std::optional<Recording> recording;
  bool has_new_actions = false;  ///< Direct actions have been given since the last tick, and no recording has them yet.
  bool changing = false;         ///< If true between calls, a tick or an order failed half way.

 private:
  /// Returns false if a reinforcement has no room yet.
  bool carry_out(const Triggers::Waiting& waiting);
  /// What follows from the position after `tick` ticks.
  void review(const kernels::TickEvents& events);
};

}  // namespace wf::detail
