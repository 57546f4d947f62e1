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

struct RuleSwitch {
  const char* key;
  bool Rules::*member;
};

/// Listing a setting here has it read from scenario files and checked. `Rules::version` is read apart, before them.
inline constexpr RuleSetting kRuleSettings[] = {
    {"flank_bonus", &Rules::flank_bonus, 0, 400},
    {"rally_ticks", &Rules::rally_ticks, 1, 60000},
    {"solve_ticks", &Rules::solve_ticks, 1, 1000},
    {"jam_cost", &Rules::jam_cost, 0, 1000},
    {"rear_bonus", &Rules::rear_bonus, 0, 400},
    {"formation_bonus", &Rules::formation_bonus, 0, 90},
    {"height_bonus", &Rules::height_bonus, 0, 90},
    {"cover_bonus", &Rules::cover_bonus, 0, 100},
    {"regiment_size", &Rules::regiment_size, 1, 1'000'000},
    {"loss_shock", &Rules::loss_shock, 0, 1000},
    {"flank_shock", &Rules::flank_shock, 0, 1000},
    {"odds_shock", &Rules::odds_shock, 0, 1000},
    {"rout_shock", &Rules::rout_shock, 0, 1000},
    {"wall_price", &Rules::wall_price, 0, 1'000'000},
};

inline constexpr RuleSwitch kRuleSwitches[] = {
    {"symmetric", &Rules::symmetric},
    {"march_in_step", &Rules::march_in_step},
    {"melee_first", &Rules::melee_first},
    {"keep_posts", &Rules::keep_posts},
    {"stagger_fields", &Rules::stagger_fields},
    {"answer_fire", &Rules::answer_fire},
    {"spread_fire", &Rules::spread_fire},
    {"terrain_sight", &Rules::terrain_sight},
    {"fog", &Rules::fog},
    {"accounts", &Rules::accounts},
    {"morale", &Rules::morale},
    {"own_ground", &Rules::own_ground},
};

}  // namespace wf::detail
