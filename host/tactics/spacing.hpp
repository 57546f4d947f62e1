#pragma once

#include <array>
#include <cstdint>
#include <unordered_map>
#include <vector>

#include "kernels/rules/squares.hpp"

namespace wf::detail {

/// Cells that were picked, and that keep later picks at a distance. They are kept in buckets, so a question costs the
/// same however many there are.
class Spacing {
 public:
  /// Picks are the top left cells of footprints that do not overlap, at a Euclidean distance of at least `apart`.
  Spacing(int apart, Size footprint);

  void add(Cell pick);
  [[nodiscard]] bool allows(Cell cell) const;

  /// For each row of a square, a bit for each cell that it does not allow.
  using SquareMask = std::array<std::uint32_t, kernels::kSquare>;
  [[nodiscard]] SquareMask excluded_in(Cell square) const;

 private:
  /// Calls `visit(pick)` for at least the picks that exclude a cell from `first` to `last`.
  template <class Visit>
  void for_each_near(Cell first, Cell last, const Visit& visit) const;

  /// How many cells to each side a pick excludes, that many rows from it; -1 for none.
  [[nodiscard]] int excluded_to_each_side(int rows) const;

  int apart_;
  Size footprint_;
  int range_;  ///< A pick excludes no cell that is this many columns or rows away.
  int bucket_side_;
  std::unordered_map<int, std::vector<Cell>> buckets_;
};

}  // namespace wf::detail
