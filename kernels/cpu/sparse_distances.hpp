// The distances of a search that covers a small part of a map. Each side of a tile, and each tile's cells, are taken
// from a pool when they are first written. So they lie together in the cache, and nothing has to be erased.
#pragma once

#include <array>
#include <memory>

#include "kernels/cpu/tile_queue.hpp"

namespace wf::cpu {

class SparseDistances {
 public:
  template <int Count>
  struct alignas(64) Block {
    std::array<Distance, Count> distances;
  };
  /// From the top or the left. Two tiles share it. Each of the sides that meet at a corner has a copy of that.
  using Side = Block<Tiles::kSide>;
  /// Row by row. Those on the rim are copies, as of the tile's last visit.
  using Cells = Block<Tiles::kSide * Tiles::kSide>;

  /// Makes all distances `kNoDistance`.
  void reset(Size map) {
    for (const std::uint32_t index : written_) corners_[index] = {};
    written_.clear();
    sides_.reset();
    cells_.reset();
    const Size tiles = Tiles::of(map).tiles;
    across_ = tiles.width + 1;
    corners_.resize(static_cast<std::size_t>(across_) * (tiles.height + 1));
  }

  // These are null until they are added.
  [[nodiscard]] Side* side_from(Cell corner, bool vertical) const { return at(corner).sides[vertical ? 1 : 0]; }
  [[nodiscard]] Side* side(Cell tile, int side) const {
    return side_from(Tiles::start_of_side(tile, side), side % 2 == 0);
  }
  [[nodiscard]] Cells* cells(Cell tile) const { return at(tile).cells; }

  // What these return holds anything.
  Side& add_side(Cell tile, int side) {
    return *(edit(Tiles::start_of_side(tile, side)).sides[1 - side % 2] = sides_.take());
  }
  Cells& add_cells(Cell tile) { return *(edit(tile).cells = cells_.take()); }

  /// Whether distances have passed from side to side of a tile, but not to its cells.
  [[nodiscard]] bool skipped(Cell tile) const { return at(tile).skipped; }
  void set_skipped(Cell tile, bool skipped) { edit(tile).skipped = skipped; }

  /// The number of the last step of a `Trail` that lies on a side, or 0.
  [[nodiscard]] std::uint32_t mark(Cell tile, int side) const {
    return at(Tiles::start_of_side(tile, side)).marks[1 - side % 2];
  }
  /// For a cell that lies on a side.
  void set_mark(Cell cell, std::uint32_t step) {
    const Cell corner{cell.x / Tiles::kStride, cell.y / Tiles::kStride};
    edit(corner).marks[cell.x == Tiles::corner(corner).x ? 1 : 0] = step;
  }

  /// The distance of a cell that lies on a side.
  [[nodiscard]] Distance on_rim(Cell cell) const {
    constexpr int kStride = Tiles::kStride;
    const Cell corner{cell.x / kStride, cell.y / kStride};
    const Cell offset = cell - Tiles::corner(corner);
    Distance least = kNoDistance;
    const auto read = [&](Cell start, bool vertical, int place) {
      const Side* side = start.x >= 0 && start.y >= 0 ? side_from(start, vertical) : nullptr;
      if (side != nullptr) least = std::min(least, side->distances[place]);
    };
    if (offset.x == 0) read(corner, true, offset.y);
    if (offset.y == 0) read(corner, false, offset.x);
    if (offset == Cell{}) {
      read(corner - Cell{0, 1}, true, kStride);
      read(corner - Cell{1, 0}, false, kStride);
    }
    return least;
  }

 private:
  template <class T>
  class Pool {
   public:
    void reset() { taken_ = 0; }
    T* take() {
      if (taken_ == pages_.size() * kPerPage) pages_.push_back(std::make_unique<Page>());
      const std::size_t index = taken_++;
      return &(*pages_[index / kPerPage])[index % kPerPage];
    }

   private:
    static constexpr std::size_t kPerPage = 64;
    using Page = std::array<T, kPerPage>;

    std::vector<std::unique_ptr<Page>> pages_;
    std::size_t taken_ = 0;
  };

  /// The top left corner of a tile.
  struct Corner {
    std::array<Side*, 2> sides{};  ///< The ones that run east and south from it.
    Cells* cells = nullptr;
    std::array<std::uint32_t, 2> marks{};
    bool skipped = false;
    bool written = false;
  };

  [[nodiscard]] const Corner& at(Cell corner) const { return corners_[corner.y * across_ + corner.x]; }
  Corner& edit(Cell corner) {
    const int index = corner.y * across_ + corner.x;
    if (!corners_[index].written) written_.push_back(index);
    corners_[index].written = true;
    return corners_[index];
  }

  int across_ = 0;
  std::vector<Corner> corners_;
  std::vector<std::uint32_t> written_;
  Pool<Side> sides_;
  Pool<Cells> cells_;
};

}  // namespace wf::cpu
