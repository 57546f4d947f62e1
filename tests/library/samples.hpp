// Maps and sources for the tests, drawn by hand or from a seed, and a readable comparison of grids.
#pragma once

#include <gmock/gmock.h>

#include <random>
#include <string_view>
#include <vector>

#include "reference.hpp"
#include "tests/maps/support.hpp"

namespace wf {

inline std::ostream& operator<<(std::ostream& out, Cell at) { return out << '(' << at.x << ", " << at.y << ')'; }
inline std::ostream& operator<<(std::ostream& out, Size size) { return out << size.width << " x " << size.height; }

namespace test {

/// Round the sides of a vector, of a CPU tile (15 to a stride) and of a GPU tile (31).
inline constexpr Size kAwkwardSizes[] = {{1, 1},   {1, 70},  {70, 1},  {2, 2},  {16, 17},
                                         {31, 33}, {32, 46}, {63, 64}, {97, 47}};

/// `/` parts the rows, `.` costs 1, a digit that much, and `#` is a wall.
Grid<Cost> drawn(std::string_view rows);

/// A corridor one cell wide that winds from (0, 0) to the middle.
Grid<Cost> spiral(int side);

class Dice {
 public:
  explicit Dice(unsigned seed) : bits_(seed) {}

  /// From `low` to `high`, both included; the same with every standard library.
  int between(int low, int high) { return low + static_cast<int>(bits_() % static_cast<unsigned>(high - low + 1)); }
  Cell cell(Size size) { return {between(0, size.width - 1), between(0, size.height - 1)}; }

  /// Scattered walls on about that percentage of the cells, and costs from `cheapest` to `dearest`.
  Grid<Cost> map(Size size, int wall_percent, int dearest = 1, int cheapest = 1);
  /// Wide ground of one cost, with a few long straight walls.
  Grid<Cost> halls(Size size, Cost ground);
  /// Of any spread, strength and hold.
  Source source(Size size, int least_reach, int most_reach);
  std::vector<Source> sources(int count, Size size, int least_reach, int most_reach);

 private:
  std::mt19937 bits_;
};

/// Names the first cell that differs.
template <class T>
testing::AssertionResult same(const Grid<T>& got, const Grid<T>& wanted) {
  if (got.size() != wanted.size()) return testing::AssertionFailure() << got.size() << ", not " << wanted.size();
  for (const Cell at : reference::cells_of(got.size())) {
    if (got[at] == wanted[at]) continue;
    return testing::AssertionFailure() << at << " of " << got.size() << " is " << +got[at] << ", not " << +wanted[at];
  }
  return testing::AssertionSuccess();
}

}  // namespace test
}  // namespace wf
