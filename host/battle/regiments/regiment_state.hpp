// What the host keeps of a regiment. Saves hold all of it.
#pragma once

#include "host/battle/regiments/bearing.hpp"
#include "kernels/rules/battle/survey.hpp"
#include "warfield/scenario.hpp"

namespace wf::detail {

/// The regiments are surveyed, and their morale and their courses brought up to date, once in this many ticks.
inline constexpr int kTicksPerReview = 4;
/// Morale is kept in thousandths of a point.
inline constexpr int kMoralePoint = 1000;
inline constexpr std::int64_t kLongAgo = -1'000'000;

/// Where a regiment was when it was last seen.
struct Sighting {
  Cell middle;   ///< The mean of its units.
  Cell central;  ///< One of its units, near the middle of its frame.
  kernels::Window bounds;
  kernels::Window body;  ///< The part of that where most of it is, which leaves out its stragglers.
  int alive = 0;         ///< 0 if it has not been seen, or is known to be gone.
  bool routing = false;
};

struct RouteLeg {
  Cell to;
  bool by_link = false;
};

/// How the middle of a formation moves until the next review.
struct March {
  std::vector<RouteLeg> route{};   ///< In reverse, so that the next is last.
  std::optional<Cell> goal{};      ///< That the route was planned for.
  std::optional<Fixed2> facing{};  ///< The way to turn to. Without one, it faces along the route.
  int pace = 0;                    ///< As a percentage of its units' speed.
  bool stands = false;             ///< It may turn, but does not go on.
  std::optional<int> target{};     ///< The enemy regiment that it is going for.
  bool found_nobody = false;       ///< It has come to the target's frame and found nobody there.

  std::optional<int> behind{};  ///< The friendly regiment to which it is keeping its interval.

  // Waiting for those who are late.
  int fewest_late = INT32_MAX;
  int waited = 0;                   ///< Reviews since that number last fell.
  int reviews_without_waiting = 0;  ///< Reviews for which it waits for nobody.
};

/// What a guide is solved from.
struct GuidePlan {
  Cell corner;
  int side = 0;  ///< Of its square window; 0 if it has no guide.
  Cell goal;

  friend bool operator==(const GuidePlan&, const GuidePlan&) = default;
};

struct Morale {
  int full = 0;  ///< All three are in `kMoralePoint`s.
  int now = 0;
  int routs = 0;
  std::int64_t routed_at = kLongAgo;
  // Since the last review.
  int fallen = 0;
  int flank_blows = 0;
};

struct RegimentState {
  /// Saves hold these numbers. A later one includes the work of those before it.
  enum class Dressing : std::uint8_t { none, close_ranks, form };

  std::string name;
  int faction = 0;
  int kind = 0;
  RegimentCondition condition = RegimentCondition::steady;
  bool takes_recruits = false;  ///< Summoned units join it.
  int size = 0;                 ///< Its units, living and fallen.
  int fallen = 0;
  int kills = 0;
  Morale morale{};
  std::vector<Cell> arrival_cells{};  ///< While it is awaited.

  Formation formation = Formation::none;
  int files = 0;  ///< As in `Regiment`.
  Fixed2 position{};
  Fixed2 facing{kUnitLength, 0};
  int width = 1;  ///< In cells, as of when it last formed.
  int depth = 1;
  Dressing dressing = Dressing::none;  ///< What is to be done before the next decisions.
  int fallen_when_dressed = 0;

  std::optional<Stance> stance{};
  std::vector<RegimentOrder> orders{};  ///< The first is the present one.
  bool ordered_by_general = false;
  bool newly_ordered = false;  ///< It does not wait for a review to change course.
  March march{};
  GuidePlan guide{};
  int guide_margin = 0;

  kernels::RegimentSurvey survey{};
  Sighting seen{};                    ///< As of that survey.
  std::vector<Sighting> sightings{};  ///< With fog, by faction.
  std::int64_t last_contact = kLongAgo;
  Cell shooter{};  ///< An enemy that has shot at it from beyond its range.
  int shooter_distance = 0;
  std::int64_t shot_at = kLongAgo;

  [[nodiscard]] int alive() const { return condition == RegimentCondition::awaited ? 0 : size - fallen; }
  [[nodiscard]] bool steady() const { return condition == RegimentCondition::steady; }
  [[nodiscard]] bool formed() const { return steady() && formation != Formation::none; }
  /// Whether most of its units are on their stations.
  [[nodiscard]] bool in_order() const { return 2 * std::max(survey.late, survey.unplaced) <= alive(); }
  [[nodiscard]] Cell middle() const { return kernels::cell_of(position); }
  [[nodiscard]] kernels::Frame frame() const { return kernels::Frame::of(middle(), facing); }
  [[nodiscard]] Manoeuvre manoeuvre() const { return orders.empty() ? Manoeuvre::none : orders.front().manoeuvre; }
  [[nodiscard]] bool in_contact(std::int64_t tick) const { return tick - last_contact <= 3 * kTicksPerReview; }
  /// What a faction knows of it.
  [[nodiscard]] const Sighting& as_seen_by(int other) const { return sightings.empty() ? seen : sightings[other]; }
  void needs(Dressing work) { dressing = std::max(dressing, work); }
};

/// What a regiment does with no order.
inline Stance stance_of(const RegimentState& regiment, const Scenario& scenario) {
  const Faction& faction = scenario.factions[regiment.faction];
  return regiment.stance.value_or(faction.control == Control::player ? Stance::hold : faction.stance);
}

/// Whether a regiment stops for the enemies that it meets.
inline bool stops_to_fight(const RegimentState& regiment, const Scenario& scenario) {
  const Manoeuvre manoeuvre = regiment.manoeuvre();
  if (manoeuvre == Manoeuvre::none) return stance_of(regiment, scenario) != Stance::reach;
  return manoeuvre != Manoeuvre::move && manoeuvre != Manoeuvre::give_ground;
}

/// The cells between the bodies of two sightings.
inline int gap_between(const Sighting& one, const Sighting& other) {
  return kernels::walk_length(one.body.gap_to(other.body)) / kernels::kStraight;
}

}  // namespace wf::detail
