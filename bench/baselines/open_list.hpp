#pragma once

#include <algorithm>
#include <cstdlib>
#include <vector>

#include "warfield/types.hpp"

namespace wf::bench {

/// The cost of the shortest way over open ground.
inline Distance octile(Cell offset) {
  const int dx = std::abs(offset.x);
  const int dy = std::abs(offset.y);
  return 2 * kOpenGround * (70 * std::max(dx, dy) + (99 - 70) * std::min(dx, dy));
}

inline std::uint32_t packed(Cell at) { return at.y << 14 | at.x; }
inline Cell unpacked(std::uint64_t bits) {
  return {static_cast<int>(bits & 0x3FFF), static_cast<int>(bits >> 14 & 0x3FFF)};
}

/// A binary heap of cells by distance plus the octile estimate. An entry is one word, and ties go to the cell nearer
/// the goal. Entries are never updated, so a cell may come again.
class OpenList {
 public:
  void start(Cell goal) {
    goal_ = goal;
    heap_.clear();
  }
  [[nodiscard]] Cell goal() const { return goal_; }
  [[nodiscard]] bool empty() const { return heap_.empty(); }

  [[gnu::always_inline]] void push(Cell at, Distance distance) {
    const std::uint64_t estimate = octile(at - goal_);
    // From the top: 25 bits of distance plus estimate, 11 bits of the estimate to break ties, then the cell.
    heap_.push_back((distance + estimate) << 39 | std::min<std::uint64_t>(estimate / 128, 2047) << 28 | packed(at));
    std::push_heap(heap_.begin(), heap_.end(), std::greater<>());
  }

  Cell pop() {
    std::pop_heap(heap_.begin(), heap_.end(), std::greater<>());
    const Cell at = unpacked(heap_.back());
    heap_.pop_back();
    return at;
  }

 private:
  std::vector<std::uint64_t> heap_;
  Cell goal_;
};

}  // namespace wf::bench
