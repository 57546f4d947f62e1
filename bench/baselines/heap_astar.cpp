// A* with the octile heuristic. Nodes are stamped with the search's number, so nothing is cleared between searches.
#include <algorithm>
#include <utility>

#include "baselines.hpp"
#include "bordered.hpp"
#include "open_list.hpp"

namespace wf::bench {
namespace {

class Search {
 public:
  explicit Search(const Grid<Cost>& map) : costs_(map), nodes_(costs_.cells()) {}

  void operator()(PathQuery query, Path& out) {
    ++stamp_;
    open_.start(query.to);
    out.status = PathStatus::unreachable;
    out.cost = kNoDistance;
    out.cells.clear();
    relax(query.from, costs_.index(query.from), 0, {});
    while (!open_.empty()) {
      const Cell at = open_.pop();
      const int index = costs_.index(at);
      Node& node = nodes_[index];
      if (std::exchange(node.closed, true)) continue;
      if (at == open_.goal()) return trace(query, out);
      costs_.for_each_step(index, [&](Cell step, int to, int length) {
        relax(at + step, to, node.distance + (costs_[index] + costs_[to]) * length, step);
      });
    }
  }

 private:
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
    open_.push(at, distance);
  }

  void trace(PathQuery query, Path& out) const {
    out.status = PathStatus::found;
    out.cost = nodes_[costs_.index(open_.goal())].distance;
    for (out.cells.push_back(open_.goal()); out.cells.back() != query.from;) {
      const Node& node = nodes_[costs_.index(out.cells.back())];
      out.cells.push_back(out.cells.back() - Cell{node.step_x, node.step_y});
    }
    std::reverse(out.cells.begin(), out.cells.end());
  }

  Bordered costs_;
  std::vector<Node> nodes_;
  OpenList open_;
  std::uint16_t stamp_ = 0;
};

}  // namespace

PathBaseline heap_astar(const Grid<Cost>& map) { return Search(map); }

}  // namespace wf::bench
