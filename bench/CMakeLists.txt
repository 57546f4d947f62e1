find_package(benchmark REQUIRED)
find_package(Boost REQUIRED)
find_package(CLI11 REQUIRED)
find_package(nlohmann_json REQUIRED)

set(baselines
  baselines/boost_dijkstra.cpp baselines/bucket_dijkstra.cpp baselines/fast_marching.cpp baselines/heap_astar.cpp
  baselines/jump_points.cpp baselines/search_per_source.cpp)

# The program carries the scenario's text, so that it runs in any folder.
set(million_file ${PROJECT_SOURCE_DIR}/examples/million.toml)
set_property(DIRECTORY APPEND PROPERTY CMAKE_CONFIGURE_DEPENDS ${million_file})
file(READ ${million_file} million)
file(CONFIGURE OUTPUT million.inc CONTENT "R\"toml(@million@)toml\"\n" @ONLY)

# The tests link these too.
add_library(warfield_bench_parts OBJECT
  core_jobs.cpp engine_jobs.cpp measure.cpp path_jobs.cpp plan.cpp results.cpp scene.cpp table.cpp tick_job.cpp
  crowd_job.cpp edits.cpp environment_job.cpp game_job.cpp game_script.cpp repair_jobs.cpp sight_jobs.cpp zones_job.cpp
  ${baselines})
warfield_target(warfield_bench_parts)
target_include_directories(warfield_bench_parts INTERFACE . PRIVATE ${CMAKE_CURRENT_BINARY_DIR})
target_link_libraries(warfield_bench_parts PUBLIC warfield_scenes benchmark::benchmark fmt::fmt PRIVATE Boost::headers nlohmann_json::nlohmann_json)

add_executable(warfield-bench main.cpp)
warfield_target(warfield-bench)
target_link_libraries(warfield-bench PRIVATE warfield_bench_parts warfield CLI11::CLI11)

# A peer that has no Python package. It is a library of its own, so that only `./run bench` needs Recast.
find_path(WARFIELD_DETOUR_INCLUDE_DIR DetourCrowd.h PATH_SUFFIXES recastnavigation)
if(WARFIELD_DETOUR_INCLUDE_DIR)
  add_library(warfield_detour MODULE EXCLUDE_FROM_ALL peers/detour.cpp)
  warfield_target(warfield_detour)
  target_include_directories(warfield_detour SYSTEM PRIVATE ${WARFIELD_DETOUR_INCLUDE_DIR})
  target_link_libraries(warfield_detour PRIVATE DetourCrowd Detour)
  set_target_properties(warfield_detour PROPERTIES LIBRARY_OUTPUT_DIRECTORY ${CMAKE_CURRENT_BINARY_DIR})
endif()
