// What a rule needs in order to be written once and compiled for both back ends.
#pragma once

#include <bit>
#include <cstdint>

#ifdef __CUDACC__
#include <cuda/std/bit>
#endif

#ifdef __CUDACC__
#define WARFIELD_RULE __host__ __device__ inline
#else
#define WARFIELD_RULE inline
#endif

// Small arrays stay in registers only if the loops over them are unrolled.
#if defined(__CUDA_ARCH__)
#define WARFIELD_UNROLL _Pragma("unroll")
#elif defined(__CUDACC__) || !defined(__GNUC__)
#define WARFIELD_UNROLL
#else
#define WARFIELD_UNROLL _Pragma("GCC unroll 16")
#endif

namespace wf::kernels {

// Device code cannot call the host's <bit>.
#ifdef __CUDACC__
using ::cuda::std::countl_zero;
using ::cuda::std::countr_zero;
using ::cuda::std::popcount;
#else
using std::countl_zero;
using std::countr_zero;
using std::popcount;
#endif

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

/// Like `&&`, but with no branch, for conditions that a processor cannot predict.
template <class... Conditions>
WARFIELD_RULE constexpr bool all_of(Conditions... conditions) {
  return (static_cast<unsigned>(conditions) & ...) != 0;
}

WARFIELD_RULE constexpr int abs(int value) { return value < 0 ? -value : value; }

WARFIELD_RULE constexpr int divide_up(int value, int divisor) { return (value + divisor - 1) / divisor; }

}  // namespace wf::kernels
