# With the emulator for a GPU where there is one, so that the CUDA columns' code is run.
add_executable(warfield-bench-tests bench_test.cpp)
warfield_target(warfield-bench-tests)
target_link_libraries(warfield-bench-tests PRIVATE warfield_bench_parts GTest::gmock GTest::gtest_main)
add_test(NAME bench COMMAND warfield-bench-tests)
if(NOT WARFIELD_HAS_CUDA)
  target_link_libraries(warfield-bench-tests PRIVATE warfield)
  return()
endif()
target_link_libraries(warfield-bench-tests PRIVATE warfield_emulated warfield_emulator)

add_executable(warfield-gpu-counts gpu_counts.cpp)
warfield_target(warfield-gpu-counts)
target_link_libraries(warfield-gpu-counts PRIVATE warfield_scenes warfield_emulated warfield_emulator fmt::fmt)
