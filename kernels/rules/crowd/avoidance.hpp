// How an agent picks its velocity among neighbours. It has a fan of seven directions round its heading. Each neighbour
// limits its speed towards that neighbour, which puts a load on each direction, and it takes the cheapest.
//
// All here is 32-bit arithmetic without branches, so the CPU back end runs it for a vector of agents at once.
#pragma once

#include "kernels/rules/crowd/neighbour.hpp"
#include "kernels/rules/crowd/tuning.hpp"

namespace wf::kernels {

/// About `a / b`, rounded towards 0. A float division is correctly rounded everywhere, and vectors have no other.
WARFIELD_RULE int quotient(int a, int b) { return static_cast<int>(static_cast<float>(a) / static_cast<float>(b)); }
/// Drops the 8 low bits of a product with a fraction, and rounds.
WARFIELD_RULE int whole(int product) { return (product + kWhole / 2) >> kWholeBits; }
WARFIELD_RULE int along(Fixed2 unit, Fixed2 vector) { return whole(unit.x * vector.x + unit.y * vector.y); }
WARFIELD_RULE Fixed2 right_of(Fixed2 vector) { return {-vector.y, vector.x}; }

// A truth here is a mask, with all bits set or none. Compilers narrow a `bool`, and then fail to vectorise.
WARFIELD_RULE int less(int a, int b) { return (a - b) >> 31; }
WARFIELD_RULE int equal(int a, int b) { return less(a ^ b, 1); }  ///< Of numbers that are not negative.
WARFIELD_RULE int choose(int mask, int if_set, int if_not) { return (if_set & mask) | (if_not & ~mask); }

/// A sum over a pile of agents may overflow, and must then still not depend on their order.
WARFIELD_RULE void add_to(int& sum, int term) {
  sum = static_cast<int>(static_cast<unsigned>(sum) + static_cast<unsigned>(term));
}

/// A unit vector turned to the right. `turn` is 128 times the tangent of half the angle, so 128 is a right angle.
WARFIELD_RULE Fixed2 turned(Fixed2 unit, int turn) {
  constexpr int kOne = 128 * 128;
  const int cosine = quotient((kOne - turn * turn) * kUnitLength, kOne + turn * turn);
  const int sine = quotient(turn * 256 * kUnitLength, kOne + turn * turn);
  return {(unit.x * cosine - unit.y * sine) / kUnitLength, (unit.y * cosine + unit.x * sine) / kUnitLength};
}

/// How far past its rim an agent heeds others. All three are coarse.
WARFIELD_RULE int look_of(int radius, int speed) {
  return min(clamp(speed * tuning::kLookSteps, radius, radius * tuning::kMostLookInRadii),
             tuning::kMostLookInCells * kCoarseCell);
}

/// The most that others move an agent in a step, in fine units from a coarse radius.
WARFIELD_RULE int most_push(int radius) { return (radius << kCoarseShift) / 4; }

/// No wall further from its centre than this matters to an agent in a step.
WARFIELD_RULE int reach_for_walls(const AgentState& agent) {
  return (agent.radius << kCoarseShift) + agent.speed + max(agent.speed, 2 * most_push(agent.radius));
}

/// What the rule needs of an agent's own state.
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
};

/// What follows from that, and is the same for each neighbour.
struct Outlook {
  Fixed2 heading;  ///< These two are `kWhole` long.
  Fixed2 forward;  ///< The middle of the fan.
  Fixed2 pace;     ///< Its velocity, as a part of its top speed.
  int speed;       ///< Coarse, as is `look`.
  int look;
  int per_speed;  ///< Reciprocals, with 20 bits after the point.
  int per_look;
  int per_brake;
};

inline constexpr int kFan = 7;

/// What it has gathered from its neighbours.
struct Senses {
  enum Flag { opposed = 1, squeezed = 2, overlapped = 4, beside_settled = 8, obstructed = 16, coincident = 32 };

