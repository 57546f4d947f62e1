#pragma once

#include <optional>
#include <vector>

#include "host/battle/battle_influence.hpp"
#include "host/battle/group_orders.hpp"
#include "host/battle/scouting.hpp"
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
    bool groups_due = false;             ///< With `Rules::stagger_fields`: a group has been formed since the last tick.
  };

  /// The referenced objects must outlive it.
  BattleFields(const Battlefield& battlefield, const UnitTable& units, const Scouting& scouting,
               const GroupOrders& groups, const std::int64_t& tick, StageClock& clock, const Data& data);

  [[nodiscard]] Data data() const;

  /// Adds the factions and groups to a view. Its influence and fields are those of the last update.
  void add_to(kernels::BattleView& view) const;
  void update_influence() const { influence_.update_everywhere(); }
  /// The same for no more than the threat within that many cells of each unit.
  void update_threat_near_units(int cells) const { influence_.update_near_enemies(cells); }
  /// Blocks until the device is done if the fields were due.
  void update_flow_fields() const;

  // These bring their result up to date first.
  [[nodiscard]] const Layer& influence(int faction) const;
  [[nodiscard]] kernels::FactionLayers all_influence() const;
  /// With fog: the influence of the enemies that a faction has in view.
  [[nodiscard]] const Layer& seen_threat(int faction) const;
  /// The influence of the enemies that a faction sees, and its team's, each with a weight, as the terms of a blend.
  [[nodiscard]] kernels::Blend weighted_influence(int faction, double enemies, double own) const;
  /// The distances of a faction's stance, or else of one of its groups, or null.
  [[nodiscard]] const Distance* distances_of(int faction) const;
  /// A* on terrain plus weighted threat, with a penalty on the cells of all units that will not make way.
  [[nodiscard]] std::vector<Path> find_paths(int faction, int mover, std::span<const PathQuery> queries) const;

  /// The flow fields that are part of the state, in the order in which they are saved: all that are not due.
  [[nodiscard]] std::vector<const Plane<Distance>*> flow_fields() const;
  /// Replaces the one at that place in `flow_fields`.
  void restore_flow_field(std::size_t place, const Grid<Distance>& distances);
  /// Copies them from the fields of the battle that this one's data came from, on the same device.
  void copy_flow_fields(const BattleFields& other);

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
    explicit FactionFields(kernels::Backend& backend) : enemies(backend) {}

    Buffer<Goal> enemies;
    std::optional<InfluenceMap> seen_threat;  ///< With fog.
    Versions seen_threat_from;
  };
  /// Those of one mover of one faction.
  struct MoverFields {
    std::optional<Plane<Cost>> march_costs;
    std::optional<Plane<Cost>> order_costs;
    std::optional<CostMap> path_costs;  ///< As of the last search, so that the next downloads only what has changed.
    std::optional<Plane<Distance>> march;
    std::optional<Plane<Distance>> retreat;
  };
  /// What is added to a mover's costs.
  struct Charges {
    double threat = 0;
    double crowd = 0;
    int jam = 0;
    bool all_units = false;
  };

  [[nodiscard]] Versions versions() const { return {battlefield_.version(), units_.version(), groups_.version()}; }
  [[nodiscard]] int faction_count() const { return static_cast<int>(scenario_.factions.size()); }
  [[nodiscard]] MoverFields& fields_of(int faction, int mover) const {
    return movers_[mover * faction_count() + faction];
  }

  // Whether a flow field is solved anew before the next decisions. All are after a change to the walls. With
  // `Rules::stagger_fields` each has its own tick in `solve_ticks`, and a new group brings on those of the groups.
  // Without, all share one tick, and are also solved for a new group and when a faction comes to need a retreat field.
  [[nodiscard]] bool all_due() const;
  [[nodiscard]] bool march_due(int faction) const;
  [[nodiscard]] bool retreat_due(int faction) const;
  [[nodiscard]] bool group_due(int group) const;
  [[nodiscard]] bool any_due() const;

  [[nodiscard]] bool retreats(int faction) const;
  [[nodiscard]] std::vector<Plane<Distance>*> planes_not_due() const;
  /// Allocates the planes that are in use, and tells the device where they are.
  void upload_views() const;
  [[nodiscard]] kernels::BattleView view() const;
  kernels::View<const Cost> blend(std::optional<Plane<Cost>>& costs, int faction, int mover, Charges charges) const;
  [[nodiscard]] kernels::Field march_field(int faction, int mover) const;
  [[nodiscard]] kernels::Field safe_ground_field(int faction, bool to_take, kernels::View<const Cost> costs,
                                                 const Plane<Distance>& distances) const;
  void solve() const;

  const Battlefield& battlefield_;
  const Scenario& scenario_;
  const UnitTable& units_;
  const Scouting& scouting_;
  const GroupOrders& groups_;
  const std::int64_t& tick_;
  StageClock& clock_;
  kernels::Backend& backend_;

  // The state at the start of the last tick.
  std::vector<std::uint8_t> had_retreat_field_;
  Versions at_last_tick_;

  // What is made on demand, with the versions that it was made from.
  mutable BattleInfluence influence_{battlefield_, units_, clock_};
  mutable std::uint64_t marches_solved_ = 0;  ///< How often a field of a stance or a group has been.
  mutable Versions flow_fields_from_;
  mutable std::vector<FactionFields> factions_;
  mutable std::vector<MoverFields> movers_;  ///< By mover, then faction.
  mutable Buffer<Source> seen_sources_{backend_};
  mutable std::array<std::optional<Plane<Distance>>, kernels::kMaxGroups> group_fields_;
  mutable std::optional<PathFinder> finder_;
  mutable Buffer<kernels::FactionView> faction_views_{backend_, kMaxFactions};
  mutable Buffer<kernels::FlowTarget> group_targets_{backend_, kernels::kMaxGroups};
  mutable Buffer<Goal> goals_{backend_,
                              kMaxFactions + kernels::kMaxGroups};  ///< The objectives, then the groups' cells.
};

}  // namespace wf::detail
