#pragma once

#include "warfield/device.hpp"
#include "warfield/scenario.hpp"

namespace wf::detail {

/// Throws if the device lacks even the memory that the first tick needs. `marchers` of the factions have a flow field.
void check_room(const Device& device, Size map, std::size_t units, int factions, int marchers);
void check_room(const Device& device, const Scenario& scenario, std::size_t units);

}  // namespace wf::detail
