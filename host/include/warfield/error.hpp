#pragma once

#include <stdexcept>
#include <string>

#include "warfield/export.h"

namespace wf {

/// What warfield throws, apart from the standard library's `std::bad_alloc`. Its message is one line that names the
/// value at fault. docs/limits.md says what is left after a failure.
class WARFIELD_API Error : public std::runtime_error {
 public:
  enum class Cause {
    input,   ///< A bad argument, or a file that is missing or malformed. The call changed nothing.
    device,  ///< No usable GPU, or a failed CUDA call.
    disk,    ///< A file could not be written. An earlier file of that name is intact.
    memory,  ///< The host or the GPU is out of memory.
  };

  explicit Error(const std::string& message, Cause cause = Cause::input) : std::runtime_error(message), cause_(cause) {}

  [[nodiscard]] Cause cause() const noexcept { return cause_; }

 private:
  Cause cause_;
};

}  // namespace wf
