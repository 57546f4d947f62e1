#include "host/battle/regiments/general.hpp"

#include <algorithm>

#include "host/battle/cells.hpp"
#include "host/battle/regiments/formation.hpp"
#include "host/battle/regiments/position.hpp"
#include "host/battle/teams.hpp"
#include "kernels/tasks/fields.hpp"

namespace wf::detail {
namespace {

using Phase = BattlePlan::Phase;
using Role = BattlePlan::Role;

constexpr int kTicksPerCommand = 16;
/// It stops waiting for an enemy that has come no nearer, or has not fought, for this long.
constexpr int kPatienceTicks = 200;
/// At least one in this many of the regiments that could stand in the line is kept back.
constexpr int kReserveShare = 3;
/// The cells between two rows of regiments that are not to support each other.
constexpr int kRowInterval = 4;
/// An enemy whose middle is this near to the line has come up.
constexpr int kBattleDistance = 48;
/// Once one in this many of its units has fallen, the enemy is taken to have committed its own.
constexpr int kLossesForCounterattack = 25;

}  // namespace

/// One general's thoughts in one tick.
class Generals::General {
 public:
  General(Generals& all, int faction)
      : all_(all),
        regiments_(all.regiments_),
        scenario_(all.battlefield_.scenario()),
        faction_(faction),
        plan_(all.plans_[faction]) {
    const unsigned team = team_of(scenario_, faction);
    for (int index = 0; index < regiments_.count(); ++index) {
      const RegimentState& regiment = regiments_[index];
      const Sighting& seen = regiment.as_seen_by(faction);
      if ((team >> regiment.faction & 1) == 0 && seen.alive > 0 && !seen.routing) enemies_.push_back(index);
      const bool is_free = !regiment.stance && (regiment.orders.empty() || regiment.ordered_by_general);
      if (regiment.faction == faction && regiment.steady() && is_free && kind_of(index).move_ticks > 0)
        own_.push_back(index);
    }
  }

  void command() {
    if (own_.empty()) return;
    if (plan_.phase == Phase::survey) return enemies_.empty() ? void() : draw_up();
    const bool fighting = std::ranges::any_of(own_, [this](int index) { return is_engaged(index); });
    if (const int gap = gap_to_enemy(); fighting || gap < plan_.nearest_gap - kRowInterval) {
      plan_.nearest_gap = std::min(plan_.nearest_gap, gap);
      plan_.since = all_.tick_;
    }
    const bool may_attack = scenario_.factions[faction_].stance != Stance::hold;
    if (fighting && may_attack && has_taken_losses()) return counterattack();
    if (fighting) {
      send_cavalry_at_weak_flank(false);
      commit_reserve();
    }
    const bool is_time = all_.tick_ - plan_.since > kPatienceTicks || 2 * strength_of(enemies_) < strength_of(own_);
    if (plan_.phase == Phase::await && is_time && may_attack) advance();
    if (plan_.phase == Phase::advance) escort_with_cavalry();
  }

 private:
  [[nodiscard]] const UnitKind& kind_of(int index) const { return scenario_.kinds[regiments_[index].kind]; }
  [[nodiscard]] const Sighting& seen(int index) const { return regiments_[index].as_seen_by(faction_); }
  [[nodiscard]] bool is_engaged(int index) const {
    return regiments_[index].in_contact(all_.tick_) || all_.tick_ - regiments_[index].shot_at < kTicksPerCommand;
  }
  [[nodiscard]] Role role_of(int index) const {
    return plan_.roles.contains(index) ? plan_.roles.at(index) : Role::committed;
  }

  template <class Test>
  [[nodiscard]] static std::vector<int> those_of(const std::vector<int>& some, const Test& test) {
    std::vector<int> chosen;
    std::ranges::copy_if(some, std::back_inserter(chosen), test);
    return chosen;
  }
  [[nodiscard]] std::vector<int> with_role(Role role) const {
    return those_of(own_, [&](int index) { return role_of(index) == role; });
  }
  [[nodiscard]] int nearest_to(Cell at, const std::vector<int>& some) const {
    return std::ranges::min(some, {}, [&](int index) { return kernels::squared_length(seen(index).middle - at); });
  }

