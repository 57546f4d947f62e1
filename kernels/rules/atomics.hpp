// Atomic updates, spelled as CUDA spells them. Rules and kernels make the same calls under every compiler, so an atomic
// that a GPU would miss is also missing where ThreadSanitizer looks. All are relaxed, as CUDA's are.
#pragma once

#include <atomic>
#include <concepts>
#include <cstdint>
#include <type_traits>

#ifdef __CUDACC__
#include <cuda/atomic>
#endif

#include "kernels/rules/rule.hpp"

namespace wf::kernels {

#ifndef __CUDA_ARCH__
// The host's versions. Device code finds CUDA's own in the global namespace.

/// The integers that CUDA has atomics for.
template <class T>
concept AtomicWord = std::same_as<T, int> || std::same_as<T, unsigned> || std::same_as<T, unsigned long long>;

template <AtomicWord T>
WARFIELD_RULE T atomicAdd(T* address, std::type_identity_t<T> value) {
  return std::atomic_ref(*address).fetch_add(value, std::memory_order_relaxed);
}
template <AtomicWord T>
WARFIELD_RULE T atomicSub(T* address, std::type_identity_t<T> value) {
  return std::atomic_ref(*address).fetch_sub(value, std::memory_order_relaxed);
}
template <AtomicWord T>
WARFIELD_RULE T atomicAnd(T* address, std::type_identity_t<T> value) {
  return std::atomic_ref(*address).fetch_and(value, std::memory_order_relaxed);
}
template <AtomicWord T>
WARFIELD_RULE T atomicOr(T* address, std::type_identity_t<T> value) {
  return std::atomic_ref(*address).fetch_or(value, std::memory_order_relaxed);
}
template <AtomicWord T>
WARFIELD_RULE T atomicXor(T* address, std::type_identity_t<T> value) {
  return std::atomic_ref(*address).fetch_xor(value, std::memory_order_relaxed);
}
template <AtomicWord T>
WARFIELD_RULE T atomicExch(T* address, std::type_identity_t<T> value) {
  return std::atomic_ref(*address).exchange(value, std::memory_order_relaxed);
}
template <AtomicWord T>
WARFIELD_RULE T atomicMin(T* address, std::type_identity_t<T> value) {
  const std::atomic_ref shared(*address);
  T seen = shared.load(std::memory_order_relaxed);
  while (value < seen && !shared.compare_exchange_weak(seen, value, std::memory_order_relaxed)) {
  }
  return seen;
}
template <AtomicWord T>
WARFIELD_RULE T atomicMax(T* address, std::type_identity_t<T> value) {
  const std::atomic_ref shared(*address);
  T seen = shared.load(std::memory_order_relaxed);
  while (seen < value && !shared.compare_exchange_weak(seen, value, std::memory_order_relaxed)) {
  }
  return seen;
}
#endif

/// Reads a word that other threads may be updating.
template <class T>
WARFIELD_RULE T atomic_load(T& word) {
#ifdef __CUDA_ARCH__
  return ::cuda::atomic_ref<T, ::cuda::thread_scope_device>(word).load(::cuda::memory_order_relaxed);
#else
  return std::atomic_ref(word).load(std::memory_order_relaxed);
#endif
}

/// Writes a byte that other threads may be writing too.
WARFIELD_RULE void atomic_store(std::uint8_t& byte, std::uint8_t value) {
#ifdef __CUDA_ARCH__
  // PTX gives a volatile store the meaning of a relaxed one. Early versions of cuda::atomic_ref take no bytes.
  *static_cast<volatile std::uint8_t*>(&byte) = value;
#else
  std::atomic_ref(byte).store(value, std::memory_order_relaxed);
#endif
}

// These are for rules. None returns the old value, which would depend on the order of the threads.

WARFIELD_RULE void atomic_add(std::int32_t& sum, std::int32_t value) { atomicAdd(&sum, value); }

WARFIELD_RULE void atomic_add(std::int64_t& sum, std::int64_t value) {
  atomicAdd(reinterpret_cast<unsigned long long*>(&sum), static_cast<unsigned long long>(value));
}

WARFIELD_RULE void atomic_xor(std::uint64_t& bits, std::uint64_t mask) {
  atomicXor(reinterpret_cast<unsigned long long*>(&bits), mask);
}

WARFIELD_RULE void atomic_max(std::int32_t& greatest, std::int32_t value) { atomicMax(&greatest, value); }

WARFIELD_RULE void atomic_max(std::uint64_t& greatest, std::uint64_t value) {
  atomicMax(reinterpret_cast<unsigned long long*>(&greatest), static_cast<unsigned long long>(value));
}

WARFIELD_RULE void atomic_or(std::uint32_t& bits, std::uint32_t mask) { atomicOr(&bits, mask); }

/// Sets a flag that many threads may set. Looking first keeps them from fighting over its cache line.
WARFIELD_RULE void atomic_set_flag(std::int32_t& flag) {
  if (atomic_load(flag) == 0) atomicExch(&flag, 1);
}

}  // namespace wf::kernels
