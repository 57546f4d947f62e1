#include <algorithm>

#include "host/battle/regiments/formation.hpp"
#include "host/battle/regiments/muster.hpp"
#include "host/battle/scenario/check.hpp"
#include "host/battle/storage/save.hpp"
#include "host/battle/teams.hpp"

namespace wf::detail {
namespace {

/// No station of any formation is further from its middle, along either axis.
constexpr int kFurthestStation = 3 * kMaxSide / 2;

class RegimentsCheck {
 public:
  explicit RegimentsCheck(const BattleData& data)
      : data_(data), map_(data.scenario.map.size()), count_(static_cast<int>(data.regiments.all.size())) {}

  void check(const RegimentState& regiment, int living) const {
    const Scenario& scenario = data_.scenario;
    check_regiment({regiment.name.substr(0, 1),
                    regiment.faction,
                    regiment.kind,
                    {},
                    regiment.formation,
                    {},
                    regiment.files,
                    regiment.stance},
                   scenario, count_);
    const bool awaited = regiment.condition == RegimentCondition::awaited;
    require(regiment.condition <= RegimentCondition::destroyed && within(regiment.size, 1, INT32_MAX / 2) &&
                within(regiment.fallen, 0, regiment.size) && within(regiment.kills, 0, INT32_MAX / 2) &&
                regiment.alive() == living &&
                (living == 0) == (awaited || regiment.condition == RegimentCondition::destroyed) &&
                std::ssize(regiment.arrival_cells) == (awaited ? regiment.size : 0) &&
                (!awaited || regiment.fallen == 0) && within(regiment.fallen_when_dressed, 0, regiment.fallen),
            "a regiment's strength");
    require(std::ranges::all_of(regiment.arrival_cells, [this](Cell at) { return map_.contains(at); }) &&
                map_.contains(regiment.middle()) && is_unit(regiment.facing) &&
                within(regiment.width, 1, 2 * kMaxSide) && within(regiment.depth, 1, 2 * kMaxSide) &&
                regiment.dressing <= RegimentState::Dressing::form &&
                (regiment.formation == Formation::none || scenario.kinds[regiment.kind].move_ticks > 0),
            "a regiment's formation");
    const Morale& morale = regiment.morale;
    require(within(morale.full, 1, kMaxMorale * kMoralePoint) && within(morale.now, 0, morale.full) &&
                is_small(morale.routs) && is_small(morale.fallen) && is_small(morale.flank_blows) &&
                is_past(morale.routed_at),
            "a regiment's morale");
    require(is_past(regiment.last_contact) && is_past(regiment.shot_at) && map_.contains(regiment.shooter) &&
                within(regiment.shooter_distance, 0, kernels::RegimentTally::kLongestShot),
            "a regiment's fighting");
    for (const RegimentOrder& order : regiment.orders) check(order, regiment.faction);
    check(regiment.march);
    check_guide(regiment);
    check_survey(regiment);
  }

  void check(const Triggers::Waiting& waiting) const {
    check_trigger(waiting.when, data_.scenario, count_);
    check_regiments_named(waiting.order, count_);
    if (!waiting.is_arrival) check_regiment_order(waiting.order, data_.scenario);
  }

  void check(const BattlePlan& plan) const {
    const auto known = [this](const auto& role) {
      return is_regiment(role.first) && role.second <= BattlePlan::Role::committed;
    };
    require(plan.phase <= BattlePlan::Phase::advance && std::ranges::all_of(plan.roles, known) &&
                map_.contains(plan.position) && is_unit(plan.facing) && is_past(plan.since) && plan.nearest_gap >= 0,
            "a general's plan");
  }

  [[nodiscard]] bool is_regiment(int index) const { return index >= 0 && index < count_; }

 private:
  static bool within(std::int64_t value, std::int64_t low, std::int64_t high) { return value >= low && value <= high; }
  static bool is_small(int count) { return within(count, 0, 8 * kMaxCount); }
  static bool is_unit(Fixed2 way) {
    return within(way.x, -2 * kUnitLength, 2 * kUnitLength) && within(way.y, -2 * kUnitLength, 2 * kUnitLength) &&
           within(kernels::length_of(way), kUnitLength - 8, kUnitLength + 8);
  }
  [[nodiscard]] bool is_past(std::int64_t tick) const { return within(tick, kLongAgo, data_.tick); }

  // A regiment uses up its waypoints, so an order that it has begun may have none left.
  void check(RegimentOrder order, int faction) const {
    check_regiments_named(order, count_);
    if (order.manoeuvre == Manoeuvre::move || order.manoeuvre == Manoeuvre::give_ground)
      order.manoeuvre = Manoeuvre::advance;
    check_regiment_order(order, data_.scenario);
    check_stance(order.stance, data_.scenario.factions[faction]);
  }

