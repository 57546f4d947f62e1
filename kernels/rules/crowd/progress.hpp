// What an agent that is under way remembers of a step, and what it concludes.
#pragma once

#include "kernels/rules/crowd/decide.hpp"

namespace wf::kernels {

struct Progress {
  const Senses& senses;
  const Decision& decision;
  int squeeze_after;

  WARFIELD_RULE void update(AgentState& agent) const {
    if (senses.flags == 0 &&
        (senses.lean | senses.spread | agent.lean | agent.detour | agent.held | agent.blocked | agent.passing) == 0 &&
        !no_headway()) {
      agent.status = AgentStatus::moving;  // Most steps are like this.
      return;
    }
    const int lean = clamp(whole(bounded(senses.lean) * tuning::kLean), -tuning::kMostLean, tuning::kMostLean);
    agent.lean = static_cast<std::int8_t>((agent.lean + lean) / 2);
    agent.held = counted(agent.held, no_headway() ? 1 : -tuning::kHeldFall);
    agent.detour =
        static_cast<std::int8_t>(senses.has(Senses::obstructed) && slow() ? further_round(agent) : spreading(agent));
    count_blocked_steps(agent);

    const bool still_inside = agent.status == AgentStatus::squeezing && senses.has(Senses::overlapped);
    agent.status = senses.has(Senses::squeezed) || still_inside ? AgentStatus::squeezing
                   : agent.held >= tuning::kHeldWhenJammed      ? AgentStatus::jammed
                                                                : AgentStatus::moving;
    if (!settles(agent)) return;
    agent.velocity = {};
    agent.flags &= ~AgentState::kReturns;
    agent.become(AgentStatus::arrived);
  }

 private:
  WARFIELD_RULE bool slow() const { return decision.pace < tuning::kLittleHeadway; }
  WARFIELD_RULE bool no_headway() const { return decision.headway < tuning::kLittleHeadway; }
  WARFIELD_RULE static int bounded(int sum) { return clamp(sum, -4 * kWhole, 4 * kWhole); }
  WARFIELD_RULE static std::uint8_t counted(std::uint8_t count, int change) {
    return static_cast<std::uint8_t>(clamp(count + change, 0, 255));
  }

  /// It goes round those who will not move by turning ever further to one side, and then tries the other.
  WARFIELD_RULE static int further_round(const AgentState& agent) {
    constexpr int kMost = kRightAngle - 1;
    const int side = (agent.detour != 0 ? agent.detour : agent.lean) < 0 ? -1 : 1;
    return abs(agent.detour) >= kMost ? -side : clamp(agent.detour + side * tuning::kDetourGrowth, -kMost, kMost);
  }

  /// At speed it turns further for as long as it is crowded from one side, and slowly turns back. So a group whose ways
  /// all meet at a corner keeps its width. It does not among opposing streams, whose lanes it would break up; nor at
  /// its goal, which it would circle; nor after a long wait, or a queue would fan out before its door.
  WARFIELD_RULE int spreading(const AgentState& agent) const {
    const bool keeps_course = senses.has(Senses::sees_opposer) || agent.has(AgentState::near_goal);
    int detour = agent.detour;  // NOLINT(bugprone-signed-char-misuse): it is a signed number.
    if (senses.spread != 0 && !keeps_course && agent.held <= tuning::kSpreadHeld) {
      const int speed = max((decision.pace + decision.headway) / 2 - tuning::kSpreadPace, 0);
      detour += (bounded(senses.spread) + senses.wall_spread) * tuning::kSpread * speed / (kWhole * kWhole);
    }
    const bool alone = senses.spread == 0 && senses.flags == 0;
    const int decay = slow() || keeps_course ? tuning::kQuickDecay : alone ? tuning::kDecayAlone : 1;
    const int most = max(tuning::kMostSpread, min(abs(agent.detour), kRightAngle - 1));
    return clamp(detour - clamp(detour, -decay, decay), -most, most);
  }

  WARFIELD_RULE void count_blocked_steps(AgentState& agent) const {
    agent.passing = counted(agent.passing, -1);
    if (senses.has(Senses::beside_settled)) {
      agent.blocked = counted(agent.blocked, slow() ? tuning::kSettlingWhenSlow : no_headway() ? 1 : -1);
      return;
    }
    const bool goes_round = no_headway() && agent.detour != 0 && !senses.has(Senses::sees_opposer);
    const bool opposed = no_headway() && senses.has(Senses::opposed);
    agent.blocked = counted(agent.blocked, opposed ? 1 : goes_round ? 0 : -1);
    if (opposed && squeeze_after != 0 && agent.blocked >= squeeze_after)
      agent.passing = static_cast<std::uint8_t>(tuning::kPassingSteps);
  }

  /// It settles where its group blocks it, or beside a point that it cannot reach. A group would freeze on the near
  /// side of its goal if its agents did not first try to go round, for a time that suits their size and speed.
  WARFIELD_RULE bool settles(const AgentState& agent) const {
    if (!no_headway()) return false;
    const int radius = agent.radius << kCoarseShift;
    const auto patient = [&](int count) { return count < 255 && count * agent.speed < tuning::kPatience * radius; };
    if (senses.has(Senses::beside_settled)) return !patient(agent.blocked);
    const bool barred = senses.has(Senses::obstructed) || senses.has(Senses::walled);
    return barred && agent.group != kNoGroup && agent.has(AgentState::near_goal) && !patient(agent.held);
  }
};

}  // namespace wf::kernels
