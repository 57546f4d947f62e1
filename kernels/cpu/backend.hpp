#pragma once

#include <memory>

#include "kernels/backend.hpp"
#include "kernels/cpu/simd.hpp"
#include "kernels/cpu/workers.hpp"

namespace wf::cpu {

/// Makes the CPU back end, whose device memory is host memory. `workers` must outlive it.
std::unique_ptr<kernels::Backend> make_backend(const Simd& simd, const Workers& workers);

}  // namespace wf::cpu
