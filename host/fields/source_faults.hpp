#pragma once

#include <string>

#include "warfield/types.hpp"

namespace wf::detail {

/// Describes what is wrong with a source on a map that has `curves` custom curves; empty if nothing is.
std::string describe_fault(const Source& source, Size map, int curves = 0);

/// Throws if the source or its footprint is not valid. The message starts with `what` and the number.
void check_source(const char* what, std::uint64_t number, const AreaSource& area, Size map, int curves);

}  // namespace wf::detail
