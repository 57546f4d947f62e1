// docs/regiments.md has these rules in words.
#include "host/battle/regiments/morale.hpp"

#include "host/battle/teams.hpp"

namespace wf::detail {
namespace {

/// A smaller regiment takes each loss and blow as if it had this many units.
constexpr int kSmallestCounted = 16;
/// The most that blows in the flank and rear cost in one review, in tenths of `flank_shock`.
constexpr int kMostFlankTenths = 3;
/// A few such blows fall in any melee, so this many hundredths of `flank_shock` are let off in each review.
constexpr int kFreeFlankHundredths = 2;
constexpr int kRecoveryPerReview = kMoralePoint / 2;
/// A rout shakes the friends that are within this many cells.
constexpr int kPanicReach = 16;
constexpr int kMostRallies = 2;
/// The cells that must lie between the middle of a regiment and the nearest enemy that stands.
constexpr int kRoomToRally = 48;

/// `shock` points for each tenth of a regiment that `count` is.
std::int64_t per_tenth(const RegimentState& regiment, int shock, int count) {
  return std::int64_t{shock} * kMoralePoint * 10 * count / std::max(regiment.size, kSmallestCounted);
}

/// A regiment gets over a third of the shock of its losses, and over all other shocks.
int ceiling_of(const RegimentState& regiment, const Rules& rules) {
  const std::int64_t lasting = per_tenth(regiment, rules.loss_shock, regiment.fallen) * 2 / 3;
  return static_cast<int>(std::max<std::int64_t>(regiment.morale.full - lasting, 0));
}

std::int64_t shock_since_review(const RegimentState& regiment, const Rules& rules) {
  const Morale& morale = regiment.morale;
  const kernels::RegimentSurvey& survey = regiment.survey;
  const std::int64_t flank_shock = std::int64_t{rules.flank_shock} * kMoralePoint;
  const std::int64_t flanked = std::clamp<std::int64_t>(
      per_tenth(regiment, rules.flank_shock, morale.flank_blows) - flank_shock * kFreeFlankHundredths / 100, 0,
      flank_shock * kMostFlankTenths / 10);
  const std::int64_t own = std::max<std::int64_t>(survey.own_influence, 1);
  const std::int64_t excess_percent = std::clamp<std::int64_t>(survey.threat - own, 0, 3 * own) * 100 / own;
  // It counts in full once as many are attacked as one side of a square of them has.
  const int side = kernels::floor_sqrt(regiment.alive());
  const std::int64_t outnumbered = excess_percent * rules.odds_shock * kMoralePoint * kTicksPerReview *
                                   std::min(survey.attacked, side) / side / (100 * 100);
  return per_tenth(regiment, rules.loss_shock, morale.fallen) + flanked + outnumbered;
}

void shake(Morale& morale, std::int64_t shock) {
  morale.now = static_cast<int>(std::max<std::int64_t>(morale.now - shock, 0));
}

void rout(Regiments& regiments, int index, const Scenario& scenario, std::int64_t tick) {
  RegimentState& regiment = regiments[index];
  regiment.condition = RegimentCondition::routing;
  regiment.seen.routing = true;
  regiment.morale.routed_at = tick;
  ++regiment.morale.routs;
  regiment.orders.clear();
  regiment.march = {};
  regiments.log(BattleEvent::Type::routed, index);

  // A formation runs back the way it came, and a crowd away from the nearest enemy.
  const std::optional<int> enemy = regiments.nearest_enemy(index, false);
  const Cell from = enemy ? regiments[*enemy].as_seen_by(regiment.faction).middle : regiment.seen.middle;
  const Fixed2 back = reverse_of(regiment.facing);
  const Fixed2 away = way_along(regiment.seen.middle - from, back);
  regiment.facing = regiment.formation != Formation::none && alignment(away, back) > 0 ? back : away;

  // Where more than three such regiments stand by, they share the shock.
  std::vector<RegimentState*> witnesses;
  std::int64_t strength = 0;
  for (int other = 0; other < regiments.count(); ++other) {
    RegimentState& friendly = regiments[other];
    if (!friendly.steady() || gap_between(friendly.seen, regiment.seen) > kPanicReach ||
        !are_friends(scenario, friendly.faction, regiment.faction)) {
      continue;
    }
    witnesses.push_back(&friendly);
    strength += friendly.size;
  }
  const std::int64_t shock = std::int64_t{scenario.rules.rout_shock} * kMoralePoint * regiment.size;
  for (RegimentState* witness : witnesses) {
    shake(witness->morale, shock / std::max<std::int64_t>({regiment.size, witness->size, strength / 3}));
  }
}

bool can_rally(const Regiments& regiments, int index, const Rules& rules, std::int64_t tick) {
  const RegimentState& regiment = regiments[index];
  if (tick - regiment.morale.routed_at < rules.rally_ticks || regiment.morale.routs > kMostRallies ||
      10 * regiment.survey.threatened >= regiment.alive() || 4 * ceiling_of(regiment, rules) < regiment.morale.full) {
    return false;
  }
  const std::optional<int> enemy = regiments.nearest_enemy(index, false);
  if (!enemy) return true;
  const Sighting& seen = regiments[*enemy].as_seen_by(regiment.faction);
  return seen.routing ||
         kernels::chebyshev(seen.body.nearest_to(regiment.seen.middle) - regiment.seen.middle) >= kRoomToRally;
}

void rally(Regiments& regiments, int index, const Rules& rules) {
  RegimentState& regiment = regiments[index];
  regiment.condition = RegimentCondition::steady;
  regiment.seen.routing = false;
  regiment.morale.now = ceiling_of(regiment, rules) / 2;
  regiment.facing = reverse_of(regiment.facing);
  regiment.position = kernels::centre_of(regiment.seen.central);
  if (regiment.formation == Formation::present) regiment.formation = Formation::line;
  regiment.needs(RegimentState::Dressing::form);
  regiment.guide = {};
  regiments.log(BattleEvent::Type::rallied, index);
}

}  // namespace

bool update_morale(Regiments& regiments, const Scenario& scenario, std::int64_t tick) {
  const Rules& rules = scenario.rules;
  std::vector<int> broken;
  bool rallied = false;
  for (int index = 0; index < regiments.count(); ++index) {
    RegimentState& regiment = regiments[index];
    Morale& morale = regiment.morale;
    // Units that never move have nowhere to run.
    if (rules.morale && regiment.steady() && scenario.kinds[regiment.kind].move_ticks > 0) {
      const std::int64_t shock = shock_since_review(regiment, rules);
      shake(morale, shock);
      if (morale.now == 0) {
        broken.push_back(index);
      } else if (shock == 0 && !regiment.in_contact(tick) && tick - regiment.shot_at > 3 * kTicksPerReview) {
        morale.now = std::max(morale.now, std::min(morale.now + kRecoveryPerReview, ceiling_of(regiment, rules)));
      }
    } else if (regiment.condition == RegimentCondition::routing && can_rally(regiments, index, rules, tick)) {
      rally(regiments, index, rules);
      rallied = true;
    }
    morale.fallen = 0;
    morale.flank_blows = 0;
  }
  // Those that this breaks rout at the next review, so the order of the regiments plays no part.
  for (const int index : broken) rout(regiments, index, scenario, tick);
  return rallied || !broken.empty();
}

}  // namespace wf::detail
