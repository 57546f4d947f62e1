// Chance and curves in whole numbers, so that a seed gives the same map with every compiler.
#pragma once

#include <cstdint>

#include "warfield/types.hpp"

namespace wf::generator {

inline constexpr int kOne = 4096;   ///< 1 in fixed point.
inline constexpr int kTurn = 4096;  ///< A full turn, as an angle.

/// From `a` at `share` 0 to `b` at `kOne`.
constexpr int between(int a, int b, int share) { return a + (b - a) * share / kOne; }

/// Eases from 0, where `value` is `low` or less, to `kOne`, where it is `high` or more.
int ramp(int value, int low, int high);

/// -`kOne` to `kOne`, within a thousandth.
int sine(int angle);
int cosine(int angle);

/// The square root, rounded down.
int root(std::int64_t square);

/// Random numbers that depend only on the seed and on what they are asked for, never on the order of asking.
class Chance {
 public:
  explicit Chance(std::uint64_t seed) : seed_(seed) {}

  /// An unrelated source of chance for each key.
  [[nodiscard]] Chance of(int key) const { return Chance(hash({key, -1})); }
  [[nodiscard]] Chance of(Cell key) const { return Chance(hash(key)); }

  /// A number from `least` to `most` for each key.
  [[nodiscard]] int pick(int key, int least, int most) const;

  /// Smooth noise, within about -`kOne` to `kOne`, whose bumps lie `wavelength` apart.
  [[nodiscard]] int noise(Cell at, int wavelength) const;
  /// Layers of noise, each of half the wavelength and half the height of the last.
  [[nodiscard]] int rough_noise(Cell at, int wavelength, int layers) const;

 private:
  [[nodiscard]] std::uint64_t hash(Cell key) const;

  std::uint64_t seed_;
};

}  // namespace wf::generator
