#pragma once

#include "warfield/rules.hpp"

namespace wf::detail {

/// A member of `Rules`, with its key in a scenario file and its range.
struct RuleSetting {
  const char* key;
  int Rules::*member;
  int low;
  int high;
};

/// Listing a setting here has it read from scenario files and checked. `Rules::version` is read apart, before them.
inline constexpr RuleSetting kRuleSettings[] = {
    {"flank_bonus", &Rules::flank_bonus, 0, 400},
    {"rally_ticks", &Rules::rally_ticks, 1, 60000},
    {"solve_ticks", &Rules::solve_ticks, 1, 1000},
};

}  // namespace wf::detail
