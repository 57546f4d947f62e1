// What a kernel can call in the emulator, with the meanings that the CUDA C++ Programming Guide gives them.
#pragma once

#include <bit>
#include <cstdint>
#include <cstring>
#include <type_traits>

#include "kernels/rules/atomics.hpp"
#include "tests/emulator/runtime.hpp"

inline constinit thread_local uint3 threadIdx{};
inline constinit thread_local uint3 blockIdx{};
inline dim3 blockDim;
inline dim3 gridDim;
inline constexpr int warpSize = 32;

namespace wf::emulator {

/// Where a barrier or a warp operation stands in the source. As a default argument, it is the caller's place.
struct Site {
  explicit Site(const char* in_file = __builtin_FILE(), int at_line = __builtin_LINE())
      : file(in_file), line(at_line) {}
  const char* file;
  int line;
};

enum class Operation { syncthreads, syncthreads_or, syncwarp, shfl, shfl_up, shfl_down, shfl_xor, ballot, any, all };

/// Waits for every thread of the block, and tells whether any of them voted yes.
bool meet_block(Operation operation, bool vote, Site site);

/// Waits for the lanes of `mask`, and returns those that voted yes.
unsigned vote_in_warp(Operation operation, unsigned mask, bool vote, Site site);

/// Waits for the lanes of `mask`, and returns the `value` of the lane that `operation` and `operand` name.
std::uint64_t shuffle_bits(Operation operation, unsigned mask, std::uint64_t value, unsigned operand, int width,
                           Site site);

/// CUDA has overloads for `int` and wider types, so a narrower value comes back as an `int`.
template <class T>
auto shuffle(Operation operation, unsigned mask, T value, unsigned operand, int width, Site site) {
  auto promoted = +value;
  static_assert(std::is_arithmetic_v<decltype(promoted)> && sizeof promoted <= sizeof(std::uint64_t));
  std::uint64_t bits = 0;
  std::memcpy(&bits, &promoted, sizeof promoted);
  bits = shuffle_bits(operation, mask, bits, operand, width, site);
  std::memcpy(&promoted, &bits, sizeof promoted);
  return promoted;
}

template <class T>
concept Number = std::is_arithmetic_v<T>;

}  // namespace wf::emulator

inline void __syncthreads(wf::emulator::Site site = wf::emulator::Site()) {
  meet_block(wf::emulator::Operation::syncthreads, false, site);
}
inline int __syncthreads_or(int predicate, wf::emulator::Site site = wf::emulator::Site()) {
  return meet_block(wf::emulator::Operation::syncthreads_or, predicate != 0, site) ? 1 : 0;
}

inline void __syncwarp(unsigned mask = ~0U, wf::emulator::Site site = wf::emulator::Site()) {
  vote_in_warp(wf::emulator::Operation::syncwarp, mask, false, site);
}
inline unsigned __ballot_sync(unsigned mask, int predicate, wf::emulator::Site site = wf::emulator::Site()) {
  return vote_in_warp(wf::emulator::Operation::ballot, mask, predicate != 0, site);
}
inline int __any_sync(unsigned mask, int predicate, wf::emulator::Site site = wf::emulator::Site()) {
  return vote_in_warp(wf::emulator::Operation::any, mask, predicate != 0, site) != 0 ? 1 : 0;
}
inline int __all_sync(unsigned mask, int predicate, wf::emulator::Site site = wf::emulator::Site()) {
  return vote_in_warp(wf::emulator::Operation::all, mask, predicate == 0, site) == 0 ? 1 : 0;
}

template <class T>
auto __shfl_sync(unsigned mask, T value, int lane, int width = warpSize,
                 wf::emulator::Site site = wf::emulator::Site()) {
  return wf::emulator::shuffle(wf::emulator::Operation::shfl, mask, value, lane, width, site);
}
template <class T>
auto __shfl_up_sync(unsigned mask, T value, unsigned delta, int width = warpSize,
                    wf::emulator::Site site = wf::emulator::Site()) {
  return wf::emulator::shuffle(wf::emulator::Operation::shfl_up, mask, value, delta, width, site);
}
template <class T>
auto __shfl_down_sync(unsigned mask, T value, unsigned delta, int width = warpSize,
                      wf::emulator::Site site = wf::emulator::Site()) {
  return wf::emulator::shuffle(wf::emulator::Operation::shfl_down, mask, value, delta, width, site);
}
template <class T>
auto __shfl_xor_sync(unsigned mask, T value, int lane_mask, int width = warpSize,
                     wf::emulator::Site site = wf::emulator::Site()) {
  return wf::emulator::shuffle(wf::emulator::Operation::shfl_xor, mask, value, lane_mask, width, site);
}

inline int __popc(unsigned bits) { return std::popcount(bits); }
inline int __ffs(int bits) { return __builtin_ffs(bits); }
inline int __clz(int bits) { return std::countl_zero(static_cast<unsigned>(bits)); }
inline unsigned __brev(unsigned bits) {
  unsigned reversed = 0;
  for (int bit = 0; bit < 32; ++bit) reversed |= (bits >> bit & 1) << (31 - bit);
  return reversed;
}

/// As in CUDA, a signed and an unsigned number are compared as unsigned.
template <wf::emulator::Number A, wf::emulator::Number B>
auto min(A a, B b) {
  using Common = decltype(a + b);
  return static_cast<Common>(a) < static_cast<Common>(b) ? static_cast<Common>(a) : static_cast<Common>(b);
}
template <wf::emulator::Number A, wf::emulator::Number B>
auto max(A a, B b) {
  using Common = decltype(a + b);
  return static_cast<Common>(a) > static_cast<Common>(b) ? static_cast<Common>(a) : static_cast<Common>(b);
}

inline unsigned __viaddmin_u32(unsigned a, unsigned b, unsigned c) { return min(a + b, c); }

// These two work on each half of a word by itself.
inline unsigned __vminu2(unsigned a, unsigned b) { return min(a >> 16, b >> 16) << 16 | min(a & 0xFFFF, b & 0xFFFF); }
inline unsigned __viaddmin_u16x2(unsigned a, unsigned b, unsigned c) {
  return __vminu2(((a >> 16) + (b >> 16)) << 16 | ((a + b) & 0xFFFF), c);
}

/// The low word of `high:low`, shifted by `shift` modulo 32.
inline unsigned __funnelshift_r(unsigned low, unsigned high, unsigned shift) {
  return static_cast<unsigned>((std::uint64_t{high} << 32 | low) >> shift % 32);
}

// The atomics are the ones that the rules call on the host.
// NOLINTBEGIN(misc-unused-using-decls)
using wf::kernels::atomicAdd;
using wf::kernels::atomicAnd;
using wf::kernels::atomicExch;
using wf::kernels::atomicMax;
using wf::kernels::atomicMin;
using wf::kernels::atomicOr;
using wf::kernels::atomicSub;
using wf::kernels::atomicXor;
// NOLINTEND(misc-unused-using-decls)
