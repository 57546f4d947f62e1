if(NOT WARFIELD_HAS_CUDA)
  return()
endif()

find_package(Boost REQUIRED COMPONENTS context)
find_package(Threads REQUIRED)
find_path(WARFIELD_THRUST_DIR thrust/version.h HINTS ${CUDAToolkit_INCLUDE_DIRS} PATH_SUFFIXES cccl REQUIRED)

# Linking this makes a target's <cuda_runtime.h> the emulator's, and its Thrust the one for the CPU.
add_library(warfield_emulator STATIC block.cpp device.cpp host_threads.cpp launch.cpp memory.cpp runtime.cpp)
warfield_target(warfield_emulator)
target_include_directories(warfield_emulator PUBLIC include ${PROJECT_SOURCE_DIR})
target_include_directories(warfield_emulator SYSTEM INTERFACE ${WARFIELD_THRUST_DIR})
target_compile_definitions(warfield_emulator INTERFACE THRUST_DEVICE_SYSTEM=THRUST_DEVICE_SYSTEM_CPP)
target_link_libraries(warfield_emulator PRIVATE Boost::context Threads::Threads fmt::fmt)
# ThreadSanitizer is to watch the kernels, and not the emulator's own state, which all fibers of a block share.
if(WARFIELD_THREAD_SANITIZER)
  target_compile_options(warfield_emulator PRIVATE -fno-sanitize=thread)
  target_compile_definitions(warfield_emulator PRIVATE WARFIELD_THREAD_SANITIZER)
endif()

# Thrust's system for the CPU casts a null pointer on purpose.
function(warfield_uses_thrust file)
  set_source_files_properties(${file} PROPERTIES COMPILE_OPTIONS -fno-sanitize=null)
endfunction()

# A part made of .cu files compiled as C++ for the emulator. A file's language holds for a whole directory, so call this
# from another directory than the one that gives the same files to nvcc.
function(warfield_emulate target)
  warfield_part(${target} ${ARGN})
  set_source_files_properties(${ARGN} PROPERTIES LANGUAGE CXX)
  target_compile_options(${target} PRIVATE -Wno-unknown-pragmas)
  target_link_libraries(${target} PUBLIC warfield_emulator)
  warfield_uses_thrust(${PROJECT_SOURCE_DIR}/kernels/cuda/collectives.cu)
  warfield_uses_thrust(${PROJECT_SOURCE_DIR}/kernels/cuda/battle_counts.cu)
endfunction()

add_executable(warfield-emulator-tests algorithms_test.cpp intrinsics_test.cpp launch_test.cpp main.cpp memory_test.cpp)
warfield_uses_thrust(algorithms_test.cpp)
warfield_target(warfield-emulator-tests)
target_link_libraries(warfield-emulator-tests PRIVATE warfield_emulator GTest::gtest)
add_test(NAME emulator COMMAND warfield-emulator-tests)
