#pragma once

#include "warfield/scenario.hpp"

namespace wf::detail {

/// Returns `scenario`, or throws an error that names the first thing wrong with it.
const Scenario& checked_scenario(const Scenario& scenario);

}  // namespace wf::detail
