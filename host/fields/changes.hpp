#pragma once

#include <cstdint>
#include <vector>

#include "kernels/rules/falloff.hpp"
#include "kernels/rules/squares.hpp"

namespace wf::detail {

/// For each square of a layer, the version at which it last changed. A reader only has to remember the last version
/// that it saw.
class Changes {
 public:
  /// Every square starts at `version`.
  Changes(Size map, std::uint64_t version) : squares_(kernels::squares_of(map)), whole_(version), latest_(version) {}

  [[nodiscard]] std::uint64_t latest() const { return latest_; }
  [[nodiscard]] std::uint64_t version_of(Cell square) const {
    return by_square_.empty() ? whole_ : kernels::max(whole_, by_square_[square.y * squares_.width + square.x]);
  }

  void mark(kernels::SquareSet extent, std::uint64_t version);
  void mark_window(kernels::Window window, std::uint64_t version);

  /// Marks the squares with a cell that lies up to `before` cells above or left of the extent, or `after` cells below
  /// or right of it.
  void mark_around(kernels::SquareSet extent, int before, int after, std::uint64_t version);

  /// The squares that changed in any of them after `seen`, row by row in `squares`.
  static kernels::SquareSet since(std::uint64_t seen, std::span<const Changes* const> all, std::vector<Cell>& squares);

 private:
  void mark_square(Cell square, std::uint64_t version);

  Size squares_;
  std::uint64_t whole_;
  std::uint64_t latest_;
  // Empty until the first partial change. `by_row_` lets a reader skip the rows in which nothing changed.
  std::vector<std::uint64_t> by_row_;
  std::vector<std::uint64_t> by_square_;
};

}  // namespace wf::detail
