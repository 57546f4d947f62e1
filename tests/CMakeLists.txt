find_package(GTest REQUIRED)

add_subdirectory(emulator)
if(WARFIELD_HAS_CUDA)
  get_target_property(cuda_sources warfield_cuda SOURCES)
  list(TRANSFORM cuda_sources PREPEND ${PROJECT_SOURCE_DIR}/kernels/cuda/)
  warfield_emulate(warfield_cuda_emulated ${cuda_sources})
  warfield_library(warfield_emulated warfield_cuda_emulated)
endif()

add_subdirectory(library)
add_subdirectory(maps)
add_subdirectory(cli)

add_executable(warfield-example-frame ${PROJECT_SOURCE_DIR}/examples/frame.cpp)
warfield_target(warfield-example-frame)
target_link_libraries(warfield-example-frame PRIVATE warfield::warfield)
add_test(NAME example COMMAND warfield-example-frame)
set_tests_properties(example PROPERTIES PASS_REGULAR_EXPRESSION "^found: [0-9]+ cells")
