// What the emulator tells ThreadSanitizer. In any other build it is nothing.
#pragma once

#ifdef WARFIELD_THREAD_SANITIZER
#include <sanitizer/tsan_interface.h>
#endif

namespace wf::emulator::thread_sanitizer {

#ifdef WARFIELD_THREAD_SANITIZER

inline constexpr bool enabled = true;

/// What a thread does after `acquire` comes after all that others did before an earlier `release`.
struct Order {
  void release() const { __tsan_release(const_cast<Order*>(this)); }
  void acquire() const { __tsan_acquire(const_cast<Order*>(this)); }
};

inline void* new_fiber() { return __tsan_create_fiber(0); }

/// Returns the fiber that was running. The switch puts no order between the two.
inline void* switch_to(void* fiber) {
  void* const running = __tsan_get_current_fiber();
  __tsan_switch_to_fiber(fiber, __tsan_switch_to_fiber_no_sync);
  return running;
}

#else

inline constexpr bool enabled = false;

struct Order {
  void release() const {}
  void acquire() const {}
};

inline void* new_fiber() { return nullptr; }
inline void* switch_to(void* /*fiber*/) { return nullptr; }

#endif

}  // namespace wf::emulator::thread_sanitizer
