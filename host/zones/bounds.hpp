#pragma once

#include <algorithm>
#include <climits>

#include "warfield/types.hpp"

namespace wf::detail {

/// The smallest rectangle round some runs of cells.
class Bounds {
 public:
  void add_run(int y, int first, int end) {
    low_ = {std::min(low_.x, first), std::min(low_.y, y)};
    end_ = {std::max(end_.x, end), std::max(end_.y, y + 1)};
  }

  /// Empty without a run.
  [[nodiscard]] Area area() const { return end_.y == 0 ? Area{} : Area{low_, {end_.x - low_.x, end_.y - low_.y}}; }
  [[nodiscard]] int longer_side() const { return std::max(area().size.width, area().size.height); }

 private:
  Cell low_{INT_MAX, INT_MAX};
  Cell end_;
};

}  // namespace wf::detail
