// A random draw is a hash of the seed, tick, unit and purpose, not a stream, so the order of work cannot change it.
#pragma once

#include "kernels/rules/rule.hpp"

namespace wf::kernels {

/// A bijection that scatters every bit of its input: the finalizer of SplitMix64.
WARFIELD_RULE constexpr std::uint64_t scramble(std::uint64_t bits) {
  bits = (bits ^ (bits >> 30)) * 0xBF58476D1CE4E5B9ULL;
  bits = (bits ^ (bits >> 27)) * 0x94D049BB133111EBULL;
  return bits ^ (bits >> 31);
}

WARFIELD_RULE constexpr std::uint64_t hash_with(std::uint64_t hash, std::uint64_t value) {
  return scramble(hash + 0x9E3779B97F4A7C15ULL + scramble(value));
}

/// What a random draw is for. These values are hashed into every draw, so a new one goes last.
enum class Purpose : std::uint8_t {
  step,
  target,
  claim,
  placement,
  cell,
  push,
  idle_search,
  summon,
  follow,
  notice,
  turns
};

class Rng {
 public:
  Rng() = default;
  constexpr Rng(std::uint64_t seed, std::int64_t tick)
      : salt_(hash_with(scramble(seed), static_cast<std::uint64_t>(tick))) {}

  /// Two units never draw the same number for one purpose in one tick.
  WARFIELD_RULE std::uint64_t draw(std::uint32_t unit_id, Purpose purpose) const {
    return scramble(salt_ ^ (std::uint64_t{static_cast<std::uint8_t>(purpose)} << 32 | unit_id));
  }

 private:
  std::uint64_t salt_ = 0;
};

}  // namespace wf::kernels
