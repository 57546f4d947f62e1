// What a kernel can call in the emulator, with the meanings that the CUDA C++ Programming Guide gives them.
#pragma once

#include <bit>
#include <concepts>
#include <cstdint>
#include <cstring>
#include <type_traits>

#include "tests/emulator/runtime.hpp"

inline uint3 threadIdx;
inline uint3 blockIdx;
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
concept Word = std::same_as<T, int> || std::same_as<T, unsigned> || std::same_as<T, unsigned long long>;

template <class T>
concept Number = std::is_arithmetic_v<T>;

/// One thread runs at a time, and gives way only at a barrier or a warp operation, so any update is atomic.
template <Word T>
T replace(T* address, std::type_identity_t<T> value) {
  const T old = *address;
  *address = value;
  return old;
}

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

// Sums go through unsigned numbers, since they wrap on a GPU.
template <class T>
T atomicAdd(T* address, std::type_identity_t<T> value) {
  return wf::emulator::replace(address, static_cast<std::make_unsigned_t<T>>(*address) + value);
}
template <class T>
T atomicSub(T* address, std::type_identity_t<T> value) {
  return wf::emulator::replace(address, static_cast<std::make_unsigned_t<T>>(*address) - value);
}
template <class T>
T atomicMin(T* address, std::type_identity_t<T> value) {
  return wf::emulator::replace(address, min(*address, value));
}
template <class T>
T atomicMax(T* address, std::type_identity_t<T> value) {
  return wf::emulator::replace(address, max(*address, value));
}
template <class T>
T atomicOr(T* address, std::type_identity_t<T> value) {
  return wf::emulator::replace(address, *address | value);
}
template <class T>
T atomicAnd(T* address, std::type_identity_t<T> value) {
  return wf::emulator::replace(address, *address & value);
}
template <class T>
T atomicExch(T* address, std::type_identity_t<T> value) {
  return wf::emulator::replace(address, value);
}
