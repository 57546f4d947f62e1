#pragma once

#include "host/battle/regiments/regiments.hpp"
#include "host/battle/regiments/routes.hpp"

namespace wf::detail {

/// Carries out the regiments' orders and stances: where each formation goes, which way it faces, and how fast.
class Manoeuvres {
 public:
  /// The referenced objects must outlive it.
  Manoeuvres(const Battlefield& battlefield, Regiments& regiments, const std::int64_t& tick)
      : battlefield_(battlefield), scenario_(battlefield.scenario()), regiments_(regiments), tick_(tick) {}

  [[nodiscard]] const RoutePlanner& planner() const { return planner_; }

  /// The order has been checked.
  void give(const RegimentOrder& order, bool by_general);
  /// Leaves a regiment to its stance.
  void cancel_orders(int index);
  /// After the walls have changed.
  void forget_routes();
  /// Before a tick's decisions: moves the formations on. The view has this tick's flow fields.
  void advance(const kernels::BattleView& battle);

 private:
  void begin_order(int index);
  void finish_order(int index);
  void steer(int index);
  /// Returns whether the order is done.
  bool follow_waypoints(RegimentState& regiment);
  /// Returns whether the order is done.
  bool charge(int index);
  void follow_stance(int index);
  void close_with(RegimentState& regiment, const RegimentState& enemy, bool by_field);
  void head_for(RegimentState& regiment, Cell goal);
  void follow_field(RegimentState& regiment);
  void set_pace(RegimentState& regiment);
  void keep_interval(int index);
  [[nodiscard]] bool waits_for_stragglers(RegimentState& regiment) const;
  /// Whether it is a regiment's turn for work that can wait a few reviews.
  [[nodiscard]] bool may_replan(const RegimentState& regiment) const;

  const Battlefield& battlefield_;
  const Scenario& scenario_;
  Regiments& regiments_;
  const std::int64_t& tick_;
  RoutePlanner planner_{battlefield_};

  // Of the present call to `advance`.
  int searches_left_ = 0;
  std::vector<RegimentState*> to_trace_;
};

}  // namespace wf::detail
