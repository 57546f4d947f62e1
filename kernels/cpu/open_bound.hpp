// A*'s estimate from geometry alone: the cost of a path if all ground were the cheapest. A link that beats such ground
// is a shortcut, and the estimate is then the least over the straight way and the ways from each shortcut's exit.
#pragma once

#include <array>

#include "kernels/rules/falloff.hpp"
#include "kernels/rules/field.hpp"

namespace wf::cpu {

class OpenBound {
 public:
  /// A place that a path may come from, and the least cost of getting there.
  struct Origin {
    kernels::Window cells;
    Distance cost = 0;
  };

  OpenBound() = default;
  /// For paths that leave from `start`. No open cell costs less than `least_cost`.
  OpenBound(const kernels::Field& field, Cell start, Cost least_cost);

  /// The bound for an offset is `longer()` times its longer side plus `shorter()` times the other. It fits 31 bits.
  [[nodiscard]] int longer() const { return longer_; }
  [[nodiscard]] int shorter() const { return shorter_; }
  [[nodiscard]] std::span<const Origin> exits() const { return std::span(exits_).first(exit_count_); }

 private:
  /// More shortcuts than this are grouped by the ninth of the map in which they end.
  static constexpr std::size_t kMostExits = 9;

  [[nodiscard]] std::int64_t between(kernels::Window a, kernels::Window b) const;
  void find_exits(const kernels::Field& field, Cell start);

  int longer_ = 0;
  int shorter_ = 0;
  std::array<Origin, kMostExits> exits_{};
  std::size_t exit_count_ = 0;
};

}  // namespace wf::cpu
