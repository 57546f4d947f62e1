// What lies behind a `Battle`, and the parts of the library that work on it.
#pragma once

#include "host/battle/guidance.hpp"
#include "warfield/paths.hpp"

namespace wf::detail {

/// A replay as it is stored.
struct Recording {
  std::string start;                  ///< A save.
  std::vector<TimedOrder> orders;     ///< Those given through `Battle::order`. The scenario's are in the save.
  std::vector<std::uint64_t> hashes;  ///< For each tick from the start, once its orders had been given.
};

struct BattleState {
  /// An empty battlefield. The setting has been checked, and holds no units or orders.
  BattleState(const Device& device, Scenario checked_setting, HostState first_host);
  BattleState(const BattleState&) = delete;
  BattleState& operator=(const BattleState&) = delete;
  ~BattleState() = default;

  static std::shared_ptr<BattleState> start(const Device& device, const Scenario& scenario);

  [[nodiscard]] kernels::Backend& backend() const { return Access::state(terrain)->backend(); }
  [[nodiscard]] int factions() const { return static_cast<int>(setting.factions.size()); }
  /// Returns `faction`, or throws if there is none such.
  [[nodiscard]] int checked_faction(int faction) const;
  /// Throws if it has fallen, or never was.
  UnitState living_unit(UnitId id);

  /// The board for the next decisions, with the errands' steps.
  [[nodiscard]] kernels::BattleView view() const;
  /// Whether a way leads from one cell to the other.
  [[nodiscard]] bool joined(Cell from, Cell to) const;

  [[nodiscard]] Unit unit_of(const UnitState& soldier) const;

  void run_tick();
  /// Has the flow fields solved before the next decisions, whatever the tick.
  void make_fields_due();
  /// Adds a unit at full health to `recruits`, and pays for it.
  void buy(int faction, int kind, Cell at, std::vector<UnitState>& recruits);
  void enlist(std::span<const UnitState> recruits);
  void refuse(int faction, std::string reason);

  [[nodiscard]] std::uint64_t hash();
  /// The cells that a faction holds, and those where its influence leads.
  struct Ground {
    std::size_t held;
    std::size_t led;
  };
  Ground count_ground(int faction);

  Scenario setting;
  HostState host;
  Terrain terrain;
  Roster roster;
  StageClock clock{backend()};
  Guidance guidance;
  Buffer<kernels::OrderStep> order_steps{backend()};
  std::optional<PathFinder> finder;
  std::optional<Recording> recording;
  bool changing = false;  ///< Between calls: a tick or an order failed half way.

 private:
  void give_orders();
  void dismiss_still_groups(const kernels::TickEvents& events);
  void settle_accounts(const kernels::TickEvents& events);
};

// room.cpp

/// Throws if the device lacks even what the first tick needs. `marchers` are the factions that have a flow field.
void check_room(const Device& device, Size map, std::size_t units, int factions, int marchers);
void check_room(const Device& device, const Scenario& setting, std::size_t units);

// orders.cpp

/// Why an order is refused, if it is. Only with `for_real` is it carried out.
std::optional<std::string> give_order(BattleState& state, const Order& order, bool for_real);

// errands.cpp

/// Before a tick: ends the errands that are done, plans those that need it, and hands their steps to the device.
void advance_unit_orders(BattleState& state);
/// A copy of a unit's errand, as `advance_unit_orders` would leave it.
UnitOrder preview_unit_order(BattleState& state, UnitId unit);
kernels::OrderStep next_step(const BattleState& state, const UnitOrder& unit_order, const UnitState& self);

// commander.cpp

std::optional<Cell> find_weak_spot(BattleState& state, int faction, Cell from);
/// What the AI does for its factions as a whole: it sends out raiders, and summons.
void command_factions(BattleState& state);
/// The most that a faction will ever be able to pay for a unit.
int means_of(const BattleState& state, int faction);

// victory.cpp

/// Writes the ending into the ledger, if the battle has come to one.
void judge(BattleState& state, const kernels::TickEvents& events);

}  // namespace wf::detail
