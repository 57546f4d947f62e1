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

namespace {

// A duel lasts as long as a march of 40 cells, so there is time to manoeuvre while the lines fight. At equal price each
// kind beats one other and loses to one; docs/battle.md has the table.
std::vector<UnitKind> kinds_of_version_2() {
  // clang-format off
  return {
  //   name        health damage armour range move reload price  influence     morale charge sight bonus
      {"infantry", 200,   12,    2,     1,    2,   4,     1,     {5, 5, 0},    100,   0,     24,   {{"cavalry", 150}}},
      {"archer",   130,   11,    0,     7,    2,   8,     1,     {3, 8, 3},    100,   0,     24,   {{"infantry", 300}}},
      {"cavalry",  560,   7,     2,     1,    1,   4,     2,     {6, 6, 0},    100,   100,   32,   {{"archer", 500}, {"gunner", 100}}},
      {"gunner",   200,   28,    0,     5,    2,   8,     3,     {8, 8, 4},    100,   0,     24,   {{"tank", 500}}},
      {"tank",     500,   80,    4,     12,   2,   10,    10,    {20, 18, 12}, 100,   0,     32,   {{"turret", 500}}},
      {"turret",   900,   26,    4,     8,    0,   4,     8,     {20, 14, 10}, 100,   0,     32,   {{"infantry", 150}}},
  };
  // clang-format on
}

void apply_version_2(Scenario& scenario) {
  scenario.kinds = kinds_of_version_2();
  scenario.victory.collapse = 60;
  Rules& rules = scenario.rules;
  rules.solve_ticks = 12;
  rules.symmetric = true;
  rules.march_in_step = true;
  rules.jam_cost = 50;
  rules.melee_first = true;
  rules.keep_posts = true;
  rules.stagger_fields = true;
  rules.answer_fire = true;
  rules.spread_fire = true;
  rules.rear_bonus = 100;
  rules.formation_bonus = 30;
  rules.terrain_sight = true;
  rules.height_bonus = 20;
  rules.cover_bonus = 50;
  rules.accounts = true;
  rules.morale = true;
}

}  // namespace

// A later version is version 1 with other values for some settings, which are set here.
Scenario default_scenario(int rules_version) {
  detail::check_rules_version(rules_version);
  Scenario scenario;
  scenario.rules.version = rules_version;
  if (rules_version >= 2) apply_version_2(scenario);
  return scenario;
}

}  // namespace wf
