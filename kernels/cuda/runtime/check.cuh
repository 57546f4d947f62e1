#pragma once

#include <cuda_runtime.h>

#include <string>

#include "warfield/error.hpp"

namespace wf::cuda {

/// Throws "`what`: `reason`" as a failure of the device.
[[noreturn]] inline void fail(const char* what, const char* reason, Error::Cause cause = Error::Cause::device) {
  // CUDA also keeps the error for the next cudaGetLastError, which would blame a later, sound launch for it.
  static_cast<void>(cudaGetLastError());
  throw Error(std::string(what) + ": " + reason, cause);
}

/// Throws, with CUDA's own message, unless `status` is success.
inline void check(cudaError_t status, const char* what) {
  if (status == cudaSuccess) return;
  fail(what, cudaGetErrorString(status),
       status == cudaErrorMemoryAllocation ? Error::Cause::memory : Error::Cause::device);
}

}  // namespace wf::cuda
