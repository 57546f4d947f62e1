add_subdirectory(maps)
add_subdirectory(battle)

warfield_part(warfield_host
  fields/changes.cpp fields/costs.cpp fields/device.cpp fields/field_cache.cpp fields/flow.cpp fields/influence.cpp
  fields/layers.cpp fields/live_influence.cpp fields/regions.cpp fields/snapshot.cpp fields/source_faults.cpp
  fields/terrain.cpp
  paths/lines.cpp paths/path_finder.cpp paths/path_service.cpp paths/quest.cpp
  tactics/forecast.cpp tactics/moments.cpp tactics/spots.cpp)
find_package(Threads REQUIRED GLOBAL)
target_link_libraries(warfield_host PRIVATE warfield_cpu Threads::Threads)
set_source_files_properties(fields/device.cpp PROPERTIES COMPILE_DEFINITIONS WARFIELD_VERSION="${PROJECT_VERSION}")

# The whole library, with `cuda_part` behind Device::cuda.
function(warfield_library target cuda_part)
  add_library(${target} STATIC)
  target_link_libraries(${target} PRIVATE warfield_maps warfield_host warfield_battle warfield_cpu ${cuda_part})
  target_include_directories(${target} PUBLIC ${PROJECT_SOURCE_DIR}/host/include)
  target_compile_features(${target} PUBLIC cxx_std_20)
endfunction()

warfield_library(warfield warfield_cuda)
add_library(warfield::warfield ALIAS warfield)

add_subdirectory(cli)
