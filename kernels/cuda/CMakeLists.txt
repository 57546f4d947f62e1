if(WARFIELD_HAS_CUDA)
  set(own_kernels
    backend.cu blend.cu directions.cu download.cu far_sources.cu integrate.cu near_sources.cu source_bins.cu field_tasks.cu
    battle_tasks.cu between_rounds.cu command_tasks.cu crowd_tasks.cu repair.cu sight_sources.cu)
  warfield_cuda_part(warfield_cuda ${own_kernels} collectives.cu battle_counts.cu)
  if(WARFIELD_WERROR)
    # Thrust's radix sort is tuned to spill a little on some architectures, so Thrust's files only get the warning.
    set_source_files_properties(${own_kernels} PROPERTIES COMPILE_OPTIONS --Werror=all-warnings)
  endif()
else()
  warfield_part(warfield_cuda absent.cpp)
endif()
