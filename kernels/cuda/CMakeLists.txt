if(WARFIELD_HAS_CUDA)
  warfield_cuda_part(warfield_cuda
    backend.cu blend.cu collectives.cu directions.cu far_sources.cu integrate.cu near_sources.cu tasks.cu)
else()
  warfield_part(warfield_cuda absent.cpp)
endif()
