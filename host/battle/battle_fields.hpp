#pragma once

#include <optional>
#include <vector>

#include "host/battle/group_orders.hpp"
#include "kernels/rules/tactics.hpp"
#include "warfield/paths.hpp"

namespace wf::detail {

/// Whether a faction's stance has a flow field.
inline bool marches(const Faction& faction) {
  return faction.control == Control::ai && (faction.stance != Stance::hold || faction.objective);
}

/// The influence and the flow fields that units steer by.
///
/// Both are made on demand, and remember the versions of the parts that they were made from. So nobody has to tell them
/// of a change, and it makes no difference whether a tick or an observer asks first. Influence always follows from the
/// units. The flow fields do so only when they are due; between those ticks they are part of the battle's state.
class BattleFields {
 public:
  struct Data {
    bool due = true;
    std::vector<std::uint8_t> retreats;  ///< By faction: whether it has a retreat field.
  };

  /// The referenced objects must outlive it.
  BattleFields(const Battlefield& battlefield, const UnitTable& units, const GroupOrders& groups,
               const std::int64_t& tick, StageClock& clock, const Data& data);

  [[nodiscard]] Data data() const;
  /// Whether the flow fields are solved anew before the next decisions. They are every `solve_ticks`, after a change to
  /// the walls, for a new group, and when a faction comes to need a retreat field.
  [[nodiscard]] bool due() const;

  /// Adds the factions and groups to a view. Its influence and fields are those of the last update.
  void add_to(kernels::BattleView& view) const;
  void update_influence() const;
  /// Also updates the influence. Blocks until the device is done if the fields were due.
  void update_flow_fields() const;

  // These bring their result up to date first.
  [[nodiscard]] const Layer& influence(int faction) const;
  [[nodiscard]] kernels::FactionLayers all_influence() const;
  /// The influence of a faction's enemies and its own, each with a weight, as the terms of a blend.
  [[nodiscard]] kernels::Blend weighted_influence(int faction, double enemies, double own) const;
  /// The distances of a faction's stance, or else of one of its groups, or null.
  [[nodiscard]] const Distance* distances_of(int faction) const;
  /// A* on terrain plus weighted threat, with a penalty on the cells of all units that will not make way.
  [[nodiscard]] std::vector<Path> find_paths(int faction, std::span<const PathQuery> queries) const;

  /// The flow fields that are part of the state, in the order in which they are saved. There are none if they are due.
  [[nodiscard]] std::vector<const Plane<Distance>*> flow_fields() const;
  /// Replaces the one at that place in `flow_fields`.
  void restore_flow_field(std::size_t place, const Grid<Distance>& distances);

  /// Updates everything for the decisions of a tick. The flow fields then stay until they are next due.
  void begin_tick();

 private:
  struct Versions {
    std::uint64_t walls = 0;
    std::uint64_t units = 0;
    std::uint64_t groups = 0;
    friend bool operator==(const Versions&, const Versions&) = default;
  };
  struct FactionFields {
    FactionFields(const Terrain& terrain, kernels::Backend& backend) : influence(terrain), enemies(backend) {}

    InfluenceMap influence;
    std::optional<Plane<Cost>> march_costs;
    std::optional<Plane<Cost>> order_costs;
    std::optional<CostMap> path_costs;  ///< As of the last search, so that the next downloads only what has changed.
    std::optional<Plane<Distance>> march;
    std::optional<Plane<Distance>> retreat;
    Buffer<Goal> enemies;
  };

  [[nodiscard]] Versions versions() const { return {battlefield_.version(), units_.version(), groups_.version()}; }
  [[nodiscard]] bool retreats(int faction) const;
  [[nodiscard]] std::vector<Plane<Distance>*> planes_in_use() const;
  /// Allocates the planes that are in use, and tells the device where they are.
  void upload_views() const;
  kernels::View<const Cost> blend(std::optional<Plane<Cost>>& costs, int faction, double threat, double crowd,
                                  bool all_units) const;
  [[nodiscard]] kernels::Field march_field(int faction) const;
  [[nodiscard]] kernels::Field safe_ground_field(int faction, bool to_take, kernels::View<const Cost> costs,
                                                 const Plane<Distance>& distances) const;
  void solve() const;

  const Battlefield& battlefield_;
  const Scenario& scenario_;
  const UnitTable& units_;
  const GroupOrders& groups_;
  const std::int64_t& tick_;
  StageClock& clock_;
  kernels::Backend& backend_;

  // The state at the start of the last tick.
  std::vector<std::uint8_t> had_retreat_field_;
  Versions at_last_tick_;

  // What is made on demand, with the versions that it was made from.
  mutable Versions influence_from_;
  mutable Versions flow_fields_from_;
  mutable std::vector<FactionFields> factions_;
  mutable std::array<std::optional<Plane<Distance>>, kernels::kMaxGroups> group_fields_;
  mutable std::optional<PathFinder> finder_;
  mutable Buffer<kernels::FactionView> faction_views_{backend_, kMaxFactions};
  mutable Buffer<kernels::FlowTarget> group_targets_{backend_, kernels::kMaxGroups};
  mutable Buffer<Goal> goals_{backend_,
                              kMaxFactions + kernels::kMaxGroups};  ///< The objectives, then the groups' cells.
};

}  // namespace wf::detail
