// Random numbers, noise and curves in integer arithmetic, so that a seed gives the same map with every compiler.
#pragma once

#include <cstdint>

#include "warfield/types.hpp"

namespace wf::generator {

inline constexpr int kOne = 4096;       ///< 1 in fixed point.
inline constexpr int kFullTurn = 4096;  ///< A full turn, as an angle.

/// Interpolates from `a`, at `fraction` 0, to `b`, at `kOne`.
constexpr int lerp(int a, int b, int fraction) { return a + (b - a) * fraction / kOne; }

/// Eases from 0, where `value` is `low` or less, to `kOne`, where it is `high` or more.
int smoothstep(int value, int low, int high);

/// Returns -`kOne` to `kOne`, accurate to about a thousandth of `kOne`.
int sine(int angle);
int cosine(int angle);

/// The square root, rounded down.
int isqrt(std::int64_t square);

/// A stateless random generator. Each number is a hash of the seed and a key, so the order of calls never matters.
class HashRng {
 public:
  explicit HashRng(std::uint64_t seed) : seed_(seed) {}

  /// An independent generator for each key.
  [[nodiscard]] HashRng fork(int key) const { return HashRng(hash({key, -1})); }
  [[nodiscard]] HashRng fork(Cell key) const { return HashRng(hash(key)); }

  /// A number from `min` to `max`, both included, for each key.
  [[nodiscard]] int uniform(int key, int min, int max) const;

  /// Smooth noise, within about -`kOne` to `kOne`, whose bumps lie `wavelength` apart.
  [[nodiscard]] int noise(Cell at, int wavelength) const;
  /// A sum of octaves of noise, each with half the wavelength and half the amplitude of the one before.
  [[nodiscard]] int fractal_noise(Cell at, int wavelength, int octaves) const;

 private:
  [[nodiscard]] std::uint64_t hash(Cell key) const;

  std::uint64_t seed_;
};

}  // namespace wf::generator