  /// By direction, from left to right: how many times too fast its top speed would be.
  int loads[kFan] = {};
  int own_load = 0;  ///< The same for the velocity that it has.
  Fixed2 push{};     ///< Coarse.
  Fixed2 aside{};    ///< Where movers want it to step.
  int lean = 0;
  int flags = 0;
};

WARFIELD_RULE Outlook outlook_of(const Walker& self) {
  constexpr int kOne = 1 << 20;
  constexpr int kShorter = kUnitLength / kWhole;
  const Fixed2 forward = turned(self.heading, self.turn);
  const int speed = max(self.speed >> kCoarseShift, 1);
  const int look = look_of(self.radius, speed);
  const int brake = whole(max(speed * tuning::kBrakeInSteps, self.radius * tuning::kBrakeInRadii));
  return {
      {self.heading.x / kShorter, self.heading.y / kShorter},
      {forward.x / kShorter, forward.y / kShorter},
      {quotient(self.velocity.x * kWhole, max(self.speed, 1)), quotient(self.velocity.y * kWhole, max(self.speed, 1))},
      speed,
      look,
      quotient(kOne, speed),
      quotient(kOne, look),
      quotient(kOne, brake)};
}

/// A coarse length times a reciprocal, as a fraction.
WARFIELD_RULE int part_of(int length, int reciprocal) { return length * reciprocal >> (20 - kWholeBits); }

/// Notes that the agent may go along `toward` at the part `room` of its top speed. `heeded` is a mask.
WARFIELD_RULE void limit(const Outlook& outlook, Fixed2 toward, int room, int heeded, Senses& senses) {
  constexpr int kLeastRoom = kWhole / 64;
  constexpr int kCos30 = 222;
  const int weight = quotient(kWhole * kWhole, max(room, kLeastRoom)) & heeded;
  const int ahead = along(outlook.forward, toward) * weight >> kWholeBits;
  const int right = along(right_of(outlook.forward), toward) * weight >> kWholeBits;
  const int most_ahead = ahead * kCos30 >> kWholeBits;
  const int most_right = right * kCos30 >> kWholeBits;
  const int loads[kFan] = {-right, (ahead >> 1) - most_right, most_ahead - (right >> 1),
                           ahead,  most_ahead + (right >> 1), (ahead >> 1) + most_right,
                           right};
  WARFIELD_UNROLL
  for (int ray = 0; ray < kFan; ++ray) senses.loads[ray] = max(senses.loads[ray], loads[ray]);
  senses.own_load = max(senses.own_load, along(outlook.pace, toward) * weight >> kWholeBits);
}

