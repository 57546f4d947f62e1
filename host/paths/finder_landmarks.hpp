#pragma once

#include "host/fields/snapshot_state.hpp"
#include "kernels/cpu/landmarks.hpp"

namespace wf::detail {

/// A finder's landmarks, which follow its costs. Copies share them until one has to mend them.
class FinderLandmarks {
 public:
  void prepare(const SnapshotState& snapshot, int count);
  /// Mends them for the snapshot, unless its costs have fallen in too many places. They are then not valid until the
  /// costs rise again.
  void follow(const SnapshotState& snapshot);

  /// Null unless they are valid for the last snapshot.
  [[nodiscard]] const cpu::Landmarks* valid() const { return valid_ ? &shared_->landmarks : nullptr; }

 private:
  struct Shared {
    std::shared_ptr<DeviceState> device;
    cpu::Landmarks landmarks;
    std::shared_ptr<const LinkTable> links;
  };

  void note_valid_for(const SnapshotState& snapshot);

  std::shared_ptr<Shared> shared_;
  bool valid_ = false;
  // The last snapshot that they were valid for. They still are, wherever a later one of that origin is the same.
  std::uint64_t origin_ = 0;
  std::uint64_t version_ = 0;
};

}  // namespace wf::detail
