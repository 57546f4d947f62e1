// How the frame of a formation moves along its route.
#pragma once

#include "host/battle/battlefield.hpp"
#include "host/battle/regiments/regiment_state.hpp"

namespace wf::detail {

/// Turns and moves it by one tick.
void march_on(RegimentState& regiment, const Battlefield& battlefield);

/// Whether it faces the way that it has been told to.
bool has_turned(const RegimentState& regiment);

/// Takes the shape in which its units stand as its formation, round their middle.
void take_present_shape(RegimentState& regiment);

}  // namespace wf::detail
