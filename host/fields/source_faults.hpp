#pragma once

#include <string>

#include "warfield/types.hpp"

namespace wf::detail {

/// Describes what is wrong with a source on a map that has `curves` custom curves; empty if nothing is.
std::string describe_fault(const Source& source, Size map, int curves = 0);

}  // namespace wf::detail
