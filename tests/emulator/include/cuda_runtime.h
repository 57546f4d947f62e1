// Stands in for the CUDA Toolkit's header of this name when a .cu file is compiled as C++ for the emulator.
#pragma once

#include "tests/emulator/intrinsics.hpp"
#include "tests/emulator/launch.hpp"
#include "tests/emulator/runtime.hpp"

#define __global__
#define __device__
#define __host__
#define __forceinline__ inline
#define __launch_bounds__(...)
// Nothing could refill a plain variable with garbage for each block, so this name is left to fail, with a hint.
#define __shared__ call_shared_of_launch_cuh_instead
