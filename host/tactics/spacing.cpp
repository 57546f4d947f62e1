#include "host/tactics/spacing.hpp"

#include <algorithm>
#include <cmath>

namespace wf::detail {
namespace {

int bucket_key(int column, int row) { return row * 2 * kMaxSide + column; }

}  // namespace

Spacing::Spacing(int apart, Size footprint)
    : apart_(apart),
      footprint_(footprint),
      range_(std::max({apart, footprint.width, footprint.height})),
      bucket_side_(std::max(range_, 8)) {}

int Spacing::excluded_to_each_side(int rows) const {
  const int by_distance = rows < apart_ ? static_cast<int>(std::sqrt(apart_ * apart_ - 1 - rows * rows)) : -1;
  return std::max(by_distance, rows < footprint_.height ? footprint_.width - 1 : -1);
}

void Spacing::add(Cell pick) { buckets_[bucket_key(pick.x / bucket_side_, pick.y / bucket_side_)].push_back(pick); }

template <class Visit>
void Spacing::for_each_near(Cell first, Cell last, const Visit& visit) const {
  const auto lowest = [this](int at) { return std::max(at - range_ + 1, 0) / bucket_side_; };
  const auto highest = [this](int at) { return (at + range_ - 1) / bucket_side_; };
  for (int row = lowest(first.y); row <= highest(last.y); ++row) {
    for (int column = lowest(first.x); column <= highest(last.x); ++column) {
      const auto bucket = buckets_.find(bucket_key(column, row));
      if (bucket != buckets_.end()) std::ranges::for_each(bucket->second, visit);
    }
  }
}

bool Spacing::allows(Cell cell) const {
  bool allowed = true;
  for_each_near(cell, cell, [&](Cell pick) {
    allowed &= std::abs(cell.x - pick.x) > excluded_to_each_side(std::abs(cell.y - pick.y));
  });
  return allowed;
}

Spacing::SquareMask Spacing::excluded_in(Cell square) const {
  constexpr int kLast = kernels::kSquare - 1;
  const Cell corner{square.x * kernels::kSquare, square.y * kernels::kSquare};
  SquareMask mask{};
  for_each_near(corner, corner + Cell{kLast, kLast}, [&](Cell pick) {
    const auto [x, y] = pick - corner;
    for (int row = std::max(y - range_ + 1, 0); row <= std::min(y + range_ - 1, kLast); ++row) {
      const int half = excluded_to_each_side(std::abs(row - y));
      const int first = std::max(x - half, 0);
      const int last = std::min(x + half, kLast);
      if (first <= last) mask[row] |= (UINT32_MAX << first) & (UINT32_MAX >> (kLast - last));
    }
  });
  return mask;
}

}  // namespace wf::detail
