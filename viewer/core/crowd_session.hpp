#pragma once

#include "scenes/routed_crowd.hpp"
#include "session.hpp"

namespace wf::view {

/// A crowd, in which a click sets a goal or builds a wall. A tick is one of its steps.
class CrowdSession final : public Session {
 public:
  CrowdSession(Device device, scenes::CrowdSetup setup);

  [[nodiscard]] const scenes::RoutedCrowd& routed() const { return *routed_; }
  [[nodiscard]] SessionInfo info() const override;
  [[nodiscard]] Scene capture(const ViewRequest& request) override;
  void step() override;
  [[nodiscard]] std::int64_t tick() const override { return static_cast<std::int64_t>(routed_->crowd().steps()); }
  void handle(const ControlEvent& event) override;

 private:
  /// Where an agent is bound, for the marks on the map: a cell, all the goals of one of the scene's groups, or nowhere.
  using Destination = std::variant<std::monostate, Cell, const scenes::AgentGroup*>;

  void on(const Click& click);
  void on(const Drag& drag);
  /// The other events are for a battle.
  template <class Event>
  void on(const Event& /*event*/) {}
  void on(PickBrush pick) { mode_ = toggled(mode_, pick); }
  void on(PickFaction pick);
  void on(Stop stop);
  void on(Cancel /*cancel*/) { mode_ = Idle{}; }
  void on(Restart restart);
  void on(ToggleJams /*toggle*/) { routed_->avoid_jams(!routed_->avoids_jams()); }

  void paint(const Drag& stroke, bool builds);
  void select(std::vector<AgentId> ids);
  /// The selected agents. Without a selection, all but those who hold their places.
  [[nodiscard]] std::vector<AgentId> commanded() const;
  void paint_jams(TintImage& image) const;
  /// Tints the goals of these agents, and returns those that are single cells, unless they are too many to mark.
  std::vector<Cell> paint_goals(std::span<const AgentId> ids, TintImage& image) const;

  Device device_;
  scenes::CrowdSetup setup_;  ///< Its map has the user's walls, so they outlast a restart.
  Grid<Cost> first_map_;      ///< For the cost of a cell whose wall is erased.
  std::optional<scenes::RoutedCrowd> routed_;
  std::vector<Destination> destinations_;  ///< By id.
  Mode mode_;
  double step_seconds_ = 0;  ///< A moving average.
};

}  // namespace wf::view
