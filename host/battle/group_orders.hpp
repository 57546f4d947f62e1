#pragma once

#include <vector>

#include "host/battle/unit_table.hpp"

namespace wf::detail {

/// Units that go to one cell on one flow field. A unit's `order_kind` names its group.
struct Group {
  bool active = false;
  int faction = 0;
  Cell to;
  bool fights = true;
  std::uint32_t size = 0;  ///< How many units it set out with.
  int still_ticks = 0;     ///< Since any of them last moved or struck.
  int mover = 0;           ///< That of all its units.
};

/// The groups that `MoveGroup` orders have formed.
class GroupOrders {
 public:
  using Data = std::vector<Group>;

  /// There are at most `kMaxGroups`. Inactive ones fill up the rest.
  explicit GroupOrders(Data groups) : groups_(std::move(groups)) { groups_.resize(kernels::kMaxGroups); }

  [[nodiscard]] const Data& data() const { return groups_; }
  [[nodiscard]] const Group& operator[](int index) const { return groups_[index]; }
  /// Rises whenever a group is formed.
  [[nodiscard]] std::uint64_t version() const { return version_; }

  void form(int index, const Group& group) {
    groups_[index] = group;
    ++version_;
  }

  /// After a tick: a group that has stood still for long enough has arrived, or never will, so its order ends.
  void disband_idle(const kernels::TickEvents& events, UnitTable& units) {
    for (int index = 0; index < kernels::kMaxGroups; ++index) {
      Group& group = groups_[index];
      group.still_ticks = group.active && events.group_moved[index] == 0 ? group.still_ticks + 1 : 0;
      if (group.still_ticks < kStillTicks) continue;
      units.clear_order_kind(kernels::order_kind_of_group(index));
      group = {};
    }
  }

 private:
  static constexpr int kStillTicks = 32;

  Data groups_;
  std::uint64_t version_ = 1;
};

}  // namespace wf::detail
