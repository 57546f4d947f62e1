#pragma once

#include <cstddef>

namespace wf::drawing {

/// The file of DejaVu Sans. The build writes its definition.
extern const unsigned char kFont[];
extern const std::size_t kFontBytes;

}  // namespace wf::drawing
