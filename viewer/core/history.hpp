#pragma once

#include <array>
#include <vector>

#include "warfield/battle.hpp"

namespace wf::view {

/// Each faction's unit count and territory over time, for the plots. It drops entries to stay within `kMaxEntries`.
class History {
 public:
  struct Entry {
    std::int64_t tick;
    std::array<float, kMaxFactions> units;
    std::array<float, kMaxFactions> territory;
  };

  /// First discards any entries at or after `tick`, which exist if the battle has taken another course.
  void record(std::int64_t tick, const std::vector<FactionStatus>& factions) {
    while (!entries_.empty() && entries_.back().tick >= tick) entries_.pop_back();
    // The last entry is always the newest tick. It is replaced unless it is at least `gap_` ticks after the one before.
    if (entries_.size() >= 2 && entries_.back().tick - entries_[entries_.size() - 2].tick < gap_) entries_.pop_back();
    if (entries_.size() == kMaxEntries) {
      for (std::size_t i = 0; i < kMaxEntries / 2; ++i) entries_[i] = entries_[2 * i];
      entries_.resize(kMaxEntries / 2);
      gap_ = (tick - entries_.front().tick) / static_cast<std::int64_t>(kMaxEntries / 2);
    }
    Entry& entry = entries_.emplace_back(Entry{tick, {}, {}});
    for (std::size_t faction = 0; faction < factions.size(); ++faction) {
      entry.units[faction] = static_cast<float>(factions[faction].alive);
      entry.territory[faction] = static_cast<float>(factions[faction].territory);
    }
  }

  [[nodiscard]] const std::vector<Entry>& entries() const { return entries_; }

 private:
  static constexpr std::size_t kMaxEntries = 256;

  std::vector<Entry> entries_;
  std::int64_t gap_ = 1;
};

}  // namespace wf::view