  [[nodiscard]] std::int64_t strength_of(const std::vector<int>& some) const {
    std::int64_t health = 0;
    for (const int index : some) health += std::int64_t{seen(index).alive} * kind_of(index).health;
    return health;
  }

  /// The cell of a unit that is near the middle of some regiments.
  [[nodiscard]] Cell middle_of(const std::vector<int>& some) const {
    std::vector<Cell> cells(some.size());
    std::ranges::transform(some, cells.begin(), [this](int index) { return seen(index).middle; });
    return seen(nearest_to(mean_of(cells), some)).central;
  }

  [[nodiscard]] int gap_to_enemy() const {
    return enemies_.empty() ? INT32_MAX
                            : kernels::chebyshev(seen(nearest_to(plan_.position, enemies_)).middle - plan_.position);
  }

  /// How far a regiment lies to the right of the position.
  [[nodiscard]] int aside(int index) const {
    return kernels::along(seen(index).middle - plan_.position, right_of(plan_.facing)) / kUnitLength;
  }

  /// The cell nearest to a place that a regiment can get to.
  [[nodiscard]] Cell reachable(int index, Cell place) const {
    const CostSnapshot& costs = all_.manoeuvres_.planner().costs(all_.battlefield_.mover_of(regiments_[index].kind));
    const Cell from = seen(index).central;
    return costs.nearest_open(nearest_on(scenario_.map.size(), place), 1, from).value_or(from);
  }

  void give(const RegimentOrder& order) { all_.manoeuvres_.give(order, true); }

  // Before the fighting.

  [[nodiscard]] Formation formation_of(int index) const {
    return role_of(index) == Role::cavalry ? Formation::wedge : Formation::line;
  }
  [[nodiscard]] FormationLayout layout_of(int index) const {
    return {formation_of(index), regiments_[index].alive(), 0};
  }

  [[nodiscard]] int width_of(std::span<const int> row) const {
    int width = 0;
    for (const int index : row) width += layout_of(index).width();
    return width;
  }

  /// Sends some regiments to stand side by side, with their front `back` cells behind the position. Returns how far
  /// back their rear is.
  int draw_up_row(std::vector<int> row, int back) {
    std::ranges::stable_sort(row, {}, [this](int index) { return aside(index); });
    int left = -width_of(row) / 2;
    int rear = back;
    for (const int index : row) {
      const FormationLayout layout = layout_of(index);
      const Cell place = plan_.position + cells_along(right_of(plan_.facing), left + layout.width() / 2) -
                         cells_along(plan_.facing, back + layout.depth() / 2);
      give({.regiment = index,
            .manoeuvre = Manoeuvre::hold,
            .waypoints = {reachable(index, place)},
            .facing = bearing_of(plan_.facing),
            .formation = formation_of(index)});
      left += layout.width();
      rear = std::max(rear, back + layout.depth());
    }
    return rear;
  }

  /// Removes and returns as many of the first regiments as fill a frontage.
  std::vector<int> take_row(std::vector<int>& waiting, int frontage) const {
    auto end = waiting.begin();
    for (int width = 0; end != waiting.end() && (width == 0 || width + layout_of(*end).width() / 2 <= frontage);
         ++end) {
      width += layout_of(*end).width();
    }
    std::vector<int> row(waiting.begin(), end);
    waiting.erase(waiting.begin(), end);
    return row;
  }

