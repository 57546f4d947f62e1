#pragma once

#include <algorithm>
#include <cstdint>
#include <functional>
#include <optional>
#include <vector>

#include "kernels/rules/tiling.hpp"

namespace wf::cpu {

using Tiles = kernels::Tiling<16>;

/// The tiles that wait to be solved, most promising first. The order decides how often a tile is visited, never the
/// result.
class TileQueue {
 public:
  struct Visit {
    Cell tile;
    Distance low;    ///< No cell of the tile that fell since its last visit is nearer than this.
    Distance bound;  ///< Nor can a path through one be shorter than this.
    bool rim_only;   ///< No cell inside it has fallen, as a goal would have.
  };

  /// Forgets the last search, in time proportional to the tiles that it woke.
  void reset(Size map) {
    for (const Cell tile : woken_) states_[tiles_.index(tile)] = {};
    woken_.clear();
    written_.clear();
    heap_.clear();
    tiles_ = Tiles::of(map);
    states_.resize(tiles_.count());
  }

  [[nodiscard]] const Tiles& tiles() const { return tiles_; }

  /// The woken tiles whose distances may have been written since the last reset.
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

  std::optional<Visit> pop() {
    while (!heap_.empty()) {
      std::pop_heap(heap_.begin(), heap_.end(), std::greater<>());
      const std::uint64_t entry = heap_.back();
      heap_.pop_back();
      State& state = states_[tiles_.index(tile_of(entry))];
      if (state.priority != entry >> 32) continue;  // A better entry for the tile overtook this one.
      const Visit visit{tile_of(entry), state.low, state.bound, state.popped || !state.written};
      state = {.woken = true, .written = state.written, .popped = true};
      return visit;
    }
    return std::nullopt;
  }

  /// A good guess at the next tile, to fetch ahead.
  [[nodiscard]] Cell likely_next() const { return heap_.empty() ? Cell{} : tile_of(heap_.front()); }

 private:
  struct State {
    Distance priority = kNoDistance;
    Distance low = kNoDistance;
    Distance bound = kNoDistance;
    bool woken = false;
    bool written = false;
    bool popped = false;
  };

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
