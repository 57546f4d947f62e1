warfield_part(warfield_cpu
  backend.cpp battle_tasks.cpp command_tasks.cpp crowd_move.cpp crowd_tasks.cpp field_tasks.cpp
  blend.cpp container.cpp directions.cpp fork.cpp landmarks.cpp memory.cpp open_bound.cpp path_solver.cpp repairer.cpp simd.cpp solver.cpp
  sight_worker.cpp spread_worker.cpp spreader.cpp stamps.cpp tick.cpp walk_graph.cpp widen.cpp workers.cpp)
target_link_libraries(warfield_cpu PUBLIC hwy::hwy hwy::hwy_contrib TBB::tbb fmt::fmt)
# Rows are arrays of vectors of at least 128 bits. So the portable target is Emu128, which Highway would shun on older
# gcc for a bug that the tests would show, and the targets whose vectors have no fixed size are left to NEON or Emu128.
target_compile_definitions(warfield_cpu PUBLIC
  HWY_BROKEN_EMU128=0 "HWY_DISABLED_TARGETS=(HWY_SVE|HWY_SVE2|HWY_SVE_256|HWY_SVE2_128|HWY_RVV)")
if(MSVC)
  return()
endif()
# Highway's NEON target adds the cipher instructions, but gcc leaves them off the constructors that it writes itself, which
# then cannot hold a vector. No such instruction is used.
if(CMAKE_SYSTEM_PROCESSOR STREQUAL "aarch64" AND CMAKE_CXX_COMPILER_ID STREQUAL "GNU" AND NOT CMAKE_CXX_FLAGS MATCHES "-march|-mcpu")
  target_compile_options(warfield_cpu PRIVATE -march=armv8-a+crypto)
endif()
# The lanes of a row are read and written through pointers to other vector and integer types.
target_compile_options(warfield_cpu PRIVATE -fno-strict-aliasing)
# Without the first two, square roots and divisions keep a loop from being vectorised. Without the third, records are
# packed into vectors through memory, which stalls. None changes a result.
set_source_files_properties(crowd_move.cpp crowd_tasks.cpp tick.cpp PROPERTIES COMPILE_OPTIONS "-fno-math-errno;-fno-trapping-math;-fno-tree-slp-vectorize")
