#pragma once

#include <cstdint>
#include <vector>

#include "kernels/rules/falloff.hpp"
#include "kernels/rules/patchwork.hpp"

namespace wf::detail {

/// For each square of a layer, the version at which it last changed. Whoever follows the layer remembers one number.
class Changes {
 public:
  /// All of it is as new as `version`.
  Changes(Size map, std::uint64_t version)
      : squares_{kernels::divide_up(map.width, kernels::kSquare), kernels::divide_up(map.height, kernels::kSquare)},
        whole_(version),
        latest_(version) {}

  [[nodiscard]] std::uint64_t latest() const { return latest_; }

  void mark(kernels::Extent extent, std::uint64_t version);
  void mark_window(kernels::Window window, std::uint64_t version);

  /// The squares that changed in any of them after `seen`, row by row in `squares`.
  static kernels::Extent since(std::uint64_t seen, std::span<const Changes* const> all, std::vector<Cell>& squares);

 private:
  void mark_square(Cell square, std::uint64_t version);

  Size squares_;
  std::uint64_t whole_;
  std::uint64_t latest_;
  // Empty until a part alone changes. The rows spare a reader those in which nothing did.
  std::vector<std::uint64_t> by_row_;
  std::vector<std::uint64_t> by_square_;
};

/// Calls `visit(area)` for each stretch of squares side by side in a row. They are listed row by row.
template <class Visit>
void for_each_stretch(std::span<const Cell> squares, Size map, bool with_gaps, const Visit& visit) {
  for (std::size_t first = 0, last = 0; first < squares.size(); first = ++last) {
    while (last + 1 < squares.size() && squares[last + 1].y == squares[first].y &&
           (with_gaps || squares[last + 1].x == squares[last].x + 1)) {
      ++last;
    }
    Area area = kernels::area_of(squares[first], map);
    const Area end = kernels::area_of(squares[last], map);
    area.size.width = end.corner.x + end.size.width - area.corner.x;
    visit(area);
  }
}

}  // namespace wf::detail
