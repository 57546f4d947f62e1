#pragma once

#include <atomic>
#include <cstddef>
#include <memory>
#include <mutex>
#include <vector>

#include "host/fields/snapshot_state.hpp"

namespace wf::detail {

/// The snapshots of one cost map that nobody holds. The last holder of a snapshot, on any thread, returns it here.
class SnapshotPool : public std::enable_shared_from_this<SnapshotPool> {
 public:
  /// The newest idle snapshot, which has the least to catch up on, or else a new one. Reusing one allocates nothing.
  std::shared_ptr<SnapshotState> take(const std::shared_ptr<DeviceState>& device, Size size);

  /// No other pool of the process has had this number, and it is not 0.
  [[nodiscard]] std::uint64_t id() const { return id_; }

 private:
  /// Objects that are kept for reuse. The list has room for all that were made, so putting one back cannot fail.
  template <class T>
  struct Spares {
    template <class... Arguments>
    void make_one_if_empty(const Arguments&... arguments) {
      if (!idle.empty()) return;
      idle.reserve(made + 1);
      idle.push_back(std::make_unique<T>(arguments...));
      ++made;
    }

    std::vector<std::unique_ptr<T>> idle;
    std::size_t made = 0;
  };
  /// Room for the reference counts of a shared pointer.
  struct alignas(std::max_align_t) ControlBlock {
    std::byte bytes[128];
  };
  template <class T>
  struct ControlBlockAllocator;

  static inline std::atomic<std::uint64_t> last_id{0};

  const std::uint64_t id_ = ++last_id;
  std::mutex mutex_;
  Spares<SnapshotState> snapshots_;
  Spares<ControlBlock> control_blocks_;
};

}  // namespace wf::detail
