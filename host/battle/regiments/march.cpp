#include "host/battle/regiments/march.hpp"

#include "host/battle/regiments/routes.hpp"

namespace wf::detail {
namespace {

using kernels::kOneCell;

// Cosines, in percent.
constexpr int kMarchesWhileWheeling = 94;  // 20 degrees.
constexpr int kAboutFace = -50;            // 120 degrees.

/// A formation faces the point of its route that is at least this far ahead.
constexpr int kLookAhead = 16;

/// Wheels about the middle, so that the corners go `step`. Returns whether it may march on meanwhile.
bool wheel(RegimentState& regiment, Fixed2 wanted, int step) {
  if (regiment.facing == wanted) return true;
  if (regiment.formation == Formation::square) return true;
  // A crowd has no line to wheel. In it, and in an about-face, each unit turns where it stands.
  const int cosine = alignment(regiment.facing, wanted);
  if (cosine < kAboutFace || (cosine < kMarchesWhileWheeling && !regiment.in_order())) {
    regiment.facing = regiment.in_order() ? reverse_of(regiment.facing) : wanted;
    if (regiment.formation == Formation::present) take_present_shape(regiment);
    regiment.needs(RegimentState::Dressing::form);
    return false;
  }
  const int radius = kernels::floor_sqrt(kernels::squared_length({regiment.width, regiment.depth})) / 2 + 1;
  const int angle = std::max(step / (kOneCell / kUnitLength) / radius, 4);
  if (kernels::length_of(wanted - regiment.facing) <= angle) {
    regiment.facing = wanted;
  } else {
    const Fixed2 right = right_of(regiment.facing);
    const Fixed2 turn = kernels::scaled(right, kernels::dot(right, wanted) < 0 ? -angle : angle, kUnitLength);
    regiment.facing = kernels::unit_vector(regiment.facing + turn);
  }
  return alignment(regiment.facing, wanted) >= kMarchesWhileWheeling;
}

void walk(RegimentState& regiment, int step) {
  std::vector<RouteLeg>& route = regiment.march.route;
  while (step > 0 && !route.empty()) {
    const Fixed2 end = kernels::centre_of(route.back().to);
    const int length = route.back().by_link ? 0 : kernels::length_of(end - regiment.position);
    if (length > step) {
      regiment.position = regiment.position + kernels::scaled(end - regiment.position, step, length);
      return;
    }
    regiment.position = end;
    step -= length;
    route.pop_back();
  }
}

}  // namespace

bool has_turned(const RegimentState& regiment) {
  return regiment.formation == Formation::square || regiment.march.facing.value_or(regiment.facing) == regiment.facing;
}

void take_present_shape(RegimentState& regiment) {
  const Size size = regiment.seen.bounds.size();
  const bool east_or_west = regiment.frame().axis.y == 0;
  regiment.formation = Formation::present;
  if (regiment.march.route.empty()) regiment.position = kernels::centre_of(regiment.seen.middle);
  regiment.width = east_or_west ? size.height : size.width;
  regiment.depth = east_or_west ? size.width : size.height;
  regiment.needs(RegimentState::Dressing::form);
}

void march_on(RegimentState& regiment, const Battlefield& battlefield) {
  const March& march = regiment.march;
  if (march.pace == 0) return;
  const int cost = std::max<int>(battlefield.map(battlefield.mover_of(regiment.kind))[regiment.middle()], 1);
  const int step =
      std::max(kOneCell * march.pace / 100 / battlefield.scenario().kinds[regiment.kind].move_ticks / cost, 2);
  Cell ahead = cell_ahead(regiment, std::max(kLookAhead, regiment.width / 2)) - regiment.middle();
  if (kernels::chebyshev(ahead) < kLookAhead / 2) ahead = {};
  const Fixed2 wanted = march.facing.value_or(way_along(ahead, regiment.facing));
  // It does not wheel for every small bend of its route.
  const bool faces_route = !march.facing && alignment(regiment.facing, wanted) >= 99;
  if ((faces_route || wheel(regiment, wanted, step)) && !march.stands) walk(regiment, step);
}

}  // namespace wf::detail
