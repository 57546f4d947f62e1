#include "warfield/scenario.hpp"

namespace wf {

std::vector<UnitKind> builtin_kinds() {
  return {
      {.name = "infantry",
       .health = 100,
       .damage = 12,
       .armour = 2,
       .range = 1,
       .move_ticks = 2,
       .reload_ticks = 2,
       .influence = {4, 4, 0}},
      {.name = "archer",
       .health = 60,
       .damage = 9,
       .armour = 0,
       .range = 5,
       .move_ticks = 2,
       .reload_ticks = 4,
       .influence = {3, 6, 3}},
      {.name = "cavalry",
       .health = 140,
       .damage = 18,
       .armour = 1,
       .range = 1,
       .move_ticks = 1,
       .reload_ticks = 3,
       .influence = {6, 5, 0}},
  };
}

}  // namespace wf
