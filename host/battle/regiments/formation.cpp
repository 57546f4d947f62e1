#include "host/battle/regiments/formation.hpp"

#include <algorithm>

namespace wf::detail {
namespace {

using kernels::divide_up;
using kernels::floor_sqrt;

/// A line is 20 times as wide as it is deep, a loose one 5 times, and a column an eighth. But a line of 48 or more has
/// at least four ranks.
int usual_files(Formation formation, int units) {
  switch (formation) {
    case Formation::line:
      return divide_up(units, std::max(floor_sqrt(units / 20), units < 48 ? 2 : 4));
    case Formation::loose:
      return divide_up(units, std::max(floor_sqrt(units / 5), 2));
    case Formation::column:
      return std::max(floor_sqrt(units / 8), 2);
    default:
      return floor_sqrt(units - 1) + 1;
  }
}

}  // namespace

FormationLayout::FormationLayout(Formation formation, int units, int files)
    : wedge_(formation == Formation::wedge), spacing_(formation == Formation::loose ? 2 : 1), units_(units) {
  if (wedge_) {
    ranks_ = floor_sqrt(units - 1) + 1;
    files_ = 2 * ranks_ - 1;
    return;
  }
  const int wanted = files > 0 && formation != Formation::square ? files : usual_files(formation, units);
  files_ = std::clamp(wanted, divide_up(units, kMaxFiles), std::min(units, kMaxFiles));
  ranks_ = divide_up(units, files_);
}

std::vector<kernels::Strip> FormationLayout::strips(int front, std::uint32_t first) const {
  std::vector<kernels::Strip> all;
  const auto add = [&](int count, int rank, int file, Cell step) {
    if (count > 0) all.push_back({first, {front - rank * spacing_, file * spacing_ - width() / 2}, step});
    first += count;
  };
  // The last rank may be short, and stands in the middle.
  const int in_last = units_ - (wedge_ ? (ranks_ - 1) * (ranks_ - 1) : (ranks_ - 1) * files_);
  const int last_from = (files_ - in_last) / 2;
  for (int rank = 0; by_ranks() && rank < ranks_; ++rank) {
    add(rank + 1 < ranks_ ? files_ : in_last, rank, rank + 1 < ranks_ ? 0 : last_from, {0, spacing_});
  }
  for (int file = 0; !by_ranks() && file < files_; ++file) {
    const int first_rank = wedge_ ? std::abs(file - (ranks_ - 1)) : 0;
    const bool reaches_last = file >= last_from && file < last_from + in_last;
    add(ranks_ - first_rank - (reaches_last ? 0 : 1), first_rank, file, {-spacing_, 0});
  }
  return all;
}

std::vector<Cell> FormationLayout::stations() const {
  const std::vector<kernels::Strip> all = strips(depth() / 2, 0);
  std::vector<Cell> cells;
  for (std::uint32_t place = 0; place < static_cast<std::uint32_t>(units_); ++place) {
    const kernels::Strip& strip = all[kernels::holder_of(std::span(all), place)];
    const auto steps = static_cast<int>(place - strip.first);
    cells.push_back(strip.start + Cell{strip.step.x * steps, strip.step.y * steps});
  }
  return cells;
}

}  // namespace wf::detail
