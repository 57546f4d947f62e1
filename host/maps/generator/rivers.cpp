// Rivers are sine-generated curves, as real ones nearly are: the heading oscillates with the distance travelled.
#include "host/maps/generator/terrain_model.hpp"

namespace wf::generator {
namespace {

constexpr int kRiverSpacing = 400;
constexpr int kBank = 2 * kSubcells;  // The shallows along each side.
constexpr int kFordSpacing = 190;
constexpr int kFordLength = 44;

struct Stream {
  Cell start;       ///< In subcells.
  int heading = 0;  ///< Its mean direction, about which it meanders.
  int radius = 0;   ///< Half its width at the start, in subcells.
  int length = 0;   ///< It narrows to nothing over this length; 0 if it runs off the map.
};

bool near_model(const TerrainModel& model, Cell subcell) {
  const Size widened{model.size.width + 4 * kValleyRadius, model.size.height + 4 * kValleyRadius};
  return widened.contains(from_subcells(subcell) + Cell{2 * kValleyRadius, 2 * kValleyRadius});
}

/// Digs one stream, and returns a point for each model cell of its length.
std::vector<Cell> dig(TerrainModel& model, const Stream& stream, HashRng rng) {
  std::vector<Cell> points;
  int phase = rng.uniform(0, 0, kFullTurn);
  const int first_ford = rng.uniform(1, 0, kFordSpacing);
  const int wavelength = 20 + stream.radius / 3;
  for (Cell at = stream.start; near_model(model, at);) {
    const auto travelled = static_cast<int>(points.size());
    if (stream.length > 0 && travelled == stream.length) break;
    const auto drift = [&](int purpose, int period) { return rng.fork(purpose).noise({travelled, 0}, period); };

    int radius = stream.radius + stream.radius * drift(2, 60) / (3 * kOne);
    if (stream.length > 0) radius = kSubcells / 2 + radius * (stream.length - travelled) / stream.length;
    const bool ford = (travelled + first_ford) % kFordSpacing < kFordLength;
    model.shore.add_disc(at, ford ? radius + kSubcells : radius, travelled % 4 == 0 ? kValleyRadius : 3);
    if (!ford && radius > kBank + kSubcells) model.channel.add_disc(at, radius - kBank, 3);
    points.push_back(at);

    phase += (kFullTurn + kFullTurn * drift(3, 110) / kOne * 2 / 3) / wavelength;
    // A side stream starts straight, to get clear of its river's bends.
    const int meander = stream.length > 0 ? smoothstep(travelled, 10, 110) : kOne;
    const int swing = (kFullTurn / 6 + kFullTurn / 8 * drift(4, 170) / kOne) * meander / kOne;
    const int heading = stream.heading + kFullTurn / 10 * drift(5, 300) / kOne + swing * sine(phase) / kOne;
    at = at + Cell{cosine(heading) * kSubcells / kOne, sine(heading) * kSubcells / kOne};
  }
  return points;
}

/// Side streams, dug from their mouths upwards, on either bank in turn.
void dig_tributaries(TerrainModel& model, const std::vector<Cell>& river, int heading, HashRng rng) {
  int side = rng.uniform(0, 0, 1) * 2 - 1;
  for (int travelled = rng.uniform(1, 200, 340); travelled < std::ssize(river);
       travelled += rng.uniform(travelled, 220, 380), side = -side) {
    const HashRng local_rng = rng.fork(travelled);
    // The tributary joins at the tip of a bend that points towards it.
    const int upstream = heading + kFullTurn / 2 + side * local_rng.uniform(0, kFullTurn / 6, kFullTurn / 4);
    const auto outward = [&](Cell at) {
      return std::int64_t{at.x} * cosine(upstream) + std::int64_t{at.y} * sine(upstream);
    };
    const Cell mouth =
        *std::ranges::max_element(river.begin() + travelled - 120, river.begin() + travelled, {}, outward);
    dig(model, {mouth, upstream, 3 * kSubcells, local_rng.uniform(1, 170, 300)}, local_rng.fork(2));
  }
}

}  // namespace

void dig_rivers(TerrainModel& model, HashRng rng) {
  // Rivers cross the map's length, so that armies at its ends have to cross them.
  const bool southward = model.size.width >= model.size.height;
  const int length = std::max(model.size.width, model.size.height);
  const int count = std::max(1, length / kRiverSpacing);
  for (int index = 0; index < count; ++index) {
    const HashRng local_rng = rng.fork(index);
    const int lean = local_rng.uniform(0, -100, 100);
    const int place = length * index / count + length / count * (500 + lean * 3 / 2) / 1000;
    const int turn = lean * kFullTurn / 2400;
    const Stream stream{to_subcells(southward ? Cell{place, -kValleyRadius} : Cell{-kValleyRadius, place}),
                        southward ? kFullTurn / 4 + turn : -turn, local_rng.uniform(1, 6 * kSubcells, 8 * kSubcells),
                        0};
    dig_tributaries(model, dig(model, stream, local_rng.fork(2)), stream.heading, local_rng.fork(3));
  }
}

}  // namespace wf::generator
