#include "host/fields/source_faults.hpp"

#include <fmt/core.h>

#include "host/fields/goal_cells.hpp"
#include "kernels/rules/sources.hpp"
#include "warfield/error.hpp"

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
      return fmt::format("spread is {}, which is not walk, disc, square or sight", static_cast<int>(source.spread));
    case SourceFault::falloff:
      return fmt::format("falloff is {}, but {} were added to this map", static_cast<int>(source.falloff), curves);
    case SourceFault::none:
      break;
  }
  return {};
}

void check_source(const char* what, std::uint64_t number, const AreaSource& area, Size map, int curves) {
  const auto refuse = [&](std::string_view cause) { return Error(fmt::format("{} {}: {}", what, number, cause)); };
  if (kernels::fault_of(area.source, map, curves) != kernels::SourceFault::none) {
    throw refuse(describe_fault(area.source, map, curves));
  }
  if (area.footprint == Size{1, 1}) return;
  try {
    check_footprint(area.source.cell, area.footprint, map);
  } catch (const Error& error) {
    throw refuse(error.what());
  }
}

}  // namespace wf::detail
