add_subdirectory(maps)
add_subdirectory(battle)
add_subdirectory(crowd)
add_subdirectory(drawing)

warfield_part(warfield_host
  fields/changes.cpp fields/checks.cpp fields/columns.cpp fields/costs.cpp fields/device.cpp fields/field_cache.cpp
  fields/field_plan.cpp fields/flow.cpp fields/flow_state.cpp fields/goal_cells.cpp fields/influence.cpp fields/layers.cpp
  fields/link_table.cpp fields/live_influence.cpp fields/regions.cpp fields/repair.cpp fields/snapshot.cpp
  fields/snapshot_pool.cpp fields/snapshot_storage.cpp fields/source_faults.cpp fields/terrain.cpp fields/terrain_links.cpp
  fields/terrain_sight.cpp tactics/fog.cpp
  paths/field_service.cpp paths/finder_landmarks.cpp paths/lines.cpp paths/path_finder.cpp paths/path_service.cpp
  paths/search_job.cpp
  tactics/forecast.cpp tactics/history.cpp tactics/picking.cpp tactics/spacing.cpp tactics/spots.cpp tactics/weak_spots.cpp
  zones/clutter.cpp zones/cuts.cpp zones/medial_axis.cpp zones/nearest_walls.cpp zones/orientation.cpp zones/partition.cpp
  zones/seal.cpp zones/zones.cpp)
find_package(Threads REQUIRED GLOBAL)
target_link_libraries(warfield_host PRIVATE warfield_cpu Threads::Threads)
target_include_directories(warfield_host SYSTEM PRIVATE ${WARFIELD_BOOST_INCLUDE_DIR})
set_source_files_properties(fields/device.cpp PROPERTIES COMPILE_DEFINITIONS WARFIELD_VERSION="${PROJECT_VERSION}")

warfield_part(warfield_pictures
  pictures/armies.cpp pictures/drawing.cpp pictures/fields.cpp pictures/picture.cpp
  pictures/sight.cpp pictures/terrain.cpp pictures/zones.cpp)
target_link_libraries(warfield_pictures PRIVATE fmt::fmt PNG::PNG)
warfield_part(warfield_films pictures/crowds.cpp pictures/film.cpp pictures/painter.cpp pictures/process_${WARFIELD_SYSTEM}.cpp)
target_link_libraries(warfield_films PRIVATE fmt::fmt)

warfield_part(warfield_c
  c/arrays.cpp c/battle.cpp c/battle_queries.cpp c/boundary.cpp c/command.cpp c/crowd.cpp c/environment.cpp
  c/field_service.cpp c/flow.cpp c/layers.cpp c/orders.cpp c/paths.cpp c/pictures.cpp c/regiments.cpp c/saves.cpp c/tactics.cpp c/terrain.cpp c/zones.cpp)

# The whole library, with `cuda_part` behind Device::cuda. STATIC may follow.
function(warfield_library target cuda_part)
  add_library(${target} ${ARGN})
  foreach(part warfield_maps warfield_host warfield_battle warfield_crowd warfield_pictures warfield_films
          warfield_drawing_part warfield_font warfield_c warfield_cpu ${cuda_part})
    target_sources(${target} PRIVATE $<TARGET_OBJECTS:${part}>)
    target_link_libraries(${target} PRIVATE $<BUILD_INTERFACE:$<LINK_ONLY:${part}>>)
  endforeach()
  # It holds no device code that is still to be linked, so a consumer need not enable CUDA.
  set_target_properties(${target} PROPERTIES LINKER_LANGUAGE CXX CUDA_RESOLVE_DEVICE_SYMBOLS OFF)
  target_include_directories(${target} PUBLIC $<BUILD_INTERFACE:${PROJECT_SOURCE_DIR}/host/include>)
  target_compile_features(${target} PUBLIC cxx_std_20)
endfunction()

if(WIN32)
  # C++ classes do not pass between compilers there, so C++ gets a static library, and C a DLL that needs no other.
  warfield_library(warfield warfield_cuda STATIC)
  warfield_library(warfield_dll warfield_cuda SHARED)
  add_library(warfield::dll ALIAS warfield_dll)
  set(c_header ${CMAKE_CURRENT_SOURCE_DIR}/include/warfield/warfield.h)
  set_property(DIRECTORY APPEND PROPERTY CMAKE_CONFIGURE_DEPENDS ${c_header})
  file(STRINGS ${c_header} functions REGEX "^WARFIELD_API ")
  string(REGEX MATCHALL "wf_[a-z_0-9]+\\(" functions "${functions}")
  string(REPLACE "(" "\n" functions ${functions})
  file(CONFIGURE OUTPUT warfield.def CONTENT "EXPORTS\n${functions}")
  target_sources(warfield_dll PRIVATE ${CMAKE_CURRENT_BINARY_DIR}/warfield.def)
  set_target_properties(warfield_dll PROPERTIES PREFIX "" RUNTIME_OUTPUT_NAME warfield EXPORT_NAME dll)
  target_link_options(warfield_dll PRIVATE $<$<BOOL:${MINGW}>:-static>)
else()
  warfield_library(warfield warfield_cuda)
endif()
add_library(warfield::warfield ALIAS warfield)
set_target_properties(warfield PROPERTIES VERSION ${PROJECT_VERSION} SOVERSION ${PROJECT_VERSION_MAJOR})
if(BUILD_SHARED_LIBS AND NOT WIN32)
  target_link_options(warfield PRIVATE LINKER:--version-script=${PROJECT_SOURCE_DIR}/cmake/exports.map LINKER:--no-undefined)
endif()

if(WARFIELD_PROGRAMS OR WARFIELD_VIEWER OR WARFIELD_TESTS)
  add_subdirectory(cli)
endif()
if(WARFIELD_PYTHON)
  add_subdirectory(python)
endif()
