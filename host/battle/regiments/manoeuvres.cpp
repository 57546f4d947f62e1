#include "host/battle/regiments/manoeuvres.hpp"

#include "host/battle/battle_fields.hpp"
#include "host/battle/cells.hpp"
#include "host/battle/regiments/formation.hpp"
#include "host/battle/regiments/march.hpp"
#include "host/battle/teams.hpp"

namespace wf::detail {
namespace {

using Dressing = RegimentState::Dressing;
using kernels::chebyshev;

// As percentages of the units' own speed. A formation marches slower than they do, so that they can catch up with it.
constexpr int kMarchPace = 80;
constexpr int kChargePace = 100;
constexpr int kPressingPace = 40;
constexpr int kGivingGroundPace = 15;

/// The other regiments that need a path wait for a later tick.
constexpr int kSearchesPerTick = 8;
constexpr int kReviewsPerThought = 4;
/// It gives up waiting for those who are late when their number has not fallen for this many reviews.
constexpr int kReviewsToWait = 12;
constexpr int kReviewsToForm = 48;
/// A goal that is nearer than this, or than its width, it reaches without turning towards it.
constexpr int kSideStep = 16;
/// The cells that it leaves between its front and a friend that is ahead of it.
constexpr int kMarchInterval = 8;

bool is_attack(Manoeuvre manoeuvre) { return manoeuvre == Manoeuvre::charge || manoeuvre == Manoeuvre::pursue; }

void stop(March& march) {
  march.route.clear();
  march.goal.reset();
  march.facing.reset();
}

/// The last cell of the map on a ray.
Cell edge_ahead(Cell from, Fixed2 way, Size map) {
  int cells = 0;
  for (int stride = 2 * kMaxSide; stride > 0; stride /= 2) {
    if (map.contains(from + cells_along(way, cells + stride))) cells += stride;
  }
  return from + cells_along(way, cells);
}

/// The point of an enemy that a regiment should make for: on a formation, the nearest one well within its ranks.
Cell point_of_attack(const RegimentState& regiment, const RegimentState& enemy) {
  const Sighting& seen = enemy.as_seen_by(regiment.faction);
  if (regiment.march.found_nobody || !enemy.formed() || !has_own_shape(enemy.formation)) return seen.central;
  const kernels::Frame frame = kernels::Frame::of(seen.middle, enemy.facing);
  const Cell offset = frame.offset_of(regiment.middle());
  const int aside = std::max(enemy.width - regiment.width, enemy.width / 2) / 2;
  return seen.bounds.nearest_to(frame.cell_of({0, std::clamp(offset.y, -aside, aside)}));
}

}  // namespace

void Manoeuvres::give(const RegimentOrder& order, bool by_general) {
  RegimentState& regiment = regiments_[order.regiment];
  regiments_.log(BattleEvent::Type::ordered, order.regiment);
  regiment.ordered_by_general = by_general;
  if (order.queued && !regiment.orders.empty()) return regiment.orders.push_back(order);
  const bool replaces = order.manoeuvre != Manoeuvre::none || order.stance || order.formation == Formation::none;
  if (replaces) regiment.orders.clear();
  if (order.facing) {
    // The order that goes on must not turn it back.
    std::erase_if(regiment.orders,
                  [](const RegimentOrder& old) { return !old.queued && old.manoeuvre == Manoeuvre::none; });
    for (RegimentOrder& old : regiment.orders) {
      if (!old.queued && old.facing) old.facing = order.facing;
    }
  }
  regiment.orders.insert(regiment.orders.begin(), order);
  begin_order(order.regiment);
}

void Manoeuvres::begin_order(int index) {
  RegimentState& regiment = regiments_[index];
  RegimentOrder& order = regiment.orders.front();
  order.queued = false;
  regiment.newly_ordered = true;
  regiment.march = {};
  if (order.stance) regiment.stance = order.stance;
  if (regiment.formation == Formation::none) {
    // A crowd forms as it goes, and already facing the right way.
    const Cell way = order.waypoints.empty() ? Cell{} : order.waypoints.front() - regiment.middle();
    regiment.facing = order.facing ? vector_of(*order.facing) : way_along(way, regiment.facing);
    regiment.march.reviews_without_waiting = kReviewsToForm;
  }
  const Formation formation =
      order.formation.value_or(regiment.formation == Formation::none ? Formation::present : regiment.formation);
  if (formation != regiment.formation || order.formation || order.files > 0) {
    regiment.formation = formation;
    regiment.files = order.files;
    regiment.needs(Dressing::form);
    if (formation == Formation::present) take_present_shape(regiment);
    if (formation == Formation::none) regiment.stance.reset();
  }
  if (order.manoeuvre == Manoeuvre::advance && order.waypoints.empty()) {
    if (order.facing) regiment.march.facing = vector_of(*order.facing);
    order.waypoints = {
        edge_ahead(regiment.middle(), regiment.march.facing.value_or(regiment.facing), scenario_.map.size())};
  }
  if (order.manoeuvre != Manoeuvre::none || (order.facing && regiment.formed())) return;
  regiment.orders.erase(regiment.orders.begin());
  // The order that it had goes on, without forming up again.
  if (!regiment.orders.empty() && regiment.orders.front().queued) begin_order(index);
}

void Manoeuvres::finish_order(int index) {
  RegimentState& regiment = regiments_[index];
  regiments_.log(BattleEvent::Type::order_done, index);
  regiment.orders.erase(regiment.orders.begin());
  regiment.march = {};
  if (has_own_shape(regiment.formation)) regiment.needs(Dressing::close_ranks);
  if (!regiment.orders.empty() && regiment.orders.front().queued) begin_order(index);
}

void Manoeuvres::cancel_orders(int index) {
  RegimentState& regiment = regiments_[index];
  regiment.orders.clear();
  regiment.march = {};
  regiment.newly_ordered = true;
}

void Manoeuvres::forget_routes() {
  for (int index = 0; index < regiments_.count(); ++index) {
    stop(regiments_[index].march);
    regiments_[index].newly_ordered = true;
  }
}

bool Manoeuvres::may_replan(const RegimentState& regiment) const {
  // The seed deals out the turns, so that a regiment gains nothing by its index.
  const auto index = static_cast<std::uint32_t>(&regiment - &regiments_[0]);
  const std::uint64_t turn = kernels::Rng(scenario_.seed, 0).draw(index, kernels::Purpose::turns);
  return regiment.newly_ordered || (tick_ / kTicksPerReview + turn) % kReviewsPerThought == 0;
}

void Manoeuvres::head_for(RegimentState& regiment, Cell goal) {
  const March& march = regiment.march;
  if (march.goal == goal || planner_.go_straight(regiment, goal)) return;
  // The route to an enemy that moves is kept while its end is off by less than a quarter of the way.
  const bool will_do =
      march.goal && !march.route.empty() && 4 * chebyshev(goal - *march.goal) < chebyshev(goal - regiment.middle());
  if (will_do) return;
  if (searches_left_-- > 0) planner_.find_route(regiment, goal);
}

void Manoeuvres::follow_field(RegimentState& regiment) {
  const March& march = regiment.march;
  const bool runs_short = std::ssize(march.route) < kernels::TraceRoutes::kSteps * 2 / 3;
  if (march.goal || march.route.empty() || (may_replan(regiment) && (runs_short || march.waited > 0))) {
    to_trace_.push_back(&regiment);
  }
}

bool Manoeuvres::follow_waypoints(RegimentState& regiment) {
  RegimentOrder& order = regiment.orders.front();
  March& march = regiment.march;
  std::vector<Cell>& waypoints = order.waypoints;
  if (!waypoints.empty() && march.goal == waypoints.front() && march.route.empty()) {
    waypoints.erase(waypoints.begin());
    march.goal.reset();
  }
  if (!waypoints.empty()) head_for(regiment, waypoints.front());

  const int way_left = waypoints.empty() ? 0 : chebyshev(waypoints.front() - regiment.middle());
  const bool is_near = march.route.size() <= 1 && way_left <= std::max(kSideStep, regiment.width);
  march.facing.reset();
  if (is_near || order.manoeuvre == Manoeuvre::give_ground) march.facing = regiment.facing;
  if (order.facing && (waypoints.empty() || order.manoeuvre == Manoeuvre::give_ground)) {
    march.facing = vector_of(*order.facing);
  }

  const bool has_formed = 8 * regiment.survey.late <= regiment.alive() || march.waited >= kReviewsToWait;
  const bool stays = order.manoeuvre == Manoeuvre::hold && regiment.orders.size() == 1;
  return waypoints.empty() && has_turned(regiment) && has_formed && !stays && !regiment.newly_ordered;
}

void Manoeuvres::close_with(RegimentState& regiment, const RegimentState& enemy, bool by_field) {
  March& march = regiment.march;
  const bool in_contact = regiment.in_contact(tick_);
  if (march.goal && march.route.empty()) march.found_nobody = !in_contact;
  const int gap = gap_between(regiment.seen, enemy.as_seen_by(regiment.faction));
  if (gap > 32 && !march.route.empty() && !may_replan(regiment)) return;

  // While the enemy lies before its front it goes straight on, so that neighbours stay in line.
  const Cell point = point_of_attack(regiment, enemy);
  const Cell offset = regiment.frame().offset_of(point);
  const bool lies_ahead = offset.x > 0 && std::abs(offset.y) <= std::max(regiment.width / 4, offset.x / 8);
  const Cell ahead = regiment.middle() + cells_along(regiment.facing, offset.x);
  march.facing.reset();
  if (lies_ahead && scenario_.map.size().contains(ahead) && planner_.go_straight(regiment, ahead)) {
    march.facing = regiment.facing;
  } else if (!by_field) {
    head_for(regiment, point);
  } else if (!planner_.go_straight(regiment, point)) {
    follow_field(regiment);
  }
}

bool Manoeuvres::charge(int index) {
  RegimentState& regiment = regiments_[index];
  RegimentOrder& order = regiment.orders.front();
  const bool pursues = order.manoeuvre == Manoeuvre::pursue;
  if (!order.target) order.target = regiments_.nearest_enemy(index, pursues);
  if (!order.target) return true;
  const Sighting& enemy = regiments_[*order.target].as_seen_by(regiment.faction);
  if (enemy.alive == 0 || (enemy.routing && !pursues)) return true;
  regiment.march.target = order.target;
  close_with(regiment, regiments_[*order.target], false);
  return false;
}

void Manoeuvres::follow_stance(int index) {
  RegimentState& regiment = regiments_[index];
  March& march = regiment.march;
  const Faction& faction = scenario_.factions[regiment.faction];
  const Stance stance = stance_of(regiment, scenario_);
  if (stance == Stance::hold) return stop(march);
  const bool by_field = marches(faction) && stance == faction.stance;
  if (stance != Stance::assault || (by_field && faction.objective)) {
    return by_field ? follow_field(regiment) : head_for(regiment, *faction.objective);
  }
  const auto is_gone = [&](int target) {
    const Sighting& enemy = regiments_[target].as_seen_by(regiment.faction);
    return enemy.alive == 0 || enemy.routing;
  };
  if (may_replan(regiment) || (march.target && is_gone(*march.target)))
    march.target = regiments_.nearest_enemy(index, false);
  // The middle of a crowd may be far behind its nearest units, to which the field leads.
  const bool is_crowd = march.target && !regiments_[*march.target].formed();
  if (march.target && !(is_crowd && by_field)) return close_with(regiment, regiments_[*march.target], by_field);
  march.facing.reset();
  by_field ? follow_field(regiment) : stop(march);
}

bool Manoeuvres::waits_for_stragglers(RegimentState& regiment) const {
  March& march = regiment.march;
  const kernels::RegimentSurvey& survey = regiment.survey;
  // Those who queue behind it wait for it to make room, if any of them has kept up.
  const int late = survey.cramped > 1 && !march.route.empty() ? 0 : survey.late;
  if (march.reviews_without_waiting > 0 || 4 * late <= regiment.alive() - survey.fighting - survey.lost) {
    march.reviews_without_waiting = std::max(march.reviews_without_waiting - 1, 0);
    march.fewest_late = INT32_MAX;
    march.waited = march.route.empty() && late > 0 ? std::min(march.waited + 1, kReviewsToWait) : 0;
    return false;
  }
  march.waited = late < march.fewest_late ? 0 : std::min(march.waited + 1, kReviewsToWait);
  march.fewest_late = std::min(march.fewest_late, late);
  if (march.waited < kReviewsToWait || regiment.in_contact(tick_)) return true;

  // They are not coming. It forms again, where they are if that is far back, and goes on.
  march.reviews_without_waiting = kReviewsToWait / 2;
  if (has_own_shape(regiment.formation)) regiment.needs(Dressing::form);
  if (!march.route.empty() && chebyshev(regiment.seen.central - regiment.middle()) > kSideStep / 2) {
    regiment.position = kernels::centre_of(regiment.seen.central);
    stop(march);
  }
  return true;
}

void Manoeuvres::set_pace(RegimentState& regiment) {
  March& march = regiment.march;
  const kernels::RegimentSurvey& survey = regiment.survey;
  const Manoeuvre manoeuvre = regiment.manoeuvre();
  const bool in_contact = regiment.in_contact(tick_);
  march.stands = false;
  if (manoeuvre == Manoeuvre::give_ground) {
    march.pace = kGivingGroundPace;
    march.stands = !in_contact || waits_for_stragglers(regiment);
    return;
  }
  march.pace = waits_for_stragglers(regiment) ? 0 : is_attack(manoeuvre) ? kChargePace : kMarchPace;
  if (regiment.formation == Formation::square) march.pace /= 2;
  if (!stops_to_fight(regiment, scenario_)) return;

  const UnitKind& kind = scenario_.kinds[regiment.kind];
  if (kind.range > 1) {
    const bool is_close =
        march.target && survey.fighting > 0 &&
        gap_between(regiment.seen, regiments_[*march.target].as_seen_by(regiment.faction)) <= kind.range / 2;
    march.stands = in_contact || is_close || 2 * survey.fighting >= regiment.alive();
    return;
  }
  if (!in_contact || 8 * survey.fighting < std::min(regiment.width, regiment.alive())) return;
  // In a melee it neither turns nor leaves. It presses on as fast as its fighters gain ground.
  const Fixed2 way = way_along(cell_ahead(regiment, kSideStep) - regiment.middle(), {});
  march.facing = regiment.facing;
  march.pace = alignment(way, regiment.facing) > 50 && survey.fighters_lag < survey.fighting ? kPressingPace : 0;
}

// A regiment that marches to the attack does not walk into a friend that is doing the same ahead of it.
void Manoeuvres::keep_interval(int index) {
  RegimentState& regiment = regiments_[index];
  March& march = regiment.march;
  const std::optional<int> earlier = std::exchange(march.behind, std::nullopt);
  const Manoeuvre manoeuvre = regiment.manoeuvre();
  if ((manoeuvre != Manoeuvre::none && manoeuvre != Manoeuvre::advance) || march.route.empty()) return;
  const bool shoots = scenario_.kinds[regiment.kind].range > 1;
  const Cell probe = cell_ahead(regiment, regiment.depth / 2 + (shoots ? 2 : kMarchInterval));
  const auto blocks = [&](int other) {
    const RegimentState& ahead = regiments_[other];
    if (!ahead.seen.body.contains(probe) || other == index || !ahead.formed() ||
        !are_friends(scenario_, ahead.faction, regiment.faction) ||
        (ahead.march.route.empty() && !ahead.in_contact(tick_)) || (!shoots && scenario_.kinds[ahead.kind].range > 1) ||
        alignment(ahead.facing, regiment.facing) <= 0 ||
        kernels::along(ahead.seen.middle - regiment.seen.middle, regiment.facing) <= 0) {
      return false;
    }
    // No ring of regiments may wait for each other.
    std::optional<int> first = other;
    for (int length = 0; first && first != index && length < regiments_.count(); ++length)
      first = regiments_[*first].march.behind;
    return !first;
  };
  if (earlier && blocks(*earlier)) march.behind = earlier;
  const bool looks = may_replan(regiment);
  for (int other = 0; looks && !march.behind && other < regiments_.count(); ++other) {
    if (blocks(other)) march.behind = other;
  }
  march.stands = march.stands || march.behind;
}

void Manoeuvres::steer(int index) {
  RegimentState& regiment = regiments_[index];
  while (regiment.formed() && !regiment.orders.empty() &&
         (is_attack(regiment.manoeuvre()) ? charge(index) : follow_waypoints(regiment))) {
    finish_order(index);
  }
  if (!regiment.formed()) return;
  if (regiment.orders.empty()) follow_stance(index);
  set_pace(regiment);
  keep_interval(index);
  const int losses = regiment.fallen - regiment.fallen_when_dressed;
  if (has_own_shape(regiment.formation) && 4 * losses >= std::min(regiment.width, regiment.alive()) &&
      may_replan(regiment)) {
    regiment.needs(Dressing::close_ranks);
  }
}

void Manoeuvres::advance(const kernels::BattleView& battle) {
  const auto is_due = [this](const RegimentState& regiment) {
    return regiment.formed() && (regiment.newly_ordered || tick_ % kTicksPerReview == 0);
  };
  searches_left_ = kSearchesPerTick * (tick_ % kTicksPerReview == 0 ? kTicksPerReview : 1);
  to_trace_.clear();
  for (int index = 0; index < regiments_.count(); ++index) {
    if (is_due(regiments_[index])) steer(index);
  }
  if (!to_trace_.empty()) planner_.trace_routes(to_trace_, battle);
  for (int index = 0; index < regiments_.count(); ++index) {
    RegimentState& regiment = regiments_[index];
    if (is_due(regiment)) planner_.plan_guide(regiment);
    if (regiment.formed()) march_on(regiment, battlefield_);
    regiment.newly_ordered = false;
  }
  regiments_.dress();
  regiments_.publish();
}

}  // namespace wf::detail
