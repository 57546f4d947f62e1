#include "reference_angles.hpp"

#include <algorithm>
#include <cmath>
#include <queue>

namespace wf::reference {
namespace {

/// The least distance that a cell's neighbours give it, by a step or a wedge.
std::int64_t by_neighbours(const Graph& graph, const Grid<Distance>& distances, Cell at) {
  std::int64_t least = kNoDistance;
  for (const Graph::Edge& edge : graph.edges_from(at)) {
    if (edge.link != kNoLink) continue;
    const std::int64_t beyond = distances[edge.to];
    least = std::min(least, beyond + edge.cost);
    if (edge.direction % 2 == 0) continue;
    for (const Cell straight : {Cell{edge.to.x, at.y}, Cell{at.x, edge.to.y}}) {
      const std::int64_t both = graph.costs[at] + graph.costs[straight];
      const std::int64_t slant = std::clamp<std::int64_t>(distances[straight] - beyond, 0, 49 * both);
      const int line = straight.y == at.y ? std::min(at.x, straight.x) : std::min(at.y, straight.y);
      const std::int64_t dither = 2 * (std::int64_t{line} * 40503 % 65536 * 70 / 65536);
      const std::int64_t square = 4900 * both * both - slant * slant + dither * both;
      least = std::min(least, distances[straight] + static_cast<std::int64_t>(std::sqrt(static_cast<double>(square))));
    }
  }
  return least;
}

Direction direction_at(const Graph& graph, const Grid<Distance>& distances, Distance start, Cell at) {
  if (distances[at] == kNoDistance) return kNoDirection;
  if (distances[at] == start) return kArrived;
  if (distances[at] < by_neighbours(graph, distances, at)) return kTakeLink;
  std::vector<Graph::Edge> steps = graph.edges_from(at);
  std::erase_if(steps,
                [&](const Graph::Edge& edge) { return edge.link != kNoLink || distances[edge.to] >= distances[at]; });
  return std::ranges::min(steps, {}, [&](const Graph::Edge& edge) { return edge.cost + distances[edge.to]; }).direction;
}

int sign(int value) { return std::clamp(value, -1, 1); }
double cells_between(Cell from, Cell to) { return std::hypot(to.x - from.x, to.y - from.y) / 2; }

/// A shortest way bends at a corner only along a line that leaves the corner's wall to one side.
bool tangent(Cell toward_wall, Cell line) { return line.x * toward_wall.x * line.y * toward_wall.y <= 0; }

}  // namespace

AnyAngleField any_angle_field(const Graph& graph, std::span<const Goal> goals) {
  using Entry = std::tuple<std::int64_t, int, int>;
  std::priority_queue<Entry, std::vector<Entry>, std::greater<>> queue;
  for (const Goal& goal : goals) {
    if (graph.costs[goal.cell] != kWall) queue.emplace(goal.start, goal.cell.x, goal.cell.y);
  }
  AnyAngleField field{Grid<Distance>(graph.costs.size(), kNoDistance), Grid<Direction>(graph.costs.size())};
  while (!queue.empty()) {
    const auto [distance, x, y] = queue.top();
    queue.pop();
    if (distance > kMaxDistance || field.distances[{x, y}] != kNoDistance) continue;
    field.distances[{x, y}] = static_cast<Distance>(distance);
    for (const Graph::Edge& edge : graph.edges_into({x, y})) {
      if (field.distances[edge.to] != kNoDistance) continue;
      queue.emplace(edge.link != kNoLink ? distance + edge.cost : by_neighbours(graph, field.distances, edge.to),
                    edge.to.x, edge.to.y);
    }
  }
  const Grid<Distance> starts = graph.starts_of(goals);
  for (const Cell at : cells_of(starts.size()))
    field.directions[at] = direction_at(graph, field.distances, starts[at], at);
  return field;
}

VisibilityGraph::VisibilityGraph(Grid<Cost> map) : map_(std::move(map)) {
  for (const Cell at : cells_of(map_.size())) {
    for (const Cell out : {Cell{1, 1}, Cell{-1, 1}, Cell{-1, -1}, Cell{1, -1}}) {
      if (!open(at) && open(at + out) && open(at + Cell{out.x, 0}) && open(at + Cell{0, out.y}))
        corners_.push_back({at + at + Cell{1, 1} + out, Cell{} - out});
    }
  }
  for (int first = 0; first < std::ssize(corners_); ++first) {
    for (int second = 0; second < first; ++second) {
      Corner& a = corners_[first];
      Corner& b = corners_[second];
      if (!tangent(a.toward_wall, b.point - a.point) || !tangent(b.toward_wall, b.point - a.point)) continue;
      if (!visible(a.point, b.point)) continue;
      a.neighbours.push_back(second);
      b.neighbours.push_back(first);
    }
  }
}

/// A line that only touches a corner counts as blocked: the way along it goes by that corner. So a line along the edges
/// of cells needs one side open all the way.
bool VisibilityGraph::visible(Cell from, Cell to) const {
  return clear(from, to, 1) || ((from.x == to.x || from.y == to.y) && clear(from, to, -1));
}

bool VisibilityGraph::clear(Cell from, Cell to, int side) const {
  const Cell step{sign(to.x - from.x), sign(to.y - from.y)};
  const auto cell_beside = [side](Cell point, Cell toward) {
    return Cell{(2 * point.x + (toward.x != 0 ? toward.x : side)) >> 2,
                (2 * point.y + (toward.y != 0 ? toward.y : side)) >> 2};
  };
  const Cell last = cell_beside(to, Cell{} - step);
  for (Cell at = cell_beside(from, step); open(at);) {
    if (at == last) return true;
    // Compares how far along the line the next column and the next row begin.
    const Cell next = at + at + Cell{1, 1} + step - from;
    const int column = step.x == 0 ? INT32_MAX : std::abs(next.x * (to.y - from.y));
    const int row = step.y == 0 ? INT32_MAX : std::abs(next.y * (to.x - from.x));
    if (column == row && !(open(at + Cell{step.x, 0}) && open(at + Cell{0, step.y}))) return false;
    at = at + Cell{column <= row ? step.x : 0, row <= column ? step.y : 0};
  }
  return false;
}

double VisibilityGraph::length(Cell from, Cell to) const {
  const Cell start = from + from + Cell{1, 1};
  const Cell end = to + to + Cell{1, 1};
  if (visible(start, end)) return cells_between(start, end);
  using Entry = std::pair<double, int>;
  std::priority_queue<Entry, std::vector<Entry>, std::greater<>> queue;
  std::vector<double> lengths(corners_.size(), INFINITY);
  const auto offer = [&](int corner, double way) {
    if (way < lengths[corner]) queue.emplace(lengths[corner] = way, corner);
  };
  for (int corner = 0; corner < std::ssize(corners_); ++corner) {
    if (visible(start, corners_[corner].point)) offer(corner, cells_between(start, corners_[corner].point));
  }
  double least = INFINITY;
  while (!queue.empty() && queue.top().first < least) {
    const auto [way, index] = queue.top();
    queue.pop();
    if (way > lengths[index]) continue;
    const Corner& corner = corners_[index];
    if (visible(corner.point, end)) least = std::min(least, way + cells_between(corner.point, end));
    for (const int next : corner.neighbours) offer(next, way + cells_between(corner.point, corners_[next].point));
  }
  return least;
}

}  // namespace wf::reference
