// Every step costs at least a bucket's width, so the distances in the current bucket are final and need no sorting.
#include <algorithm>
#include <bit>
#include <memory>

#include "baselines.hpp"
#include "bordered.hpp"

namespace wf::bench {
namespace {

class Search {
 public:
  explicit Search(const Grid<Cost>& map)
      : size_(map.size()),
        costs_(map),
        distances_(costs_.cells()),
        ring_(std::bit_ceil(2U * 99 * std::ranges::max(map.values()) / kWidth + 2)) {}

  void solve(Cell goal) {
    std::ranges::fill(distances_, kNoDistance);
    const std::size_t mask = ring_.size() - 1;
    distances_[costs_.index(goal)] = 0;
    ring_[0].push_back(costs_.index(goal));
    for (std::size_t number = 0, waiting = 1; waiting > 0; ++number) {
      std::vector<int>& bucket = ring_[number & mask];
      for (const int from : bucket) {
        const Distance here = distances_[from];
        if (here / kWidth != number) continue;
        costs_.for_each_step(from, [&](Cell /*step*/, int to, int length) {
          const Distance there = here + (costs_[from] + costs_[to]) * length;
          const Distance before = distances_[to];
          if (there >= before) return;
          distances_[to] = there;
          if (there / kWidth == before / kWidth) return;
          ring_[there / kWidth & mask].push_back(to);
          ++waiting;
        });
      }
      waiting -= bucket.size();
      bucket.clear();
    }
  }

  [[nodiscard]] Grid<Distance> read() const {
    Grid<Distance> grid(size_);
    for (int y = 0; y < size_.height; ++y) std::copy_n(&distances_[costs_.index({0, y})], size_.width, &grid[{0, y}]);
    return grid;
  }

 private:
  static constexpr Distance kWidth = 128;

  Size size_;
  Bordered costs_;
  std::vector<Distance> distances_;
  std::vector<std::vector<int>> ring_;
};

}  // namespace

FieldBaseline bucket_dijkstra(const Grid<Cost>& map) {
  const auto search = std::make_shared<Search>(map);
  return {[search](Cell goal) { search->solve(goal); }, [search] { return search->read(); }};
}

}  // namespace wf::bench
