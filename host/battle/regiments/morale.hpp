#pragma once

#include "host/battle/regiments/regiments.hpp"

namespace wf::detail {

/// After a survey: works out each regiment's morale, and has it break or rally. Returns whether any did.
bool update_morale(Regiments& regiments, const Scenario& scenario, std::int64_t tick);

}  // namespace wf::detail
