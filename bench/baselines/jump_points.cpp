// Jump point search that cuts no corners, for maps whose open cells all cost the same. A straight jump scans 56 cells
// at a time in a grid of bits, of which there is one for each of the four ways, so that every scan runs towards the
// higher bits. A diagonal jump puts the ends of its straight jumps in the heap, and not the cells from which they
// start.
#include <algorithm>
#include <array>
#include <bit>
#include <cstring>
#include <utility>

#include "baselines.hpp"
#include "open_list.hpp"

namespace wf::bench {
namespace {

Cell sign_of(Cell offset) { return {std::clamp(offset.x, -1, 1), std::clamp(offset.y, -1, 1)}; }

/// The open cells as bits, in lines that run along one straight step. Walls lie all round.
class Lines {
 public:
  Lines(const Grid<Cost>& map, Cell step)
      : step_(step),
        first_(step.x + step.y > 0 ? 8 : 7 + (step.x != 0 ? map.width() : map.height())),
        pitch_((step.x != 0 ? map.width() : map.height()) / 8 + 16),
        bytes_(pitch_ * ((step.x != 0 ? map.height() : map.width()) + 2)) {
    for (int y = 0; y < map.height(); ++y) {
      for (int x = 0; x < map.width(); ++x) {
        const std::size_t bit = bit_of({x, y});
        if (map[{x, y}] != kWall) bytes_[bit / 8] |= 1U << bit % 8;
      }
    }
  }

  [[nodiscard]] bool is_open(Cell at) const { return (bytes_[bit_of(at) / 8] >> bit_of(at) % 8 & 1) != 0; }

  /// The steps to the goal or to the next cell beside which a wall has just ended, or 0 if a wall comes first.
  [[nodiscard]] int jump(Cell from, Cell goal) const {
    constexpr int kCellsPerScan = 56;
    constexpr std::uint64_t kScanned = ((std::uint64_t{1} << kCellsPerScan) - 1) << 1;
    const std::size_t start = bit_of(from);
    for (std::size_t bit = start;; bit += kCellsPerScan) {
      const std::uint64_t open = bits_from(bit);
      const std::uint64_t left = bits_from(bit - 8 * pitch_);
      const std::uint64_t right = bits_from(bit + 8 * pitch_);
      const std::uint64_t stops = (~open | (left & ~(left << 1)) | (right & ~(right << 1))) & kScanned;
      if (stops == 0) continue;
      const int stop = std::countr_zero(stops);
      const std::size_t steps = bit - start + stop;
      // The difference is huge for a goal that is behind, and beyond the wall for one in a later line.
      if (const std::size_t to_goal = bit_of(goal) - start; to_goal <= steps) return static_cast<int>(to_goal);
      return (open >> stop & 1) != 0 ? static_cast<int>(steps) : 0;
    }
  }

 private:
  [[nodiscard]] std::size_t bit_of(Cell at) const {
    return 8 * pitch_ * ((step_.x != 0 ? at.y : at.x) + 1) + (first_ + at.x * step_.x + at.y * step_.y);
  }
  /// At least 57 of them.
  [[nodiscard]] std::uint64_t bits_from(std::size_t bit) const {
    std::uint64_t word = 0;
    std::memcpy(&word, &bytes_[bit / 8], sizeof word);
    return word >> bit % 8;
  }

  Cell step_;
  int first_;  ///< Where coordinate 0 is in a line.
  std::size_t pitch_;
  std::vector<std::uint8_t> bytes_;
};

class Search {
 public:
  explicit Search(const Grid<Cost>& map)
      : rows_{Lines(map, {-1, 0}), Lines(map, {1, 0})},
        columns_{Lines(map, {0, -1}), Lines(map, {0, 1})},
        nodes_(map.size(), Node{}) {}

  void operator()(PathQuery query, Path& out) {
    ++stamp_;
    open_.start(query.to);
    out.status = PathStatus::unreachable;
    out.cost = kNoDistance;
    out.cells.clear();
    relax(query.from, query.from, 0);
    while (!open_.empty()) {
      const Cell at = open_.pop();
      if (std::exchange(nodes_[at].closed, true)) continue;
      if (at == open_.goal()) return trace(query, out);
      expand(at);
    }
  }

 private:
  struct Node {
    Distance distance;
    std::uint32_t parent;  ///< The way from it is diagonal first, and then straight.
    std::uint16_t stamp;   ///< A benchmark runs too few searches for this to wrap.
    bool closed;
  };

  /// The last step of a way that is diagonal first.
  static Cell last_step(Cell way) {
    const int longer = std::max(std::abs(way.x), std::abs(way.y));
    return sign_of({std::abs(way.x) == longer ? way.x : 0, std::abs(way.y) == longer ? way.y : 0});
  }

  [[nodiscard]] bool is_open(Cell at) const { return rows_[1].is_open(at); }

  void expand(Cell at) {
    const Cell step = last_step(at - unpacked(nodes_[at].parent));
    if (step == Cell{}) {
      for (Direction direction = 0; direction < 8; direction += 2) {
        jump_straight(at, at, step_of(direction));
        jump_diagonally(at, step_of(direction + 1));
      }
      return;
    }
    // Only the goal is ever reached by a diagonal step.
    jump_straight(at, at, step);
    for (const Cell side : {Cell{step.y, step.x}, Cell{-step.y, -step.x}}) {
      if (!is_open(at + side) || is_open(at + side - step)) continue;
      jump_straight(at, at, side);
      jump_diagonally(at, step + side);
    }
  }

  void jump_straight(Cell parent, Cell from, Cell step) {
    const Lines& lines = step.x != 0 ? rows_[(step.x + 1) / 2] : columns_[(step.y + 1) / 2];
    if (const int steps = lines.jump(from, open_.goal()); steps > 0)
      reach(from + Cell{step.x * steps, step.y * steps}, parent);
  }

  void jump_diagonally(Cell parent, Cell step) {
    for (Cell at = parent; is_open(at + Cell{step.x, 0}) && is_open(at + Cell{0, step.y}) && is_open(at + step);) {
      at = at + step;
      if (at == open_.goal()) return reach(at, parent);
      jump_straight(parent, at, {step.x, 0});
      jump_straight(parent, at, {0, step.y});
    }
  }

  void reach(Cell at, Cell parent) { relax(at, parent, nodes_[parent].distance + octile(at - parent)); }

  void relax(Cell at, Cell parent, Distance distance) {
    Node& node = nodes_[at];
    if (node.stamp == stamp_ && node.distance <= distance) return;
    node = {distance, packed(parent), stamp_, false};
    open_.push(at, distance);
  }

  void trace(PathQuery query, Path& out) const {
    out.status = PathStatus::found;
    out.cost = nodes_[open_.goal()].distance;
    out.cells.push_back(open_.goal());
    for (Cell at = open_.goal(); at != query.from;) {
      for (const Cell parent = unpacked(nodes_[at].parent); at != parent;) {
        at = at - last_step(at - parent);
        out.cells.push_back(at);
      }
    }
    std::reverse(out.cells.begin(), out.cells.end());
  }

  // Backwards, then forwards.
  std::array<Lines, 2> rows_;
  std::array<Lines, 2> columns_;
  Grid<Node> nodes_;
  OpenList open_;
  std::uint16_t stamp_ = 0;
};

}  // namespace

PathBaseline jump_point_search(const Grid<Cost>& map) { return Search(map); }

}  // namespace wf::bench
