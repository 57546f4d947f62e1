#pragma once

#include "host/battle/regiments/regiments.hpp"

namespace wf::detail {

/// The scenario's orders to regiments, and its reinforcements, for as long as they wait.
class Triggers {
 public:
  struct Waiting {
    Trigger when;
    RegimentOrder order;
    bool is_arrival = false;               ///< Then the order only names the regiment.
    std::optional<std::int64_t> due_at{};  ///< Once the trigger has fired.
  };
  using Data = std::vector<Waiting>;

  static Data data_of(const Scenario& scenario);

  /// The referenced objects must outlive it.
  Triggers(const Battlefield& battlefield, const Regiments& regiments, Data waiting)
      : battlefield_(battlefield), regiments_(regiments), waiting_(std::move(waiting)) {}

  [[nodiscard]] const Data& data() const { return waiting_; }
  /// By faction, the units of the reinforcements that are sure to come.
  [[nodiscard]] std::array<std::size_t, kMaxFactions> units_to_come() const;

  /// Called when that many ticks have run: notes which triggers fire.
  void watch(const kernels::BattleView& battle, std::int64_t tick);

  /// Calls `carry_out(waiting)` for each that is due, in order, and forgets those for which it returns true. An order
  /// to a reinforcement waits until that has arrived.
  template <class CarryOut>
  void take_due(std::int64_t tick, const CarryOut& carry_out) {
    std::erase_if(waiting_, [&](const Waiting& waiting) {
      const bool awaited = regiments_[waiting.order.regiment].condition == RegimentCondition::awaited;
      return waiting.due_at && *waiting.due_at <= tick && (waiting.is_arrival || !awaited) && carry_out(waiting);
    });
  }

 private:
  [[nodiscard]] bool has_happened(const Waiting& waiting, std::int64_t tick) const;

  const Battlefield& battlefield_;
  const Regiments& regiments_;
  Data waiting_;
  kernels::Upload<kernels::WatchAreas::Watch> watches_{battlefield_.device().backend()};
};

}  // namespace wf::detail
