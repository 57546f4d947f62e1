warfield_part(warfield_crowd agent_table.cpp crowd.cpp crowd_state.cpp queries.cpp route_table.cpp storage.cpp)
target_link_libraries(warfield_crowd PRIVATE warfield_cpu warfield_packing)

# The scenes use only the public API, and are not part of the library.
add_library(warfield_scenes STATIC EXCLUDE_FROM_ALL scenes/play.cpp scenes/routed_crowd.cpp scenes/scenes.cpp)
warfield_target(warfield_scenes)
target_include_directories(warfield_scenes PUBLIC ${CMAKE_CURRENT_SOURCE_DIR} ${PROJECT_SOURCE_DIR}/host/include)
target_link_libraries(warfield_scenes PRIVATE fmt::fmt)
