# Finds the CUDA Toolkit, sets WARFIELD_HAS_CUDA, and defines warfield_cuda_part.
option(WARFIELD_RELEASE_ARCHITECTURES "Compile the kernels for every GPU from sm_75 to sm_120" OFF)

set(WARFIELD_HAS_CUDA OFF)
if(NOT WARFIELD_CUDA)
  set(left_out_because "WARFIELD_CUDA is OFF")
elseif(NOT CMAKE_CUDA_COMPILER AND NOT DEFINED ENV{CUDACXX})
  find_program(WARFIELD_NVCC nvcc HINTS ${CUDAToolkit_ROOT} ENV CUDAToolkit_ROOT ENV CUDA_PATH PATHS /usr/local/cuda
               PATH_SUFFIXES bin)
  if(WARFIELD_NVCC)
    set(CMAKE_CUDA_COMPILER ${WARFIELD_NVCC})
  else()
    set(left_out_because "nvcc is neither on PATH nor in /usr/local/cuda (name it with -DCMAKE_CUDA_COMPILER)")
  endif()
endif()

if(NOT left_out_because)
  # The oldest supported GPU. Newer ones compile its PTX when they first load it.
  if(NOT DEFINED CMAKE_CUDA_ARCHITECTURES AND NOT DEFINED ENV{CUDAARCHS})
    set(CMAKE_CUDA_ARCHITECTURES 75 CACHE STRING "The GPUs to compile the kernels for")
  endif()
  enable_language(CUDA)
  if(CMAKE_CUDA_COMPILER_VERSION VERSION_LESS 12.0)
    set(left_out_because "nvcc ${CMAKE_CUDA_COMPILER_VERSION} has no C++20, which came with 12.0")
  endif()
endif()

if(left_out_because)
  message(NOTICE "warfield: building for the CPU only, without the CUDA back end and its emulator: ${left_out_because}")
  return()
endif()

set(WARFIELD_HAS_CUDA ON)
find_package(CUDAToolkit REQUIRED)

if(WARFIELD_RELEASE_ARCHITECTURES)
  # Machine code also runs on later minor versions of its architecture; the last one's PTX serves future GPUs.
  set(CMAKE_CUDA_ARCHITECTURES 75-real 80-real 86-real 89-real 90-real 100-real 120)
endif()
message(STATUS "warfield: CUDA ${CMAKE_CUDA_COMPILER_VERSION}, for architectures ${CMAKE_CUDA_ARCHITECTURES}")

# CMake before 3.25.2 does not know that nvcc has C++20.
set(CMAKE_CUDA20_STANDARD_COMPILE_OPTION -std=c++20)
set(CMAKE_CUDA20_EXTENSION_COMPILE_OPTION -std=c++20)

# One flag a line, in a file that the GPU bundle's rebuild script reads too.
set(nvcc_flags_file ${PROJECT_SOURCE_DIR}/cmake/nvcc-flags.txt)
set_property(DIRECTORY APPEND PROPERTY CMAKE_CONFIGURE_DEPENDS ${nvcc_flags_file})
file(STRINGS ${nvcc_flags_file} WARFIELD_NVCC_FLAGS)
if(WARFIELD_WERROR)
  list(APPEND WARFIELD_NVCC_FLAGS -Xcompiler=-Werror)
endif()

# A part of the library that nvcc compiles. The runtime is static, so a program also starts where there is no driver.
function(warfield_cuda_part target)
  warfield_part(${target} ${ARGN})
  # clang-tidy cannot read nvcc's command lines; it meets the same files in the emulator's build.
  set_target_properties(${target} PROPERTIES CUDA_STANDARD 20 CUDA_RUNTIME_LIBRARY Static EXPORT_COMPILE_COMMANDS OFF)
  target_compile_options(${target} PRIVATE "$<$<COMPILE_LANGUAGE:CUDA>:${WARFIELD_NVCC_FLAGS}>")
  target_link_libraries(${target} PUBLIC CUDA::cudart_static)
endfunction()
