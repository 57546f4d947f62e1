#pragma once

#include <algorithm>
#include <cstdint>
#include <functional>
#include <optional>
#include <utility>
#include <vector>

#include "kernels/rules/tiling.hpp"

namespace wf::cpu {

using Tiles = kernels::Tiling<16>;

/// The place of a cell among those of a tile that holds it, row by row.
inline int place_in(Cell tile, Cell at) {
  const Cell offset = at - Tiles::corner(tile);
  return offset.y * Tiles::kSide + offset.x;
}

/// The open list: a priority queue of the tiles that wait to be solved. The order affects how often a tile is visited,
/// but never the result.
class TileQueue {
 public:
  struct Visit {
    Cell tile;
    Distance low;    ///< A lower bound on the tile's distances that improved since its last visit.
    Distance bound;  ///< A lower bound on the cost of a path through any of those cells.
    bool rim_only;   ///< Only rim cells have improved: no goal or link has just lowered a cell inside the tile.
  };

  /// Forgets the last search, in time proportional to the tiles that it woke.
  void reset(Size map) {
    for (const Cell tile : woken_) states_[tiles_.index(tile)] = {};
    for (const Cell tile : written_) states_[tiles_.index(tile)] = {};
    woken_.clear();
    written_.clear();
    heap_.clear();
    tiles_ = Tiles::of(map);
    states_.resize(tiles_.count());
  }

  [[nodiscard]] const Tiles& tiles() const { return tiles_; }

  /// The tiles whose distances may have been written since the last reset.
  [[nodiscard]] const std::vector<Cell>& written() const { return written_; }
  void mark_written(Cell tile) {
    State& state = states_[tiles_.index(tile)];
    if (!state.written) written_.push_back(tile);
    state.written = true;
  }

  void wake(Cell tile, Distance low, Distance bound, Distance priority) {
    State& state = states_[tiles_.index(tile)];
    if (!state.woken) {
      woken_.push_back(tile);
      state.woken = true;
    }
    state.low = std::min(state.low, low);
    state.bound = std::min(state.bound, bound);
    if (priority >= state.priority) return;
    state.priority = priority;
    heap_.push_back(std::uint64_t{priority} << 32 | static_cast<std::uint32_t>(tile.y << 16 | tile.x));
    std::push_heap(heap_.begin(), heap_.end(), std::greater<>());
  }

  /// Wakes a tile in which any cell may have been lowered to `low`.
  void wake_inside(Cell tile, Distance low) {
    wake(tile, low, 0, low);
    mark_written(tile);
    states_[tiles_.index(tile)].rim_only = false;
  }

  std::optional<Visit> pop() {
    while (!heap_.empty()) {
      const std::uint64_t entry = take_top();
      State& state = states_[tiles_.index(tile_of(entry))];
      if (state.priority != entry >> 32) continue;  // A stale entry: the tile was queued again.
      const Visit visit{tile_of(entry), state.low, state.bound, state.rim_only};
      state = {.woken = true, .written = state.written};
      return visit;
    }
    return std::nullopt;
  }

  /// No tile that waits has a lower one.
  [[nodiscard]] Distance least_priority() const {
    return heap_.empty() ? kNoDistance : static_cast<Distance>(heap_.front() >> 32);
  }

  /// The tile that will probably be popped next, for prefetching.
  [[nodiscard]] Cell likely_next() const { return heap_.empty() ? Cell{} : tile_of(heap_.front()); }

 private:
  struct State {
    Distance priority = kNoDistance;
    Distance low = kNoDistance;
    Distance bound = kNoDistance;
    bool woken = false;
    bool written = false;
    bool rim_only = true;
  };

  /// Like `std::pop_heap`, which mispredicts its choice of child at every other level.
  std::uint64_t take_top() {
    std::uint64_t* const heap = heap_.data();
    const std::uint64_t top = heap[0];
    const std::size_t last = heap_.size() - 1;
    std::size_t hole = 0;
    for (std::size_t child = 1; child < last; child = 2 * hole + 1) {
      child += static_cast<std::size_t>(heap[child + 1] < heap[child]);
      heap[std::exchange(hole, child)] = heap[child];
    }
    // The last entry fills the hole, unless it has moved up itself and left the hole at the end.
    heap[hole] = heap[last];
    if (hole != last) std::push_heap(heap, heap + hole + 1, std::greater<>());
    heap_.pop_back();
    return top;
  }

  static Cell tile_of(std::uint64_t entry) {
    return {static_cast<int>(entry & 0xFFFF), static_cast<int>(entry >> 16 & 0xFFFF)};
  }

  Tiles tiles_{};
  std::vector<State> states_;
  std::vector<Cell> woken_;
  std::vector<Cell> written_;
  std::vector<std::uint64_t> heap_;
};

}  // namespace wf::cpu
