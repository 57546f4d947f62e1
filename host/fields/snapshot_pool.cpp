#include "host/fields/snapshot_pool.hpp"

#include <algorithm>

namespace wf::detail {

/// Recycles the control blocks of the shared pointers, and keeps the pool alive for as long as there is one.
template <class T>
struct SnapshotPool::ControlBlockAllocator {
  using value_type = T;

  explicit ControlBlockAllocator(std::shared_ptr<SnapshotPool> owner) : pool(std::move(owner)) {}
  template <class Other>
  ControlBlockAllocator(const ControlBlockAllocator<Other>& other)
      : pool(other.pool) {}  // NOLINT(google-explicit-constructor)

  T* allocate(std::size_t /*one*/) {
    static_assert(sizeof(T) <= sizeof(ControlBlock));
    const std::lock_guard lock(pool->mutex_);
    pool->control_blocks_.make_one_if_empty();
    ControlBlock* const block = pool->control_blocks_.idle.back().release();
    pool->control_blocks_.idle.pop_back();
    return reinterpret_cast<T*>(block);
  }
  void deallocate(T* block, std::size_t /*one*/) {
    const std::lock_guard lock(pool->mutex_);
    pool->control_blocks_.idle.emplace_back(reinterpret_cast<ControlBlock*>(block));
  }
  friend bool operator==(const ControlBlockAllocator&, const ControlBlockAllocator&) = default;

  std::shared_ptr<SnapshotPool> pool;
};

std::shared_ptr<SnapshotState> SnapshotPool::take(const std::shared_ptr<DeviceState>& device, Size size) {
  std::unique_ptr<SnapshotState> snapshot;
  {
    const std::lock_guard lock(mutex_);
    snapshots_.make_one_if_empty(device, size);
    const auto newest = std::ranges::max_element(snapshots_.idle, {}, &SnapshotState::version);
    snapshot = std::move(*newest);
    snapshots_.idle.erase(newest);
  }
  const auto give_back = [this](SnapshotState* unused) {
    const std::lock_guard lock(mutex_);
    snapshots_.idle.emplace_back(unused);
  };
  return {snapshot.release(), give_back, ControlBlockAllocator<SnapshotState>(shared_from_this())};
}

}  // namespace wf::detail
