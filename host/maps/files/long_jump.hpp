// libpng and libjpeg report an error by a long jump, since an exception must not pass through their frames.
#pragma once

#include <csetjmp>

namespace wf::files {

/// Runs `calls`, and returns false if they jump to `target`. They must hold nothing that has a destructor.
template <class Calls>
bool completes(std::jmp_buf& target, const Calls& calls) {
  if (setjmp(target) != 0) return false;
  calls();
  return true;
}

}  // namespace wf::files
