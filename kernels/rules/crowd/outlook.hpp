// What an agent works out about itself before it looks at its neighbours.
#pragma once

#include "kernels/rules/crowd/arithmetic.hpp"
#include "kernels/rules/crowd/neighbour.hpp"
#include "kernels/rules/crowd/tuning.hpp"

namespace wf::kernels {

/// The most that others move an agent in a step. Both lengths are coarse.
WARFIELD_RULE int most_push(int radius) { return radius >> 3; }

/// No wall further from its centre than this matters to an agent in a step.
WARFIELD_RULE int reach_for_walls(const AgentState& agent) {
  return ((agent.radius + 2 * most_push(agent.radius)) << kCoarseShift) + agent.speed;
}

/// What avoidance needs of an agent's own state, as `int`s.
struct Walker {
  Fixed2 place;    ///< Coarse.
  Fixed2 heading;  ///< `kUnitLength` long.
  Fixed2 velocity;
  int radius;
  int speed;
  int wanted_speed;
  int acceleration;
  int rank;
  int group;
  int passing;
  int turn;

  WARFIELD_RULE static Walker of(const AgentState& agent) {
    return {.place = agent.coarse_position(),
            .heading = agent.heading(),
            .velocity = agent.velocity,
            .radius = agent.radius,
            .speed = agent.speed,
            .wanted_speed = agent.under_way() ? agent.wanted_speed : agent.speed,
            .acceleration = agent.actual_acceleration(),
            .rank = rank_of(agent),
            .group = static_cast<int>(agent.group),
            .passing = agent.passing != 0 ? 1 : 0,
            .turn = agent.lean + agent.detour};
  }

  /// The middle of its fan of directions.
  WARFIELD_RULE Fixed2 forward() const {
    return turned(heading, unit_vector_of(clamp(turn, -tuning::kSharpestTurn, tuning::kSharpestTurn)));
  }
};

/// Its lengths are coarse.
struct Outlook {
  Fixed2 heading;  ///< These two are `kWhole` long.
  Fixed2 forward;
  Fixed2 fine_forward;  ///< `kUnitLength` long.
  Fixed2 pace;          ///< Its velocity, as a part of its top speed.
  int speed;
  int look;  ///< How far past its rim it heeds others.
  int per_speed;
  int per_look;
  int per_brake;
  int per_elbow_room;
  Fixed2 view_centre;  ///< It sees a disc, which reaches `look` past its rim ahead. A mover sees less behind.
  int view_radius;
  int mate_look;  ///< One of its own group changes nothing across a gap this wide, so it may be skipped.
};

static_assert(tuning::kTrust < kWhole * 7 / 8 && tuning::kElbowRoom <= kWhole, "`mate_look` would be too short");

WARFIELD_RULE Outlook outlook_of(const Walker& self) {
  const auto shortened = [](Fixed2 unit) {
    return Fixed2{unit.x / (kUnitLength / kWhole), unit.y / (kUnitLength / kWhole)};
  };
  const auto part_of_speed = [&](int velocity) { return quotient(velocity * kWhole, max(self.speed, 1)); };
  const Fixed2 fine_forward = self.forward();
  const Fixed2 forward = shortened(fine_forward);
  const int speed = max(self.speed >> kCoarseShift, 1);
  const int look = min(clamp(speed * tuning::kLookSteps, self.radius, self.radius * tuning::kMostLookInRadii),
                       tuning::kMostLookInCells * kCoarseCell);
  const int shift = (look - times(self.radius, tuning::kLookBehind)) / 2 & equal(role_of(self.rank), kMoving);
  const int brake = whole(max(speed * tuning::kBrakeInSteps, self.radius * tuning::kBrakeInRadii));
  return {.heading = {2 * heading_byte(self.heading.x), 2 * heading_byte(self.heading.y)},
          .forward = forward,
          .fine_forward = fine_forward,
          .pace = {part_of_speed(self.velocity.x), part_of_speed(self.velocity.y)},
          .speed = speed,
          .look = look,
          .per_speed = reciprocal(speed),
          .per_look = reciprocal(look),
          .per_brake = reciprocal(brake),
          .per_elbow_room = reciprocal(times(self.radius, tuning::kElbowRoom)),
          .view_centre = self.place + Fixed2{whole(forward.x * shift), whole(forward.y * shift)},
          .view_radius = self.radius + look - shift,
          .mate_look = min(max(2 * brake, self.radius), look + kCoarseCell / 4)};
}

}  // namespace wf::kernels
