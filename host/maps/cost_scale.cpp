#include "host/maps/cost_scale.hpp"

#include <fmt/core.h>

#include "warfield/error.hpp"

namespace wf {

void check_scale(std::optional<double> scale) {
  if (scale && (!std::isfinite(*scale) || *scale <= 0)) {
    throw Error(fmt::format("scale is {}, but must be a finite number above 0", *scale));
  }
}

std::string why_no_cost(double value, std::optional<double> scale) {
  if (scale && value > 0) {
    return fmt::format("the cost is {}, which a scale of {} takes past {}; give a smaller scale", value, *scale,
                       kMaxCost);
  }
  if (scale) return fmt::format("the cost is {}, but must be above 0, or 0 or infinity for a wall", value);

  const char* advice = "";
  if (value > 0) advice = "; give a scale, such as 10 or 100, to multiply every cost and round it";
  if (value > kMaxCost) advice = "; give a scale below 1 to bring every cost into that range";
  return fmt::format("the cost is {}, but must be a whole number from 1 to {}, or 0 or infinity for a wall{}", value,
                     kMaxCost, advice);
}

}  // namespace wf
