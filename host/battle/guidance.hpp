#pragma once

#include <optional>
#include <vector>

#include "host/battle/ledger.hpp"
#include "host/battle/roster.hpp"
#include "host/battle/stage_clock.hpp"
#include "kernels/rules/tactics.hpp"

namespace wf::detail {

/// Whether its stance has a flow field.
inline bool marches(const Faction& faction) {
  return faction.control == Control::ai && (faction.stance != Stance::hold || faction.objective);
}

/// The layers that units steer by. They are brought up to date on demand, so it is all one whether a tick or someone
/// who looks asks for them first.
class Guidance {
 public:
  /// It keeps the references.
  Guidance(const Terrain& terrain, const Scenario& setting, const HostState& host, const Roster& roster,
           StageClock& clock);

  /// The roster's board, with the guides and the rules.
  [[nodiscard]] kernels::BattleView view() const;

  /// To be called whenever units or walls have changed.
  void outdate() { influence_fresh_ = fields_fresh_ = false; }
  void refresh_influence();
  /// Solves the fields if they are due, and refreshes the influence in any case. Waits.
  void refresh_fields();

  [[nodiscard]] const Layer& influence(int faction) const { return layers_[faction].influence; }
  [[nodiscard]] kernels::FactionLayers sides() const;
  /// The present influence of a faction and of its enemies, as the terms of a blend.
  kernels::Blend weighed(int faction, double enemies, double own);
  /// Terrain plus weighted threat, with a penalty on the cells of all units that will not make way. Waits.
  CostSnapshot path_costs(int faction);

  /// The distances of a faction's stance, or else of one of its groups, or null.
  [[nodiscard]] const Distance* field_of(int faction) const;
  /// The distances that the ledger calls for, in the order in which they are saved.
  std::vector<Plane<Distance>*> fields();

 private:
  struct Layers {
    Layers(const Terrain& terrain, kernels::Backend& backend) : influence(terrain), enemies(backend) {}

    InfluenceMap influence;
    std::optional<Plane<Cost>> march_costs;
    std::optional<Plane<Cost>> wary_costs;
    std::optional<CostMap> path_costs;  ///< As of the last plan, so that the next downloads only what has changed.
    std::optional<Plane<Distance>> march;
    std::optional<Plane<Distance>> retreat;
    Buffer<Goal> enemies;
  };

  /// Makes the planes that the ledger calls for, and tells the device of them.
  void publish();
  kernels::View<const Cost> wary_costs(int faction, bool all_units);
  kernels::View<const Cost> blend(std::optional<Plane<Cost>>& costs, int faction, double threat, double crowd,
                                  bool all_units);
  void solve_fields();
  void plan_march(int faction);
  void plan_safe_ground(int faction, bool to_take, kernels::View<const Cost> costs, const Plane<Distance>& distances);

  const Terrain& terrain_;
  const Scenario& setting_;
  const HostState& host_;
  const Roster& roster_;
  StageClock& clock_;
  kernels::Backend& backend_;
  bool influence_fresh_ = false;
  bool fields_fresh_ = false;

  std::vector<Layers> layers_;  ///< By faction.
  std::array<std::optional<Plane<Distance>>, kernels::kMaxGroups> group_fields_;
  std::vector<kernels::Field> batch_;
  Buffer<kernels::FactionView> faction_views_{backend_, kMaxFactions};
  Buffer<kernels::FlowTarget> group_targets_{backend_, kernels::kMaxGroups};
  Buffer<Goal> goals_{backend_, kMaxFactions + kernels::kMaxGroups};  ///< The objectives, then the groups' cells.
};

}  // namespace wf::detail