/// Heeds a neighbour whose centre is within 16 cells. One beyond the agent's look changes nothing.
WARFIELD_RULE void meet(const Walker& self, const Outlook& outlook, const Neighbour& other, Senses& senses) {
  const Fixed2 offset = other.offset_from(self.place);
  const int distance = floor_sqrt(offset.x * offset.x + offset.y * offset.y);
  const int per_distance = quotient(1 << 23, max(distance, 1));
  const Fixed2 toward{whole(offset.x * per_distance >> 7), whole(offset.y * per_distance >> 7)};
  const int gap = distance - self.radius - other.radius();
  const int size = min(self.radius, other.radius());
  const int coincident = less(distance, 1);
  const int seen = ~coincident & less(gap, outlook.look);

  // What the two are to each other.
  const int moves = equal(role_of(self.rank), kMoving);
  const int other_moves = equal(role_of(other.rank()), kMoving);
  const int mates = equal(self.group, other.group()) & less(kNoGroup, self.group);
  const int ranked = ~(mates & (moves ^ other_moves));
  const int outranks = ranked & less(other.rank(), self.rank);
  const int outranked = ranked & less(self.rank, other.rank());
  const int opposer = moves & other_moves & less(along(outlook.heading, other.heading()), tuning::kOpposedBelow);
  const int passed = opposer & -(self.passing | other.passing());
  const int heeded = seen & ~passed;
  const int ahead = along(outlook.heading, toward);
  const int to_right = along(right_of(outlook.heading), toward);
  const int approach = -along(other.heading(), toward);

  // Of equals, the one behind yields. Both see the same order, so one of the two can always go on.
  const int yields = clamp(2 * (ahead - approach) + (outranks - outranked) * 8 * kWhole, -kWhole, kWhole);
  const int kept = choose(equal(role_of(self.rank), kResting) & ~outranked, -tuning::kOverlapAtRest,
                          whole(yields * choose(less(0, yields), tuning::kGapOfYielder, tuning::kOverlapOfLeader)));
  const int spare = min(gap, outlook.look) - whole(kept * size);
  const Fixed2 other_velocity{Neighbour::low_half(other.velocity), other.velocity >> 16};
  const int draws_away =
      part_of(clamp(along(toward, other_velocity), -outlook.speed, outlook.speed), outlook.per_speed);
  limit(outlook, toward, part_of(spare, outlook.per_brake) + whole(draws_away * tuning::kTrust), heeded, senses);
  const int push = min(spare, 0) & heeded;
  add_to(senses.push.x, whole(toward.x * push));
  add_to(senses.push.y, whole(toward.y * push));

  const int closeness = (kWhole - part_of(clamp(gap, 0, outlook.look), outlook.per_look)) & heeded;
  const int slower = whole(clamp(ahead - draws_away, 0, kWhole) * tuning::kLeanFromSlower);
  const int hindrance = choose(opposer | ~other_moves, kWhole, slower) & ~outranks;
  const int side = clamp(4 * ((tuning::kKeepRight & opposer) - to_right) + 1, -kWhole, kWhole);
  add_to(senses.lean, whole(whole(side * hindrance) * whole(closeness * max(ahead, 0))));

  // It steps out of the lane of a mover that outranks it, to the side that it is on.
  const int off_lane = -along(right_of(other.heading()), offset);
  const int in_lane = other_moves & outranked & less(0, approach) & less(abs(off_lane), distance - gap);
  const int urge = choose(less(0, off_lane), closeness, -closeness) & in_lane;
  add_to(senses.aside.x, whole(right_of(other.heading()).x * urge));
  add_to(senses.aside.y, whole(right_of(other.heading()).y * urge));

  const int touches = seen & less(gap, size >> 1);
  const int blocks = touches & less(0, ahead);
  senses.flags |= (blocks & opposer & ~passed & Senses::opposed) | (seen & passed & less(gap, 0) & Senses::squeezed) |
                  (seen & less(gap, -(size >> 2)) & Senses::overlapped) |
                  (touches & mates & ~other_moves & Senses::beside_settled) |
                  (blocks & ~other_moves & (mates | outranked) & Senses::obstructed) |
                  (coincident & Senses::coincident);
}

/// Heeds a wall. Its gap is coarse. A little overlap is allowed for, since a slide along the wall undoes it.
WARFIELD_RULE void meet_wall(const Walker& self, const Outlook& outlook, Fixed2 toward, int gap, Senses& senses) {
  const int spare = clamp(gap + self.radius / 4, 0, 4 * outlook.speed);
  limit(outlook, toward, part_of(spare, outlook.per_speed), -1, senses);
}

struct Decision {
  Fixed2 velocity;
  Fixed2 push;
  int slow;        ///< Whether its speed is a small part of what it wants,
  int no_headway;  ///< and whether its speed along its heading is.
};

/// The cheapest direction of the fan, as a unit vector of forward and right, and the load on it.
struct Ray {
  Fixed2 unit;
  int load;
};

