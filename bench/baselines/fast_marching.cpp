// A cell that leaves the heap is final. It updates its neighbours by a step, and by each wedge of which it is the
// straight side. The diagonal side of such a wedge counts only if it is lower, and so is final already.
#include <algorithm>
#include <cmath>
#include <memory>

#include "baselines.hpp"
#include "bordered.hpp"

namespace wf::bench {
namespace {

class Marching {
 public:
  explicit Marching(const Grid<Cost>& map) : size_(map.size()), costs_(map), distances_(costs_.cells()) {}

  void solve(Cell goal) {
    std::ranges::fill(distances_, kNoDistance);
    lower(costs_.index(goal), 0);
    while (!heap_.empty()) {
      std::ranges::pop_heap(heap_, std::greater());
      const auto here = static_cast<Distance>(heap_.back() >> 32);
      const auto from = static_cast<int>(heap_.back() & UINT32_MAX);
      heap_.pop_back();
      if (here != distances_[from]) continue;
      costs_.for_each_step(from, [&](Cell step, int to, int length) {
        if (distances_[to] <= here) return;
        lower(to, here + (length == 70 ? rise(from, to, step) : (costs_[from] + costs_[to]) * length));
      });
    }
  }

  [[nodiscard]] Grid<Distance> read() const {
    Grid<Distance> grid(size_);
    for (int y = 0; y < size_.height; ++y) std::copy_n(&distances_[costs_.index({0, y})], size_.width, &grid[{0, y}]);
    return grid;
  }

 private:
  void lower(int at, Distance distance) {
    if (distance >= distances_[at]) return;
    distances_[at] = distance;
    heap_.push_back(std::uint64_t{distance} << 32 | at);
    std::ranges::push_heap(heap_, std::greater());
  }

  [[nodiscard]] Distance rise(int from, int to, Cell step) const {
    const int pitch = size_.width + 2;
    const int aside = step.x != 0 ? pitch : 1;
    Distance diagonal = distances_[from];
    for (const int offset : {aside, -aside}) {
      if (costs_[to + offset] != kWall) diagonal = std::min(diagonal, distances_[from + offset]);
    }
    const std::int64_t both = costs_[from] + costs_[to];
    const std::int64_t slant = std::min<std::int64_t>(distances_[from] - diagonal, 49 * both);
    const std::int64_t line = (step.x != 0 ? std::min(from, to) % pitch : std::min(from, to) / pitch) - 1;
    const std::int64_t dither = 2 * (line * 40503 % 65536 * 70 / 65536);
    return static_cast<Distance>(std::sqrt(static_cast<double>(4900 * both * both - slant * slant + dither * both)));
  }

  Size size_;
  Bordered costs_;
  std::vector<Distance> distances_;
  std::vector<std::uint64_t> heap_;
};

}  // namespace

FieldBaseline fast_marching(const Grid<Cost>& map) {
  const auto marching = std::make_shared<Marching>(map);
  return {[marching](Cell goal) { marching->solve(goal); }, [marching] { return marching->read(); }};
}

}  // namespace wf::bench
