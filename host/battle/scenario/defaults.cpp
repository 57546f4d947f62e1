// What each version of the rules starts a scenario from.
#include "host/battle/scenario/check.hpp"

namespace wf {

// A kind's influence covers its whole attack range, corners included, so any unit that it can attack is under threat.
std::vector<UnitKind> builtin_kinds() {
  // clang-format off
  return {
  //   name        health damage armour range move reload price  strength, reach, hold
      {"infantry", 100,   12,    2,     1,    2,   2,     1,     {5, 5, 0}},
      {"archer",   60,    9,     0,     5,    2,   4,     2,     {3, 8, 3}},
      {"cavalry",  140,   18,    1,     1,    1,   3,     3,     {6, 6, 0}},
      {"gunner",   100,   12,    0,     4,    2,   3,     3,     {20, 8, 4}},
      {"tank",     400,   45,    7,     12,   3,   10,    10,    {20, 24, 24}},
      {"turret",   500,   25,    5,     8,    0,   2,     8,     {40, 14, 10}},
  };
  // clang-format on
}

// A later version is version 1 with other values for some settings, which are set here.
Scenario default_scenario(int rules_version) {
  detail::check_rules_version(rules_version);
  Scenario scenario;
  scenario.rules.version = rules_version;
  return scenario;
}

}  // namespace wf
