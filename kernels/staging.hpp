// Moves data between the caller's memory and the device's. Where the two are the same memory, nothing is copied, so
// the code above the back ends need not ask which one runs.
#pragma once

#include <optional>

#include "kernels/buffer.hpp"

namespace wf::kernels {

/// Lets the device read an array of the host.
template <class T>
class Upload {
 public:
  explicit Upload(Backend& backend) : buffer_(backend) {}

  /// The result is in device memory. It is valid until the next call, and no longer than `values`.
  std::span<const T> operator()(std::span<const T> values) {
    if (buffer_.backend().shares_host_memory()) return values;
    buffer_.assign(values);
    return buffer_.span();
  }

 private:
  Buffer<T> buffer_;
};

/// Lets the device fill an array of the host, of any type.
class Readback {
 public:
  explicit Readback(Backend& backend) : buffer_(backend) {}

  /// `fill(pointer)` queues work that writes all elements to device memory. Blocks until they are in `out`.
  template <class T, class Fill>
  void operator()(std::span<T> out, const Fill& fill) {
    static_assert(alignof(T) <= alignof(Word));
    Backend& backend = buffer_.backend();
    if (backend.shares_host_memory()) return fill(out.data());
    buffer_.resize((out.size_bytes() + sizeof(Word) - 1) / sizeof(Word));
    fill(reinterpret_cast<T*>(buffer_.data()));
    backend.copy({Transfer::to_host, out.data(), buffer_.data(), out.size_bytes()});
  }

 private:
  struct alignas(16) Word {
    std::byte bytes[16];
  };
  Buffer<Word> buffer_;
};

/// Lets the host read a plane of the device, again and again.
template <class T>
class HostMirror {
 public:
  /// `changed()` returns the squares that have changed since the last call, or all at the first.
  template <class Changed>
  View<const T> update(const Plane<T>& plane, Backend& host, const Changed& changed) {
    if (plane.backend().shares_host_memory()) return plane.view();
    if (!copy_) copy_.emplace(host, plane.size(), 0);
    copy_->download(plane, changed());
    return copy_->view();
  }

 private:
  std::optional<Plane<T>> copy_;
};

}  // namespace wf::kernels
