#include "host/maps/generator/noise.hpp"

#include <algorithm>
#include <array>
#include <bit>

namespace wf::generator {
namespace {

int ease(int fraction) { return fraction * fraction / kOne * (3 * kOne - 2 * fraction) / kOne; }

/// Eight gradients of equal length. None lies along an axis, which would make the lattice visible.
constexpr std::array<Cell, 8> kGradients{
    {{12, 5}, {5, 12}, {-5, 12}, {-12, 5}, {-12, -5}, {-5, -12}, {5, -12}, {12, -5}}};

}  // namespace

int smoothstep(int value, int low, int high) {
  return ease((std::clamp(value, low, high) - low) * kOne / (high - low));
}

int sine(int angle) {
  // Bhaskara's approximation, a ratio of two parabolas.
  constexpr std::int64_t kHalf = kFullTurn / 2;
  const std::int64_t within = angle & (kHalf - 1);
  const std::int64_t arch = within * (kHalf - within);
  const auto height = static_cast<int>(16 * arch * kOne / (5 * kHalf * kHalf - 4 * arch));
  return (angle & kHalf) == 0 ? height : -height;
}

int cosine(int angle) { return sine(angle + kFullTurn / 4); }

int isqrt(std::int64_t square) {
  if (square <= 0) return 0;
  // Newton's method, from above.
  const auto bits = static_cast<int>(std::bit_width(static_cast<std::uint64_t>(square)));
  std::int64_t guess = std::int64_t{1} << (bits + 1) / 2;
  while (guess * guess > square) guess = (guess + square / guess) / 2;
  return static_cast<int>(guess);
}

std::uint64_t HashRng::hash(Cell key) const {
  // The mixer of SplitMix64.
  const std::uint64_t packed =
      std::uint64_t{static_cast<std::uint32_t>(key.y)} << 32 | static_cast<std::uint32_t>(key.x);
  std::uint64_t bits = seed_ + (packed + 1) * 0x9E3779B97F4A7C15;
  bits = (bits ^ bits >> 30) * 0xBF58476D1CE4E5B9;
  bits = (bits ^ bits >> 27) * 0x94D049BB133111EB;
  return bits ^ bits >> 31;
}

int HashRng::uniform(int key, int min, int max) const {
  return min + static_cast<int>(hash({key, -2}) % static_cast<std::uint64_t>(max - min + 1));
}

int HashRng::noise(Cell at, int wavelength) const {
  // Perlin's method. The shift keeps coordinates positive, and the lattices of different wavelengths apart.
  const Cell shifted = at + Cell{10007, 20011};
  const Cell corner{shifted.x / wavelength, shifted.y / wavelength};
  const Cell within{shifted.x % wavelength * kOne / wavelength, shifted.y % wavelength * kOne / wavelength};
  const auto height = [&](int dx, int dy) {
    const Cell gradient = kGradients[hash(corner + Cell{dx, dy}) % kGradients.size()];
    return (gradient.x * (within.x - dx * kOne) + gradient.y * (within.y - dy * kOne)) / 8;
  };
  const int across = ease(within.x);
  return lerp(lerp(height(0, 0), height(1, 0), across), lerp(height(0, 1), height(1, 1), across), ease(within.y));
}

int HashRng::fractal_noise(Cell at, int wavelength, int octaves) const {
  int sum = 0;
  for (int octave = 0; octave < octaves; ++octave) {
    sum += HashRng(seed_ + static_cast<std::uint64_t>(octave)).noise(at, wavelength >> octave) >> octave;
  }
  return sum;
}

}  // namespace wf::generator
