// What an agent gathers from its neighbours and the walls. It has a fan of seven directions, 30 degrees apart. Each
// neighbour limits its speed towards that neighbour, which puts a load on each direction. All is gathered by sums,
// maxima and ors, so the order of the neighbours cannot show.
#pragma once

#include "kernels/rules/crowd/outlook.hpp"

namespace wf::kernels {

inline constexpr int kFan = 7;

struct Senses {
  enum Flag {
    sees_opposer = 1,
    opposed = 2,          ///< An opposer touches it in front.
    squeezed = 4,         ///< It overlaps an opposer, and one of the two is passing.
    overlapped = 8,       ///< By anyone, and deeply.
    coincident = 16,      ///< Another has the same centre.
    drops_back = 32,      ///< It must let another cross.
    beside_settled = 64,  ///< It touches one of its group who has arrived.
    obstructed = 128,     ///< One who will not move touches it in front,
    walled = 256,         ///< or a wall does.
  };

  int loads[kFan] = {};  ///< By direction, from left to right: how many times too fast its top speed would be.
  int own_load = 0;      ///< The same for the velocity that it has.
  Fixed2 push{};         ///< Coarse.
  Fixed2 aside{};        ///< Where movers want it to step.
  int lean = 0;          ///< How much more those in its way are on its left than on its right,
  int spread = 0;        ///< and how much more its group crowds it there.
  int wall_spread = 0;   ///< The same for walls.
  int flags = 0;

