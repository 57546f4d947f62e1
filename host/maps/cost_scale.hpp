// The one rule by which a number from a file or an array becomes a cost. `checked_cost` states it.
#pragma once

#include <algorithm>
#include <cmath>
#include <limits>
#include <optional>
#include <string>

#include "warfield/types.hpp"

namespace wf {

/// Throws unless the scale is absent, or finite and above 0.
void check_scale(std::optional<double> scale);

/// The cost of `value`, if it has one. The scale must have been checked.
inline std::optional<Cost> scaled_cost(double value, std::optional<double> scale) {
  if (value == 0 || value == std::numeric_limits<double>::infinity()) return kWall;
  const double cost = scale && value > 0 ? std::max(1.0, std::round(value * *scale)) : value;
  if (cost > 0 && cost <= kMaxCost && cost == static_cast<Cost>(cost)) return static_cast<Cost>(cost);
  return std::nullopt;
}

/// The cause, for an error message, when `scaled_cost` gives nothing.
std::string why_no_cost(double value, std::optional<double> scale);

}  // namespace wf