  void check(const March& march) const {
    require(std::ranges::all_of(march.route, [this](RouteLeg leg) { return map_.contains(leg.to); }) &&
                map_.contains(march.goal.value_or(Cell{})) && (!march.facing || is_unit(*march.facing)) &&
                within(march.pace, 0, 100) && (!march.target || is_regiment(*march.target)) &&
                (!march.behind || is_regiment(*march.behind)) && is_small(march.waited) &&
                is_small(march.reviews_without_waiting),
            "a regiment's march");
  }

  void check_guide(const RegimentState& regiment) const {
    const GuidePlan& plan = regiment.guide;
    require(within(regiment.guide_margin, 0, kMaxSide) && within(plan.corner.x, -kMaxSide, kMaxSide) &&
                within(plan.corner.y, -kMaxSide, kMaxSide) && map_.contains(plan.goal) &&
                (plan.side == 0 || (std::ranges::count(kGuideSides, plan.side) > 0 &&
                                    Area{plan.corner, {plan.side, plan.side}}.contains(plan.goal))),
            "a regiment's guide");
  }

  void check_survey(const RegimentState& regiment) const {
    const auto on_map = [this](const Sighting& seen) {
      return map_.contains(seen.middle) && map_.contains(seen.central) && map_.contains(seen.bounds.first) &&
             map_.contains(seen.bounds.last) && seen.bounds.contains(seen.central) &&
             seen.bounds.contains(seen.body.first) && seen.bounds.contains(seen.body.last);
    };
    const kernels::RegimentSurvey& survey = regiment.survey;
    const std::array counts{survey.threatened, survey.fighting, survey.late,
                            survey.unplaced,   survey.cramped,  survey.lost};
    const std::size_t watchers = data_.scenario.rules.fog ? data_.scenario.factions.size() : 0;
    require(on_map(regiment.seen) && regiment.sightings.size() == watchers &&
                std::ranges::all_of(regiment.sightings, on_map) &&
                std::ranges::all_of(counts, [](int count) { return within(count, 0, kMaxCount); }),
            "what is known of a regiment");
  }

  const BattleData& data_;
  Size map_;
  int count_;
};

}  // namespace

void check_saved_regiments(const SavedBattle& saved) {
  const BattleData& data = saved.data;
  const Scenario& scenario = data.scenario;
  const std::vector<RegimentState>& regiments = data.regiments.all;
  const RegimentsCheck checker(data);
  require(data.units.has_regiments ? saved.stations.size() == saved.units.size() && regiments.size() < UINT16_MAX / 2
                                   : saved.stations.empty() && regiments.empty() && !needs_regiments(scenario),
          "the number of regiments");
  std::vector<int> living(regiments.size());
  for (std::size_t i = 0; i < saved.stations.size(); ++i) {
    const kernels::Station station = saved.stations[i];
    const UnitState& unit = saved.units[i];
    require(checker.is_regiment(station.regiment) && regiments[station.regiment].faction == unit.faction &&
                regiments[station.regiment].kind == unit.kind &&
                kernels::chebyshev(station.place()) <= kFurthestStation,
            "a unit's station");
    ++living[station.regiment];
  }
  for (std::size_t index = 0; index < regiments.size(); ++index) checker.check(regiments[index], living[index]);
  for (const BattleEvent& event : data.regiments.events) {
    require(checker.is_regiment(event.regiment) && event.type <= BattleEvent::Type::destroyed, "an event");
  }

  std::vector<int> arrivals(regiments.size());
  for (const Triggers::Waiting& waiting : data.triggers) {
    checker.check(waiting);
    const int index = waiting.order.regiment;
    require(!waiting.is_arrival || (regiments[index].condition == RegimentCondition::awaited && ++arrivals[index] == 1),
            "a reinforcement");
  }
  require(data.generals.size() <= scenario.factions.size(), "the number of generals");
  for (const BattlePlan& plan : data.generals) checker.check(plan);

  std::size_t teams = 0;
  for (int faction = 0; faction < std::ssize(scenario.factions); ++faction)
    teams += leader_of(scenario, faction) == faction ? 1 : 0;
  const auto fits = [&](const Grid<std::uint8_t>& plane) { return plane.size() == scenario.map.size(); };
  require(saved.knowledge.size() == (scenario.rules.fog ? teams : 0) && std::ranges::all_of(saved.knowledge, fits),
          "the fog");
}

}  // namespace wf::detail
