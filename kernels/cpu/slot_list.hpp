#pragma once

#include <cstdint>

#include "kernels/rules/rule.hpp"

namespace wf::cpu {

/// How many slots a phase of the tick sorts into lists at a time. Their units fit the first-level cache.
inline constexpr std::uint32_t kSlotsPerBatch = 256;

/// Some slots of a batch, or records about them. It is filled without a branch.
template <class Entry = std::uint32_t>
class SlotList {
 public:
  void add_if(bool wanted, const Entry& entry) {
    entries_[size_] = entry;
    size_ += wanted ? 1 : 0;
  }

  [[nodiscard]] const Entry* begin() const { return entries_; }
  [[nodiscard]] const Entry* end() const { return entries_ + size_; }

  /// Calls `visit(entry)` for each, and `prefetch(entry)` some entries ahead of it.
  template <class Prefetch, class Visit>
  void for_each(const Prefetch& prefetch, const Visit& visit) const {
    constexpr std::size_t kAhead = 8;
    for (std::size_t i = 0; i < size_ + kAhead; ++i) {
      if (i < size_) prefetch(entries_[i]);
      if (i >= kAhead) visit(entries_[i - kAhead]);
    }
  }

 private:
  std::size_t size_ = 0;
  Entry entries_[kSlotsPerBatch];
};

}  // namespace wf::cpu
