// What the bindings of layers need of a crowd.
#pragma once

#include "handles.hpp"

namespace wf::python {

/// The arguments of `CrowdSimulator::sources`. The call itself waits for `spread`, since the next one ends its array.
struct AgentSources {
  On<CrowdSimulator> crowd;
  Source like;
  AgentFilter filter;
};

}  // namespace wf::python
