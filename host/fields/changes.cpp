#include "host/fields/changes.hpp"

#include <algorithm>

namespace wf::detail {

void Changes::mark_square(Cell square, std::uint64_t version) {
  if (by_square_.empty()) {
    by_row_.resize(squares_.height);
    by_square_.resize(squares_.cells());
  }
  latest_ = by_row_[square.y] = by_square_[square.y * squares_.width + square.x] = version;
}

void Changes::mark(kernels::SquareSet extent, std::uint64_t version) {
  if (extent.whole) latest_ = whole_ = version;
  for (const Cell square : extent.squares) mark_square(square, version);
}

void Changes::mark_window(kernels::Window window, std::uint64_t version) {
  for (int y = window.first.y / kernels::kSquare; y <= window.last.y / kernels::kSquare; ++y) {
    for (int x = window.first.x / kernels::kSquare; x <= window.last.x / kernels::kSquare; ++x)
      mark_square({x, y}, version);
  }
}

void Changes::mark_around(kernels::SquareSet extent, int before, int after, std::uint64_t version) {
  if (extent.whole) return mark(extent, version);
  const Size whole_squares{squares_.width * kernels::kSquare, squares_.height * kernels::kSquare};
  for (const Cell square : extent.squares) {
    const auto window = kernels::Window::of(kernels::area_of(square, whole_squares));
    mark_window({window.grown(before, whole_squares).first, window.grown(after, whole_squares).last}, version);
  }
}

kernels::SquareSet Changes::since(std::uint64_t seen, std::span<const Changes* const> all, std::vector<Cell>& squares) {
  if (std::ranges::any_of(all, [seen](const Changes* changes) { return changes->whole_ > seen; })) return {};
  squares.clear();
  const Size size = all.empty() ? Size{} : all.front()->squares_;
  for (int y = 0; y < size.height; ++y) {
    const auto in_row = [&](const Changes* changes) { return changes->latest_ > seen && changes->by_row_[y] > seen; };
    if (std::ranges::none_of(all, in_row)) continue;
    for (int x = 0; x < size.width; ++x) {
      const auto here = [&](const Changes* changes) {
        return in_row(changes) && changes->by_square_[y * size.width + x] > seen;
      };
      if (std::ranges::any_of(all, here)) squares.push_back({x, y});
    }
  }
  return {false, squares};
}

}  // namespace wf::detail