  void draw_up() {
    int slowest = 0;
    for (const int index : own_) slowest = std::max(slowest, kind_of(index).range == 1 ? kind_of(index).move_ticks : 0);
    for (const int index : own_) {
      const UnitKind& kind = kind_of(index);
      plan_.roles[index] = kind.range > 1 ? Role::shooters : kind.move_ticks < slowest ? Role::cavalry : Role::reserve;
    }
    // Those who are nearest to the enemy stand in front.
    const Cell enemy = middle_of(enemies_);
    std::ranges::stable_sort(own_, {}, [&](int index) { return kernels::squared_length(seen(index).middle - enemy); });
    std::vector<int> foot = with_role(Role::reserve);
    std::vector<int> body = foot.empty() ? own_ : foot;
    body.resize(body.size() - body.size() / kReserveShare);
    const int mover = all_.battlefield_.mover_of(regiments_[body.front()].kind);
    int units = 0;
    for (const int index : own_) units += regiments_[index].alive();
    const ArmyToPlace army{mover, middle_of(own_), width_of(body), 2 * units / width_of(body) + 2 * kRowInterval};
    const Position position = choose_position(all_.battlefield_, all_.manoeuvres_.planner(), army, enemy);
    plan_.position = position.middle;
    plan_.facing = position.facing;
    plan_.phase = Phase::await;
    plan_.since = all_.tick_;

    const std::vector<int> line = take_row(foot, std::min(position.frontage, width_of(body)));
    for (const int index : line) plan_.roles[index] = Role::line;
    int back = draw_up_row(line, 0);
    // The rows behind the line may be wider, so that a large army behind a narrow pass is no column.
    const int frontage = std::max(position.frontage, 2 * kernels::floor_sqrt(units));
    std::vector<int> shooters = with_role(Role::shooters);
    back = draw_up_row(take_row(shooters, position.frontage), back);
    for (std::vector<int> rest : {shooters, foot, with_role(Role::cavalry)}) {
      while (!rest.empty()) back = draw_up_row(take_row(rest, frontage), back + kRowInterval);
    }
  }

  /// Ends a regiment's order, so that it follows its faction's stance.
  void release(int index) {
    plan_.roles[index] = Role::committed;
    if (regiments_[index].manoeuvre() == Manoeuvre::hold) all_.manoeuvres_.cancel_orders(index);
  }

  void advance() {
    plan_.phase = Phase::advance;
    for (const int index : own_) {
      if (role_of(index) != Role::cavalry) release(index);
    }
  }

  /// Alone, the cavalry would be first to meet the enemy.
  void escort_with_cavalry() {
    const std::vector<int> body = with_role(Role::committed);
    if (!body.empty() && !enemies_.empty()) {
      plan_.position = seen(nearest_to(middle_of(enemies_), body)).central;
      plan_.facing = way_along(middle_of(enemies_) - plan_.position, plan_.facing);
    }
    for (const int index : with_role(Role::cavalry)) {
      if (body.empty()) {
        release(index);
        continue;
      }
      const int escorted = nearest_to(seen(index).middle, body);
      if (gap_between(seen(index), seen(escorted)) < kBattleDistance / 2 || !regiments_[index].march.route.empty())
        continue;
      give({.regiment = index, .manoeuvre = Manoeuvre::hold, .waypoints = {reachable(index, seen(escorted).central)}});
    }
  }

  // In the fighting.

  /// The enemy's influence less the team's own, at each of some regiments.
  [[nodiscard]] std::vector<Influence> odds_at(const std::vector<int>& some) const {
    std::vector<Cell> cells(some.size());
    std::ranges::transform(some, cells.begin(), [this](int index) { return seen(index).central; });
    const kernels::Blend balance = all_.fields_.weighted_influence(faction_, 1, -1);
    DeviceState& device = all_.battlefield_.device();
    std::vector<Influence> odds(some.size());
    device.compute(std::span(odds), [&](Influence* out) {
      return kernels::Gather{balance, all_.battlefield_.costs().pitch, device.scratch.cells(cells).data(), out};
    });
    return odds;
  }

