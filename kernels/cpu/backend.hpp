#pragma once

#include <memory>

#include "kernels/backend.hpp"
#include "kernels/cpu/simd.hpp"
#include "kernels/cpu/workers.hpp"

namespace wf::cpu {

/// Its device memory is host memory. `workers` must outlive it.
std::unique_ptr<kernels::Backend> make_backend(const Simd& simd, const Workers& workers);

}  // namespace wf::cpu
