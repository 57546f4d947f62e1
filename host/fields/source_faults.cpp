#include "host/fields/source_faults.hpp"

#include <fmt/core.h>

#include "kernels/rules/sources.hpp"

namespace wf::detail {

std::string describe_fault(const Source& source, Size map, int curves) {
  using kernels::SourceFault;
  switch (kernels::fault_of(source, map, curves)) {
    case SourceFault::cell:
      return fmt::format("({}, {}) is off the map, which is {} x {} cells", source.cell.x, source.cell.y, map.width,
                         map.height);
    case SourceFault::strength:
      return fmt::format("strength is {}, but must be -{} to {}", source.strength, kMaxStrength, kMaxStrength);
    case SourceFault::reach:
      return fmt::format("reach is {}, but must be 0 to {}", source.reach, kMaxReach);
    case SourceFault::hold:
      return fmt::format("hold is {}, but must be 0 to the reach of {}", source.hold, source.reach);
    case SourceFault::spread:
      return fmt::format("spread is {}, which is not walk, disc or square", static_cast<int>(source.spread));
    case SourceFault::falloff:
      return fmt::format("falloff is {}, but {} were added to this map", static_cast<int>(source.falloff), curves);
    case SourceFault::none:
      break;
  }
  return {};
}

}  // namespace wf::detail
