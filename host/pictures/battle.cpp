// The one picture that calls the rest of the library. The others are drawn from plain data.
#include "warfield/picture.hpp"

namespace wf {

Picture::Picture(const Battle& battle) : Picture(battle.scenario().map) {
  const Scenario& scenario = battle.scenario();
  if (!scenario.elevation.values().empty()) draw_elevation(scenario.elevation, scenario.map);
  draw_territory(battle.territory());
  draw_units(battle.units());
}

}  // namespace wf
