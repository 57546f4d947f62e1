// Owners of device memory. The back end must outlive them.
#pragma once

#include <memory>
#include <span>
#include <utility>

#include "kernels/backend.hpp"
#include "warfield/grid.hpp"

namespace wf::kernels {

/// An array that grows and never shrinks.
template <class T>
class Buffer {
 public:
  explicit Buffer(Backend& backend, std::size_t size = 0) : memory_(nullptr, Release{&backend, 0}) { resize(size); }

  [[nodiscard]] Backend& backend() const { return *memory_.get_deleter().backend; }
  [[nodiscard]] T* data() const { return memory_.get(); }
  [[nodiscard]] std::size_t size() const { return size_; }
  [[nodiscard]] std::span<T> span() const { return {data(), size_}; }

  /// Growing past the capacity loses the contents. If it throws, nothing has changed.
  void resize(std::size_t size) {
    if (size > capacity_) {
      const std::size_t capacity = max(size, capacity_ + capacity_ / 2);
      const Release release{&backend(), capacity * sizeof(T)};
      memory_ = {static_cast<T*>(backend().allocate(release.bytes)), release};
      capacity_ = capacity;
    }
    size_ = size;
  }

  /// The same, but it keeps the contents.
  void extend(std::size_t size) {
    if (size > capacity_) {
      Buffer larger(backend(), max(size, capacity_ + capacity_ / 2));
      backend().copy({Transfer::on_device, larger.data(), data(), size_ * sizeof(T)});
      *this = std::move(larger);
    }
    size_ = size;
  }

  void fill_bytes(std::uint8_t byte) { backend().fill(data(), byte, size_ * sizeof(T)); }

  void assign(std::span<const T> values, Transfer transfer = Transfer::to_device) {
    resize(values.size());
    backend().copy({transfer, data(), values.data(), values.size_bytes()});
  }

  void read(std::span<T> out) const { backend().copy({Transfer::to_host, out.data(), data(), out.size_bytes()}); }

 private:
  struct Release {
    Backend* backend;
    std::size_t bytes;
    void operator()(T* memory) const { backend->release(memory, bytes); }
  };

  std::unique_ptr<T, Release> memory_;
  std::size_t size_ = 0;
  std::size_t capacity_ = 0;
};

/// A layer with its margins.
template <class T>
class Plane {
 public:
  /// Every byte starts as `byte`, and those of the margins stay so.
  Plane(Backend& backend, Size size, std::uint8_t byte) : layout_{size}, buffer_(backend, layout_.elements()) {
    buffer_.fill_bytes(byte);
  }

  [[nodiscard]] Backend& backend() const { return buffer_.backend(); }
  [[nodiscard]] Size size() const { return layout_.size; }
  [[nodiscard]] View<T> view() const { return layout_.view(buffer_.data()); }

  /// Puts the grid's first cell at `corner`.
  void assign(const Grid<T>& grid, Cell corner = {}) {
    const std::size_t bytes = grid.width() * sizeof(T);
    buffer_.backend().copy({Transfer::to_device, &view()[corner], grid.values().data(), bytes,
                            static_cast<std::size_t>(grid.height()), row_bytes(view(), 1), bytes});
  }

  /// `other` has the same size, and lies where `transfer` says.
  void assign(const Plane& other, Transfer transfer) {
    other.buffer_.backend().copy({transfer, view().data, other.view().data, row_bytes(view(), size().height)});
  }

  /// Takes the cells of a plane of the same size in host memory, which is then of no use.
  void take(Plane& other) {
    if (&other.backend() == &backend()) return std::swap(*this, other);
    backend().copy({Transfer::to_device, view().data, other.view().data, row_bytes(view(), size().height)});
  }

  /// Copies squares of a plane of the same size into this one, which is in host memory. Blocks until the device is
  /// done.
  void download(const Plane& other, SquareSet squares) {
    if (squares.whole) return assign(other, Transfer::to_host);
    if (!squares.squares.empty()) other.backend().download({bytes(), other.bytes(), sizeof(T), squares.squares});
  }

  void fill_bytes(std::uint8_t byte) { buffer_.fill_bytes(byte); }

  void read(Grid<T>& out) const {
    if (out.size() != size()) out = Grid<T>(size());
    read(out, {});
  }

  /// Fills `out` with the cells from `corner` on.
  void read(Grid<T>& out, Cell corner) const {
    const std::size_t bytes = out.width() * sizeof(T);
    buffer_.backend().copy({Transfer::to_host, out.values().data(), &view()[corner], bytes,
                            static_cast<std::size_t>(out.height()), bytes, row_bytes(view(), 1)});
  }

  [[nodiscard]] Grid<T> read() const {
    Grid<T> grid;
    read(grid);
    return grid;
  }

 private:
  [[nodiscard]] View<std::byte> bytes() const {
    constexpr int kBytes = sizeof(T);
    return {reinterpret_cast<std::byte*>(view().data), {size().width * kBytes, size().height}, view().pitch * kBytes};
  }

  Layout layout_;
  Buffer<T> buffer_;
};

}  // namespace wf::kernels
