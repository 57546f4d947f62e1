#include "host/maps/generator/noise.hpp"

#include <algorithm>
#include <array>
#include <bit>

namespace wf::generator {
namespace {

int eased(int share) { return share * share / kOne * (3 * kOne - 2 * share) / kOne; }

/// Eight slopes of equal steepness, none along an axis, which would show the lattice.
constexpr std::array<Cell, 8> kSlopes{{{12, 5}, {5, 12}, {-5, 12}, {-12, 5}, {-12, -5}, {-5, -12}, {5, -12}, {12, -5}}};

}  // namespace

int ramp(int value, int low, int high) { return eased((std::clamp(value, low, high) - low) * kOne / (high - low)); }

int sine(int angle) {
  // Bhaskara's ratio of two parabolas.
  constexpr std::int64_t kHalf = kTurn / 2;
  const std::int64_t within = angle & (kHalf - 1);
  const std::int64_t arch = within * (kHalf - within);
  const auto height = static_cast<int>(16 * arch * kOne / (5 * kHalf * kHalf - 4 * arch));
  return (angle & kHalf) == 0 ? height : -height;
}

int cosine(int angle) { return sine(angle + kTurn / 4); }

int root(std::int64_t square) {
  if (square <= 0) return 0;
  // Newton's method, from above.
  const auto bits = static_cast<int>(std::bit_width(static_cast<std::uint64_t>(square)));
  std::int64_t guess = std::int64_t{1} << (bits + 1) / 2;
  while (guess * guess > square) guess = (guess + square / guess) / 2;
  return static_cast<int>(guess);
}

std::uint64_t Chance::hash(Cell key) const {
  // The mixer of SplitMix64.
  const std::uint64_t packed =
      std::uint64_t{static_cast<std::uint32_t>(key.y)} << 32 | static_cast<std::uint32_t>(key.x);
  std::uint64_t bits = seed_ + (packed + 1) * 0x9E3779B97F4A7C15;
  bits = (bits ^ bits >> 30) * 0xBF58476D1CE4E5B9;
  bits = (bits ^ bits >> 27) * 0x94D049BB133111EB;
  return bits ^ bits >> 31;
}

int Chance::pick(int key, int least, int most) const {
  return least + static_cast<int>(hash({key, -2}) % static_cast<std::uint64_t>(most - least + 1));
}

int Chance::noise(Cell at, int wavelength) const {
  // Perlin's method. The shift keeps coordinates positive, and the lattices of different wavelengths apart.
  const Cell shifted = at + Cell{10007, 20011};
  const Cell corner{shifted.x / wavelength, shifted.y / wavelength};
  const Cell within{shifted.x % wavelength * kOne / wavelength, shifted.y % wavelength * kOne / wavelength};
  const auto height = [&](int dx, int dy) {
    const Cell slope = kSlopes[hash(corner + Cell{dx, dy}) % kSlopes.size()];
    return (slope.x * (within.x - dx * kOne) + slope.y * (within.y - dy * kOne)) / 8;
  };
  const int across = eased(within.x);
  return between(between(height(0, 0), height(1, 0), across), between(height(0, 1), height(1, 1), across),
                 eased(within.y));
}

int Chance::rough_noise(Cell at, int wavelength, int layers) const {
  int sum = 0;
  for (int layer = 0; layer < layers; ++layer) {
    sum += Chance(seed_ + static_cast<std::uint64_t>(layer)).noise(at, wavelength >> layer) >> layer;
  }
  return sum;
}

}  // namespace wf::generator
