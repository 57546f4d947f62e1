#pragma once

#include <vector>

#include "host/fields/regions.hpp"
#include "warfield/grid.hpp"

namespace wf::detail {

/// The open cells on which no unit stands yet. They are kept as bits, so an army's time does not grow with the cells of
/// its area, only with their words.
class FreeCells {
 public:
  FreeCells(const Grid<Cost>& map, std::span<const Cell> taken);

  /// Lists an area's free cells, row by row, and returns how many it listed. It lists only the region that has most of
  /// them, so that no unit starts in a closed yard, unless those are fewer than `wanted`.
  std::size_t list(Area area, std::size_t wanted);
  /// Takes the cells at these places of the last list, and returns them.
  std::vector<Cell> take(std::span<const std::uint32_t> places);

 private:
  /// Cells of one run that share a word.
  struct Piece {
    std::uint64_t mask;
    std::uint32_t word;
    std::uint32_t region;
    std::uint32_t free;
  };

  void cut_into_pieces(Area area);

  Regions regions_;
  int words_in_row_;
  std::vector<std::uint64_t> taken_;
  Area area_{};
  std::vector<Piece> pieces_;  ///< Of `area_`.
  std::vector<std::uint32_t> regions_in_area_;
  std::vector<std::uint32_t> free_by_region_;  ///< Within `area_`.
  std::vector<std::uint32_t> list_ends_;       ///< For each piece, the listed cells up to its end.
};

}  // namespace wf::detail