  WARFIELD_RULE bool has(Flag flag) const { return (flags & flag) != 0; }
};

/// Notes that the agent may go along `toward` at the part `room` of its top speed.
WARFIELD_RULE void limit(const Outlook& outlook, Fixed2 toward, int room, Senses& senses) {
  constexpr int kCos30 = 222;
  const int weight = quotient(kWhole * kWhole, max(room, tuning::kLeastRoom));
  const int ahead = times(along(outlook.forward, toward), weight);
  const int right = times(along(right_of(outlook.forward), toward), weight);
  const int most_ahead = times(ahead, kCos30);
  const int most_right = times(right, kCos30);
  const int loads[kFan] = {-right, (ahead >> 1) - most_right, most_ahead - (right >> 1),
                           ahead,  most_ahead + (right >> 1), (ahead >> 1) + most_right,
                           right};
  WARFIELD_UNROLL
  for (int ray = 0; ray < kFan; ++ray) senses.loads[ray] = max(senses.loads[ray], loads[ray]);
  senses.own_load = max(senses.own_load, times(along(outlook.pace, toward), weight));
}

/// Where a neighbour is.
struct Bearing {
  Fixed2 toward;  ///< `kWhole` long, or (0, 0) if the two have one centre.
  int gap;        ///< Between the rims; coarse.
  int seen;       ///< Whether it reaches into the agent's view. One that does not changes nothing.
};

/// The neighbour's centre is within 16 cells.
WARFIELD_RULE Bearing bearing_of(const Walker& self, const Outlook& outlook, const Neighbour& other) {
  constexpr int kSpareBits = 15;
  const Fixed2 offset = other.offset_from(self.place);
  const int distance = short_length(offset);
  const int per_distance = quotient(kWhole << kSpareBits, max(distance, 1));
  const auto part = [&](int length) { return (length * per_distance + (1 << kSpareBits) / 2) >> kSpareBits; };
  const Fixed2 in_view = offset + self.place - outlook.view_centre;
  const int reach = outlook.view_radius + other.radius();
  return {{part(offset.x), part(offset.y)},
          distance - self.radius - other.radius(),
          less(in_view.x * in_view.x + in_view.y * in_view.y, reach * reach)};
}

/// What two agents are to each other, as masks.
struct Relation {
  int other_moves;
  int mates;
  int outranks;
  int outranked;
  int opposers;
  int alignment;  ///< No mask, but the cosine between their headings.
};

WARFIELD_RULE Relation relation_of(const Walker& self, const Outlook& outlook, const Neighbour& other) {
  const int moves = equal(role_of(self.rank), kMoving);
  const int other_moves = equal(role_of(other.rank()), kMoving);
  const int mates = equal(self.group, other.group()) & less(kNoGroup, self.group);
  const int ranked = ~(mates & (moves ^ other_moves));  // Nobody pushes into a settled group of its own.
  const int alignment = along(outlook.heading, other.heading());
  return {other_moves,
          mates,
          ranked & less(other.rank(), self.rank),
          ranked & less(self.rank, other.rank()),
          moves & other_moves & less(alignment, tuning::kOpposedBelow),
          alignment};
}

/// How far within the agent's elbow room a gap is, as a fraction.
WARFIELD_RULE int crowding_at(const Outlook& outlook, int gap) {
  return clamp(kWhole - part_of(gap, outlook.per_elbow_room), 0, kWhole);
}

WARFIELD_RULE int closeness_at(const Outlook& outlook, int gap) {
  return kWhole - part_of(clamp(gap, 0, outlook.look), outlook.per_look);
}

/// Heeds a neighbour, and returns the room for `limit`.
WARFIELD_RULE int meet(const Walker& self, const Outlook& outlook, const Neighbour& other, const Bearing& bearing,
                       Senses& senses) {
  const Relation is = relation_of(self, outlook, other);
  const Fixed2 toward = bearing.toward;
  const int gap = min(bearing.gap, outlook.look);
  const int size = min(self.radius, other.radius());
  const int passed = is.opposers & -(self.passing | other.passing());
  const int heeded = bearing.seen & ~passed;
  const int ahead = along(outlook.heading, toward);

  // The leader of two allows more overlap, and so pushes the other away. Of equals, it is the one in front. Both see
  // the same order, so one of them can always go on.
  const int behind = ahead + along(other.heading(), toward);
  const int leads = clamp((is.outranked - is.outranks) * 8 * kWhole - 2 * behind, 0, kWhole);
  const int allowed = choose(equal(role_of(self.rank), kResting), tuning::kOverlapAtRest & ~is.outranked,
                             times(leads, tuning::kOverlapOfLeader));
  const int spare = gap + times(size, allowed);
  const int push = min(spare, 0) & heeded;
  add_to(senses.push.x, whole(toward.x * push));
  add_to(senses.push.y, whole(toward.y * push));

  // Two strangers who must cross would walk abreast for ever, unless one dropped back: the one behind, or else the one
  // who has the other on its right.
  const int touches = less(gap, size >> 1);
  const int to_right = along(right_of(outlook.heading), toward);
  const int converge = less(0, ahead) & less(behind + tuning::kLeastClosing, 2 * ahead - (ahead & is.opposers)) &
                       less(tuning::kHeadOnBelow, is.alignment) & (less(gap, size) | is.opposers);
  const int drops_back = converge &
                         less(0, behind + choose(less(0, to_right), tuning::kRightOfWay, -tuning::kRightOfWay)) &
                         is.other_moves & ~is.mates & ~is.outranks;

  // It leans away from strangers in its way, and to the right of an opposer who is dead ahead. That sorts opposing
  // streams into lanes.
  const int hinders = heeded & (is.opposers | ~is.other_moves) & ~is.mates & ~is.outranks & ~drops_back;
  const int to_left = (tuning::kKeepRight & is.opposers) - to_right;
  const int side = clamp(tuning::kSideSharpness * to_left + kWhole / 16, -kWhole, kWhole);
  add_to(senses.lean, whole(times(closeness_at(outlook, gap), max(ahead, 0)) * side) & hinders);
  add_to(senses.spread, -whole(along(right_of(outlook.forward), toward) * crowding_at(outlook, gap)) & heeded &
                            is.mates & is.other_moves & ~is.opposers);

  const int blocks = touches & less(0, ahead);
  const int flags = (Senses::drops_back & drops_back) | (Senses::sees_opposer & is.opposers & ~is.mates) |
                    (Senses::opposed & blocks & is.opposers & ~passed) | (Senses::squeezed & passed & less(gap, 0)) |
                    (Senses::overlapped & less(gap, -(size >> 2))) |
                    (Senses::beside_settled & touches & is.mates & ~is.other_moves) |
                    (Senses::obstructed & blocks & (is.mates | is.outranked) & ~is.other_moves) |
                    (Senses::coincident & less(gap + self.radius + other.radius(), 1));
  senses.flags |= flags & bearing.seen;

  constexpr int kNoLimit = 2 * kWhole * kWhole;
  const int draws_away =
      part_of(clamp(along(toward, other.velocity()), -outlook.speed, outlook.speed), outlook.per_speed);
  return choose(heeded, part_of(spare, outlook.per_brake) + times(draws_away, tuning::kTrust), kNoLimit);
}

/// An agent that is not under way steps out of the lane of a mover that outranks it, to the side that it is on.
WARFIELD_RULE void make_way(const Walker& self, const Outlook& outlook, const Neighbour& other, const Bearing& bearing,
                            Senses& senses) {
  const Relation is = relation_of(self, outlook, other);
  const Fixed2 right = right_of(other.heading());
  const int off_lane = -along(right, other.offset_from(self.place));
  const int in_lane = bearing.seen & is.other_moves & is.outranked & less(along(other.heading(), bearing.toward), 0) &
                      less(abs(off_lane), self.radius + other.radius());
  const int closeness = closeness_at(outlook, bearing.gap);
  const int urge = choose(less(0, off_lane), closeness, -closeness) & in_lane;
  add_to(senses.aside.x, whole(right.x * urge));
  add_to(senses.aside.y, whole(right.y * urge));
}

WARFIELD_RULE void meet_neighbour(const Walker& self, const Outlook& outlook, Neighbour other, Senses& senses) {
  const Bearing bearing = bearing_of(self, outlook, other);
  if (self.group == other.group() && self.group != kNoGroup && bearing.gap >= outlook.mate_look) return;
  limit(outlook, bearing.toward, meet(self, outlook, other, bearing, senses), senses);
  if (role_of(self.rank) != kMoving) make_way(self, outlook, other, bearing, senses);
}

/// The gap is coarse. A little overlap is allowed for, since the slide along the wall undoes it.
WARFIELD_RULE void meet_wall(const Walker& self, const Outlook& outlook, Fixed2 toward, int gap, Senses& senses) {
  const int spare = clamp(gap + times(self.radius, tuning::kOverlapOfWalls), 0, 4 * outlook.speed);
  limit(outlook, toward, part_of(spare, outlook.per_speed), senses);
  if (gap < self.radius / 8 && along(outlook.heading, toward) > kWhole / 2) senses.flags |= Senses::walled;
  senses.wall_spread -= whole(along(right_of(outlook.heading), toward) * crowding_at(outlook, gap));
}

}  // namespace wf::kernels