WARFIELD_RULE Ray cheapest_ray(const Outlook& outlook, const Senses& senses, int least_load) {
  const int drift = along(right_of(outlook.forward), outlook.pace);
  const int left_cost = choose(less(drift, -kWhole / 16), tuning::kCostOfSameSide, tuning::kCostOfLeft);
  const int right_cost = choose(less(kWhole / 16, drift), tuning::kCostOfSameSide, kWhole);
  Ray best{{kUnitLength, 0}, max(senses.loads[kFan / 2], least_load)};
  int least_cost = best.load * kWhole;
  const auto offer = [&](int ray, Fixed2 unit, int angle_cost, int side_cost) {
    const int load = max(senses.loads[ray], least_load);
    const int cost = load * max(whole(angle_cost * side_cost), kWhole + 1);
    const int cheaper = less(cost, least_cost);
    best = {{choose(cheaper, unit.x, best.unit.x), choose(cheaper, unit.y, best.unit.y)},
            choose(cheaper, load, best.load)};
    least_cost = min(cost, least_cost);
  };
  constexpr int kCos30 = 14189;
  offer(4, {kCos30, kUnitLength / 2}, tuning::kCostAt30, right_cost);
  offer(2, {kCos30, -kUnitLength / 2}, tuning::kCostAt30, left_cost);
  offer(5, {kUnitLength / 2, kCos30}, tuning::kCostAt60, right_cost);
  offer(1, {kUnitLength / 2, -kCos30}, tuning::kCostAt60, left_cost);
  offer(6, {0, kUnitLength}, tuning::kCostAt90, right_cost);
  offer(0, {0, -kUnitLength}, tuning::kCostAt90, left_cost);
  return best;
}

/// The vector, cut to a length. Both lengths are under 2^15.
WARFIELD_RULE Fixed2 no_longer_than(Fixed2 vector, int most) {
  const int length = max(floor_sqrt(vector.x * vector.x + vector.y * vector.y), 1);
  const int cut = min(length, most);
  return {quotient(vector.x * cut, length), quotient(vector.y * cut, length)};
}

WARFIELD_RULE Decision decide(const Walker& self, const Outlook& outlook, const Senses& senses) {
  // Speeds are counted in a unit that brings the top speed under 2^14.
  const int unit = (self.speed >> kUnitBits) + 1;
  const int speed = quotient(self.speed, unit);
  const int wanted = quotient(self.wanted_speed, unit);
  const Ray ray = cheapest_ray(outlook, senses, min(quotient(speed * kWhole, max(wanted, 1)), 1 << 16));
  const int allowed = min(wanted, quotient(speed * kWhole, max(ray.load, kWhole)));
  const Fixed2 forward = turned(self.heading, self.turn);
  const Fixed2 way{(forward.x * ray.unit.x - forward.y * ray.unit.y) / kUnitLength,
                   (forward.y * ray.unit.x + forward.x * ray.unit.y) / kUnitLength};
  const Fixed2 wish{way.x * allowed / kUnitLength, way.y * allowed / kUnitLength};

  // It brakes at once as far as it must, and then changes its velocity as far as it can.
  const int slowing = max(senses.own_load, kWhole) * unit;
  const Fixed2 safe{quotient(self.velocity.x * kWhole, slowing), quotient(self.velocity.y * kWhole, slowing)};
  const Fixed2 velocity = safe + no_longer_than(wish - safe, max(quotient(self.acceleration, unit), 2));

  // A small push moves no agent at rest, as if by friction.
  const Fixed2 sum{clamp(senses.push.x, -kUnitLength, kUnitLength), clamp(senses.push.y, -kUnitLength, kUnitLength)};
  const Fixed2 push = no_longer_than({sum.x * tuning::kPush / kWhole, sum.y * tuning::kPush / kWhole},
                                     most_push(self.radius) >> kCoarseShift);
  const int sticks = equal(role_of(self.rank), kResting) & ~less(self.radius >> 6, abs(push.x) + abs(push.y));
  const int scale = ~sticks & 1 << kCoarseShift;

  const int little = wanted * tuning::kLittleHeadway / kWhole;
  return {{velocity.x * unit, velocity.y * unit},
          {push.x * scale, push.y * scale},
          less(allowed, little),
          less(along(outlook.heading, wish), little)};
}

}  // namespace wf::kernels
