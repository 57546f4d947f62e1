#pragma once

#include "warfield/scenario.hpp"

namespace wf::detail {

/// Moves the units of a checked scenario's armies by chance, up to `cells` each way, in a straight line over open
/// ground and to a free cell. Regiments stay, and so do units that never move or that have a mover of their own.
void scatter_armies(Scenario& scenario, int cells);

}  // namespace wf::detail
