// What a unit that has arrived and reloaded does next. docs/battle.md tells the same in words.
#pragma once

#include "kernels/rules/battle/march.hpp"
#include "kernels/rules/battle/potential.hpp"
#include "kernels/rules/battle/target.hpp"

namespace wf::kernels {

struct Decision {
  Intent intent{};
  std::uint32_t victim = kNoSlot;  ///< If it strikes.
  Cell goal{};                     ///< The offset of the cell that its potential drew it to, if any did.
};

/// Works out a decision, and writes nothing.
class Decider {
 public:
  WARFIELD_RULE Decider(const Board& board, const Soldier& self)
      : board_(board), self_(self), guide_(board.guides[self.faction]) {}

  WARFIELD_RULE Decision decide() const {
    const ErrandStep errand = self_.duty == kErrand ? own_errand() : ErrandStep{self_.id};
    const Course course = self_.duty >= kFirstGroup ? board_.groups[self_.duty - kFirstGroup] : guide_.march;
    const bool mobile = board_.kinds[self_.kind].move_ticks > 0;
    const bool marches = mobile && (self_.duty >= kFirstGroup || (self_.duty == kNoOrder && guide_.ai));
    const bool fights = course.fights || !marches;
    const bool thinks = marches && fights && guide_.ai;

    Decision decision;
    if (thinks && wants_to_flee()) {
      decision.intent = flight();
      decision.intent.flags |= Intent::flees;
      if (decision.intent.steps()) return decision;
    }
    const Target target = choose_target(board_, self_, errand.quarry);
    if (errand.step != kNoDirection && !target.ordered) {
      decision.intent = errand_step(errand);
    } else if (marches && !(target && fights) && !(thinks && (decision.intent.flags != 0 || board_.fleeing(self_)))) {
      decision = advance(course.distances, thinks);
    }
    if (target && !decision.intent.steps()) decision.victim = target.slot;
    return decision;
  }

 private:
  /// A unit with nothing urgent to do looks round on one tick in this many.
  static constexpr unsigned kPatience = 4;

  WARFIELD_RULE ErrandStep own_errand() const {
    const std::uint32_t place =
        find_id(board_.errands, board_.errand_count, self_.id, [](const ErrandStep& step) { return step.unit; });
    return place == kNoSlot ? ErrandStep{self_.id} : board_.errands[place];
  }

  WARFIELD_RULE Intent errand_step(const ErrandStep& errand) const {
    if (step_cost(board_.terrain, self_.cell(), errand.step) == kNoDistance) return {};
    const std::uint32_t slot = board_.occupants[self_.cell() + step_of(errand.step)];
    if (slot == kNoSlot) return Intent::to_step(errand.step);
    const Soldier& other = board_.soldiers[slot];
    const bool pushes =
        (errand.may_push || other.duty == kErrand) && yields(board_, other, self_, false) && dares_push(board_, self_);
    return pushes ? Intent::to_step(errand.step, Intent::pushes) : Intent{};
  }

  WARFIELD_RULE bool wants_to_flee() const {
    return board_.badly_hurt(self_) && board_.threat(self_.faction, board_.terrain.index(self_.cell())) > 0 &&
           !can_join_attack(board_, self_);
  }

  /// No step means that it is cornered. The retreat field is some ticks old, so less threat will also do.
  WARFIELD_RULE Intent flight() const {
    Direction step = guide_.retreat != nullptr ? free_step_along(board_, self_, guide_.retreat) : kNoDirection;
    if (step == kNoDirection) {
      step = free_step_down(board_, self_,
                            [this](int index) { return board_.threat(self_.faction, index) * kCellDistance; });
    }
    if (step != kNoDirection || guide_.retreat == nullptr) return Intent::to_step(step);
    return push_along(board_, self_, guide_.retreat, true);
  }

  WARFIELD_RULE Decision advance(const Distance* course, bool thinks) const {
    if (course != nullptr && course[board_.terrain.index(self_.cell())] == kNoDistance) course = nullptr;
    const Patch enemies = board_.presence.enemies_around(self_.cell(), self_.faction);
    const bool in_contact = enemies.any();
    const bool looks_round = board_.chance.draw(self_.id, Purpose::patience) % kPatience == 0;
    const bool weighs =
        thinks && (in_contact || guide_.takes_ground || (course == nullptr && looks_round && restless()));

    const Direction step = course != nullptr && !self_.detours ? free_step_along(board_, self_, course) : kNoDirection;
    // Far from the enemy a column that hunts him moves on by itself, and going round it would only cost time.
    const bool may_jam = in_contact || self_.duty != kNoOrder || !guide_.hunts;
    const bool detours = course != nullptr && step == kNoDirection && (self_.detours || (looks_round && may_jam));

    if (weighs || detours) {
      const Surroundings surroundings(board_, self_, enemies);
      if (weighs && !surroundings.hemmed_in()) {
        const Cell goal = choose_cell(board_, self_, surroundings, enemies, course);
        if (goal != Cell{}) {
          const Direction first = surroundings.step_towards(goal, board_.chance.draw(self_.id, Purpose::step));
          return {Intent::to_step(first), kNoSlot, goal};
        }
      }
      if (detours) {
        if (const Intent way = detour(board_, self_, surroundings, course); way.steps()) return {way};
      }
    }
    if (step != kNoDirection || course == nullptr) return {Intent::to_step(step)};
    // Without an order a unit pushes only those who flee.
    return {self_.duty != kNoOrder || guide_.retreat != nullptr ? push_along(board_, self_, course, false) : Intent{}};
  }

  /// Whether a cell might beat its own although no enemy is near. This spares a waiting army the search.
  WARFIELD_RULE bool restless() const {
    const Tastes& tastes = guide_.tastes;
    return tastes.free_ground != 0 || tastes.enemy_ground != 0 || tastes.friends < 0 ||
           friends_at(board_, self_, self_.cell()) < tastes.friend_cap ||
           board_.threat(self_.faction, board_.terrain.index(self_.cell())) > 0;
  }

  const Board& board_;
  const Soldier& self_;
  const Guide& guide_;
};

}  // namespace wf::kernels
