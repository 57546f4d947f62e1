// Rivers are sine-generated curves, as real ones nearly are: the heading swings to and fro with the distance run.
#include "host/maps/generator/plan.hpp"

namespace wf::generator {
namespace {

constexpr int kRiverSpacing = 400;
constexpr int kBank = 2 * kFine;  // The shallows along each side.
constexpr int kFordSpacing = 190;
constexpr int kFordLength = 44;

struct Course {
  Cell start;       ///< In fine steps.
  int heading = 0;  ///< The way that it keeps to, through all its bends.
  int radius = 0;   ///< Half its width at the start, in fine steps.
  int length = 0;   ///< It narrows to nothing over this length; 0 if it runs off the map.
};

bool near_plan(const Plan& plan, Cell fine) {
  const Size widened{plan.size.width + 4 * kValley, plan.size.height + 4 * kValley};
  return widened.contains(from_fine(fine) + Cell{2 * kValley, 2 * kValley});
}

/// Digs one stream, and returns a point for each plan cell of its length.
std::vector<Cell> dig(Plan& plan, const Course& course, Chance chance) {
  std::vector<Cell> points;
  int phase = chance.pick(0, 0, kTurn);
  const int first_ford = chance.pick(1, 0, kFordSpacing);
  const int wavelength = 20 + course.radius / 3;
  for (Cell at = course.start; near_plan(plan, at);) {
    const auto run = static_cast<int>(points.size());
    if (course.length > 0 && run == course.length) break;
    const auto drift = [&](int purpose, int period) { return chance.of(purpose).noise({run, 0}, period); };

    int radius = course.radius + course.radius * drift(2, 60) / (3 * kOne);
    if (course.length > 0) radius = kFine / 2 + radius * (course.length - run) / course.length;
    const bool ford = (run + first_ford) % kFordSpacing < kFordLength;
    plan.shore.approach(at, ford ? radius + kFine : radius, run % 4 == 0 ? kValley : 3);
    if (!ford && radius > kBank + kFine) plan.channel.approach(at, radius - kBank, 3);
    points.push_back(at);

    phase += (kTurn + kTurn * drift(3, 110) / kOne * 2 / 3) / wavelength;
    // A side stream starts straight, to get clear of its river's bends.
    const int freedom = course.length > 0 ? ramp(run, 10, 110) : kOne;
    const int swing = (kTurn / 6 + kTurn / 8 * drift(4, 170) / kOne) * freedom / kOne;
    const int heading = course.heading + kTurn / 10 * drift(5, 300) / kOne + swing * sine(phase) / kOne;
    at = at + Cell{cosine(heading) * kFine / kOne, sine(heading) * kFine / kOne};
  }
  return points;
}

/// Side streams, dug from their mouths upwards, on either bank in turn.
void dig_tributaries(Plan& plan, const std::vector<Cell>& river, int heading, Chance chance) {
  int side = chance.pick(0, 0, 1) * 2 - 1;
  for (int run = chance.pick(1, 200, 340); run < std::ssize(river); run += chance.pick(run, 220, 380), side = -side) {
    const Chance own = chance.of(run);
    // It joins at the tip of a bend that points its way.
    const int upstream = heading + kTurn / 2 + side * own.pick(0, kTurn / 6, kTurn / 4);
    const auto outward = [&](Cell at) {
      return std::int64_t{at.x} * cosine(upstream) + std::int64_t{at.y} * sine(upstream);
    };
    const Cell mouth = *std::ranges::max_element(river.begin() + run - 120, river.begin() + run, {}, outward);
    dig(plan, {mouth, upstream, 3 * kFine, own.pick(1, 170, 300)}, own.of(2));
  }
}

}  // namespace

void dig_rivers(Plan& plan, Chance chance) {
  // Rivers cross the map's length, so that armies at its ends have to cross them.
  const bool southward = plan.size.width >= plan.size.height;
  const int length = std::max(plan.size.width, plan.size.height);
  const int count = std::max(1, length / kRiverSpacing);
  for (int index = 0; index < count; ++index) {
    const Chance own = chance.of(index);
    const int lean = own.pick(0, -100, 100);
    const int place = length * index / count + length / count * (500 + lean * 3 / 2) / 1000;
    const int turn = lean * kTurn / 2400;
    const Course course{to_fine(southward ? Cell{place, -kValley} : Cell{-kValley, place}),
                        southward ? kTurn / 4 + turn : -turn, own.pick(1, 6 * kFine, 8 * kFine), 0};
    dig_tributaries(plan, dig(plan, course, own.of(2)), course.heading, own.of(3));
  }
}

}  // namespace wf::generator
