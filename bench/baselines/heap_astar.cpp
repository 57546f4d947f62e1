// A* with the octile heuristic. A heap entry is one word, and ties go to the cell nearer the goal. Stale entries are
// skipped, not updated. Nodes are stamped with the search's number, so nothing is cleared between searches.
#include <algorithm>
#include <utility>

#include "baselines.hpp"
#include "bordered.hpp"

namespace wf::bench {
namespace {

class Search {
 public:
  explicit Search(const Grid<Cost>& map) : costs_(map), nodes_(costs_.cells()) {}

  void operator()(PathQuery query, Path& out) {
    ++stamp_;
    heap_.clear();
    goal_ = query.to;
    out.status = PathStatus::unreachable;
    out.cost = kNoDistance;
    out.cells.clear();
    relax(query.from, costs_.index(query.from), 0, {});
    while (!heap_.empty()) {
      std::pop_heap(heap_.begin(), heap_.end(), std::greater<>());
      const Cell at{static_cast<int>(heap_.back() & kCoordinate), static_cast<int>(heap_.back() >> 14 & kCoordinate)};
      heap_.pop_back();
      const int index = costs_.index(at);
      Node& node = nodes_[index];
      if (std::exchange(node.closed, true)) continue;
      if (at == goal_) return trace(query, out);
      costs_.for_each_step(index, [&](Cell step, int to, int length) {
        relax(at + step, to, node.distance + (costs_[index] + costs_[to]) * length, step);
      });
    }
  }

 private:
  static constexpr std::uint64_t kCoordinate = (1 << 14) - 1;

  struct Node {
    Distance distance;
    std::uint16_t stamp;  ///< A benchmark runs too few searches for this to wrap.
    bool closed;
    std::int8_t step_x : 2;
    std::int8_t step_y : 2;
  };

  [[gnu::always_inline]] void relax(Cell at, int index, Distance distance, Cell step) {
    Node& node = nodes_[index];
    if (node.stamp == stamp_ && node.distance <= distance) return;
    node = {distance, stamp_, false, static_cast<std::int8_t>(step.x), static_cast<std::int8_t>(step.y)};
    const int dx = std::abs(at.x - goal_.x);
    const int dy = std::abs(at.y - goal_.y);
    const std::uint64_t estimate = 140 * std::max(dx, dy) + 58 * std::min(dx, dy);
    // From the top: 25 bits of distance plus estimate, 11 bits of the estimate to break ties, then the cell.
    heap_.push_back((distance + estimate) << 39 | std::min<std::uint64_t>(estimate / 128, 2047) << 28 | at.y << 14 |
                    at.x);
    std::push_heap(heap_.begin(), heap_.end(), std::greater<>());
  }

  void trace(PathQuery query, Path& out) const {
    out.status = PathStatus::found;
    out.cost = nodes_[costs_.index(goal_)].distance;
    for (out.cells.push_back(goal_); out.cells.back() != query.from;) {
      const Node& node = nodes_[costs_.index(out.cells.back())];
      out.cells.push_back(out.cells.back() - Cell{node.step_x, node.step_y});
    }
    std::reverse(out.cells.begin(), out.cells.end());
  }

  Bordered costs_;
  std::vector<Node> nodes_;
  std::vector<std::uint64_t> heap_;
  std::uint16_t stamp_ = 0;
  Cell goal_;
};

}  // namespace

PathBaseline heap_astar(const Grid<Cost>& map) { return Search(map); }

}  // namespace wf::bench
