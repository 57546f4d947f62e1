#pragma once

#include <windows.h>

#include <system_error>

namespace wf::files {

/// Throws the reason that Windows gives, if one of its calls has just failed.
inline void check_call(bool succeeded) {
  if (!succeeded) throw std::system_error(static_cast<int>(GetLastError()), std::system_category());
}

}  // namespace wf::files
