// How an agent picks its velocity from what it has sensed.
#pragma once

#include "kernels/rules/crowd/senses.hpp"

namespace wf::kernels {

struct Decision {
  Fixed2 velocity;
  Fixed2 push;
  int pace;     ///< The part of the speed that it wants which it may have,
  int headway;  ///< and the part that takes it along its heading.
};

/// A direction of the fan, as a turn from its middle, and the load on it.
struct Ray {
  Fixed2 unit;
  int load;
};

/// A direction costs its load, times more the further it is from the middle. The side that the agent drifts to is
/// cheaper, so that it does not dither, and after that the right.
WARFIELD_RULE Ray cheapest_ray(const Outlook& outlook, const Senses& senses, int least_load) {
  constexpr int kLeastDrift = kWhole / 16;
  const int drift = along(right_of(outlook.forward), outlook.pace);
  const int left_cost = choose(less(drift, -kLeastDrift), tuning::kCostOfSameSide, tuning::kCostOfLeft);
  const int right_cost = choose(less(kLeastDrift, drift), tuning::kCostOfSameSide, kWhole);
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

/// A small push moves no agent at rest, as if by friction.
WARFIELD_RULE Fixed2 push_on(const Walker& self, const Senses& senses) {
  const auto part = [](int sum) { return clamp(sum, -kUnitLength, kUnitLength) * tuning::kPush / kWhole; };
  const Fixed2 push = no_longer_than({part(senses.push.x), part(senses.push.y)}, most_push(self.radius));
  const int sticks =
      equal(role_of(self.rank), kResting) & ~less(times(self.radius, tuning::kFriction), abs(push.x) + abs(push.y));
  return {push.x << kCoarseShift & ~sticks, push.y << kCoarseShift & ~sticks};
}

WARFIELD_RULE Decision decide(const Walker& self, const Outlook& outlook, const Senses& senses) {
  // Speeds are counted in a unit that brings the top speed under 2^14.
  const int unit = (self.speed >> kUnitBits) + 1;
  const auto in_units = [&](int speed) { return quotient(speed, unit); };
  const int speed = in_units(self.speed);
  const int wanted = in_units(self.wanted_speed);
  const auto of_wanted = [&](int part) { return quotient(part * kWhole, max(wanted, 1)); };
  const Ray ray = cheapest_ray(outlook, senses, min(of_wanted(speed), kWhole * kWhole));
  const int allowed = min(choose(less(0, senses.flags & Senses::drops_back), wanted >> 1, wanted),
                          quotient(speed * kWhole, max(ray.load, kWhole)));
  const Fixed2 way = turned(outlook.fine_forward, ray.unit);
  const Fixed2 wish{way.x * allowed / kUnitLength, way.y * allowed / kUnitLength};

  // It brakes at once as far as it must, and may swerve by as much. For the rest it keeps to its acceleration.
  const int slowing = max(senses.own_load, kWhole) * unit;
  const Fixed2 safe{quotient(self.velocity.x * kWhole, slowing), quotient(self.velocity.y * kWhole, slowing)};
  const int braked = abs(in_units(self.velocity.x) - safe.x) + abs(in_units(self.velocity.y) - safe.y);
  const Fixed2 velocity =
      no_longer_than(safe + no_longer_than(wish - safe, max(in_units(self.acceleration), 2) + braked), speed);
  return {{velocity.x * unit, velocity.y * unit},
          push_on(self, senses),
          of_wanted(allowed),
          of_wanted(along(outlook.heading, wish))};
}

}  // namespace wf::kernels
