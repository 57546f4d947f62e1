#pragma once

#include <cstdio>

#ifdef _WIN32
#include <io.h>
#else
#include <unistd.h>
#endif

namespace wf::cli {

inline bool stderr_is_terminal() { return ::isatty(::fileno(stderr)) != 0; }

}  // namespace wf::cli
