find_package(PNG REQUIRED)
find_library(WARFIELD_CSV_LIBRARY csv REQUIRED)
find_path(WARFIELD_CSV_INCLUDE_DIR csv.h REQUIRED)

warfield_part(warfield_maps
  cost_scale.cpp grid.cpp
  files/input.cpp files/letter_maps.cpp files/load_map.cpp files/npy.cpp files/npy_header.cpp files/png_map.cpp
  files/queries.cpp files/row_parser.cpp files/save_file.cpp files/sources.cpp files/table.cpp files/text.cpp
  generator/generate.cpp generator/land.cpp generator/noise.cpp generator/rivers.cpp generator/roads.cpp
  generator/terrain_model.cpp generator/towns.cpp)
target_include_directories(warfield_maps SYSTEM PRIVATE ${WARFIELD_CSV_INCLUDE_DIR})
target_link_libraries(warfield_maps PUBLIC fmt::fmt PNG::PNG ${WARFIELD_CSV_LIBRARY})
