#pragma once

#include <boost/context/fiber.hpp>
#include <boost/context/protected_fixedsize_stack.hpp>
#include <cstddef>
#include <memory>
#include <utility>

#include "tests/emulator/thread_sanitizer.hpp"

// gcc and clang tell of the sanitizer in different ways.
#ifdef __SANITIZE_ADDRESS__
#define WARFIELD_ADDRESS_SANITIZER
#elif defined(__has_feature)
#if __has_feature(address_sanitizer)
#define WARFIELD_ADDRESS_SANITIZER
#endif
#endif

#ifdef WARFIELD_ADDRESS_SANITIZER
#include <sanitizer/common_interface_defs.h>
#endif

namespace wf::emulator {

/// A stack with a place in the code. Fibers hand over to each other directly, which takes half the switches of going
/// through a scheduler.
class Fiber {
 public:
  /// Gives this fiber a stack of its own, on which `entry` starts at the first switch to it. `entry` never returns.
  /// Without this call a fiber stands for the host thread that switches away from it.
  void create(void (*entry)(), std::size_t number) {
    boost::context::protected_fixedsize_stack allocator(stack_bytes);
    const boost::context::stack_context stack = allocator.allocate();
    bottom_ = static_cast<std::byte*>(stack.sp) - stack.size;
    size_ = stack.size;
    identity_ = thread_sanitizer::new_fiber();
    // Stacks that all began at the end of a page would compete for the same few cache lines.
    const std::size_t stagger = number % 16 * 256;
    const boost::context::preallocated top(static_cast<std::byte*>(stack.sp) - stagger, stack.size - stagger, stack);
    context_ = Context(std::allocator_arg, top, allocator, [this, entry](Context&& previous) {
      arrive(std::move(previous));
      entry();
      return Context();
    });
  }

  /// Pauses this fiber, which must be the running one, until another switches back to it.
  void switch_to(Fiber& next) {
    next.previous_ = this;
#ifdef WARFIELD_ADDRESS_SANITIZER
    __sanitizer_start_switch_fiber(&fake_stack_, next.bottom_, next.size_);
#endif
    identity_ = thread_sanitizer::switch_to(next.identity_);
    arrive(std::move(next.context_).resume());
  }

 private:
  using Context = boost::context::fiber;
  static constexpr std::size_t stack_bytes = 128 << 10;

  void arrive(Context&& previous) {
#ifdef WARFIELD_ADDRESS_SANITIZER
    __sanitizer_finish_switch_fiber(fake_stack_, &previous_->bottom_, &previous_->size_);
#endif
    previous_->context_.swap(previous);
  }

  Context context_;
  Fiber* previous_ = nullptr;
  void* identity_ = nullptr;  ///< For ThreadSanitizer.

  // For AddressSanitizer, which Debian's Boost.Context does not tell about switches.
  const void* bottom_ = nullptr;
  std::size_t size_ = 0;
  [[maybe_unused]] void* fake_stack_ = nullptr;
};

}  // namespace wf::emulator
