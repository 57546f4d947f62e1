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
