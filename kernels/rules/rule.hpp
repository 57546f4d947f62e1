// What a rule needs in order to be written once and compiled for both back ends.
#pragma once

#include <cstdint>

#ifdef __CUDACC__
#define WARFIELD_RULE __host__ __device__ inline
#else
#define WARFIELD_RULE inline
#endif

// Small arrays stay in registers only if the loops over them are unrolled.
#if defined(__CUDA_ARCH__)
#define WARFIELD_UNROLL _Pragma("unroll")
#elif defined(__CUDACC__)
#define WARFIELD_UNROLL
#else
#define WARFIELD_UNROLL _Pragma("GCC unroll 16")
#endif

namespace wf::kernels {

/// The place of the lowest set bit; `bits` is not 0.
WARFIELD_RULE int lowest_bit(std::uint64_t bits) {
#ifdef __CUDA_ARCH__
  return __ffsll(static_cast<long long>(bits)) - 1;
#else
  return __builtin_ctzll(bits);
#endif
}

WARFIELD_RULE int count_bits(std::uint64_t bits) {
#ifdef __CUDA_ARCH__
  return __popcll(bits);
#else
  return __builtin_popcountll(bits);
#endif
}

// These take values: std::min takes references, and device code cannot refer to a constant of the host.

template <class T>
WARFIELD_RULE constexpr T min(T a, T b) {
  return b < a ? b : a;
}

template <class T>
WARFIELD_RULE constexpr T max(T a, T b) {
  return a < b ? b : a;
}

template <class T>
WARFIELD_RULE constexpr T clamp(T value, T low, T high) {
  return min(max(value, low), high);
}

WARFIELD_RULE constexpr int abs(int value) { return value < 0 ? -value : value; }

WARFIELD_RULE constexpr int divide_up(int value, int divisor) { return (value + divisor - 1) / divisor; }

}  // namespace wf::kernels