  /// Once a good part of the enemy has come up, or `at_once` any, the cavalry rides round to the one of its two
  /// outermost regiments that has the least influence round it.
  void send_cavalry_at_weak_flank(bool at_once) {
    const std::vector<int> cavalry = with_role(Role::cavalry);
    if (cavalry.empty()) return;
    const std::vector<int> engaged = those_of(own_, [this](int index) { return is_engaged(index); });
    const std::vector<int> come_up = those_of(enemies_, [&](int enemy) {
      return kernels::chebyshev(seen(nearest_to(seen(enemy).middle, engaged)).middle - seen(enemy).middle) <=
             kBattleDistance;
    });
    if (come_up.empty()) return;
    if (!at_once && 2 * strength_of(come_up) < std::min(strength_of(enemies_), 4 * strength_of(cavalry))) return;
    const auto [leftmost, rightmost] = std::ranges::minmax(come_up, {}, [this](int enemy) { return aside(enemy); });
    const std::vector<Influence> odds = odds_at({leftmost, rightmost});
    const int side = odds[0] < odds[1] ? -1 : 1;
    const int target = side < 0 ? leftmost : rightmost;
    const Size extent = seen(target).body.size();
    for (const int index : cavalry) {
      const int wide = std::min(std::max(extent.width, extent.height), kBattleDistance) / 2 + regiments_[index].width;
      const Cell flank = seen(target).central + cells_along(right_of(plan_.facing), side * wide);
      give({.regiment = index, .manoeuvre = Manoeuvre::advance, .waypoints = {reachable(index, flank)}});
      give({.regiment = index, .manoeuvre = Manoeuvre::charge, .target = target, .queued = true});
      plan_.roles[index] = Role::committed;
    }
  }

  /// One regiment of the reserve goes to stand where the odds are worst: by a regiment of the line that is shaken, or
  /// by shooters whom the enemy has got at. The line's idle regiments go when the reserve is spent.
  void commit_reserve() {
    std::vector<int> reserve = those_of(with_role(Role::reserve), [this](int index) { return !is_engaged(index); });
    if (reserve.empty()) reserve = those_of(with_role(Role::line), [this](int index) { return !is_engaged(index); });
    const std::vector<int> shaken = those_of(own_, [this](int index) {
      const RegimentState& regiment = regiments_[index];
      const bool wavers = role_of(index) == Role::line && 3 * regiment.morale.now < 2 * regiment.morale.full;
      return regiment.in_contact(all_.tick_) && (wavers || role_of(index) == Role::shooters);
    });
    if (reserve.empty() || shaken.empty()) return;
    const std::vector<Influence> odds = odds_at(shaken);
    const int helped = shaken[std::ranges::max_element(odds) - odds.begin()];
    const int index = nearest_to(seen(helped).middle, reserve);
    give({.regiment = index,
          .manoeuvre = Manoeuvre::hold,
          .waypoints = {reachable(index, regiments_[helped].middle())},
          .facing = bearing_of(regiments_[helped].facing)});
    plan_.roles[index] = Role::line;
    plan_.roles[helped] = Role::committed;
  }

  [[nodiscard]] bool has_taken_losses() const {
    std::int64_t units = 0;
    std::int64_t fallen = 0;
    for (const RegimentState& regiment : regiments_.data().all) {
      if (regiment.faction != faction_) continue;
      units += regiment.size;
      fallen += regiment.fallen;
    }
    return fallen * kLossesForCounterattack >= units;
  }

  /// Every regiment that has no enemy before it breaks ranks and goes in. Formations would take too long to wheel and
  /// to pass through each other, while the enemy beat those who are fighting.
  void counterattack() {
    plan_.phase = Phase::advance;
    send_cavalry_at_weak_flank(true);
    for (const int index : own_) {
      release(index);
      const bool rides = !regiments_[index].orders.empty();
      if (regiments_[index].formed() && !rides && !is_engaged(index)) {
        give({.regiment = index, .formation = Formation::none});
      }
    }
  }

  Generals& all_;
  const Regiments& regiments_;
  const Scenario& scenario_;
  int faction_;
  BattlePlan& plan_;
  std::vector<int> own_;
  std::vector<int> enemies_;
};

void Generals::command() {
  if (tick_ % kTicksPerCommand != 0) return;
  for (int faction = 0; faction < std::ssize(plans_); ++faction) {
    if (battlefield_.scenario().factions[faction].general) General(*this, faction).command();
  }
}

}  // namespace wf::detail
