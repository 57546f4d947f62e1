warfield_part(warfield_maps
  cost_scale.cpp grid.cpp
  files/agents.cpp
  files/bmp.cpp files/grid_layout.cpp files/grid_map.cpp files/input.cpp files/jpeg.cpp files/letter_maps.cpp
  files/load_map.cpp files/npy.cpp files/npy_header.cpp files/pgm.cpp files/picture_file.cpp files/picture_map.cpp
  files/png.cpp files/queries.cpp files/ros_map.cpp files/row_parser.cpp files/save_file_${WARFIELD_SYSTEM}.cpp files/sources.cpp
  files/table.cpp files/text.cpp files/tiled_data.cpp files/tiled_document.cpp files/tiled_json.cpp files/tiled_map.cpp
  files/tiled_xml.cpp
  generator/generate.cpp generator/land.cpp generator/noise.cpp generator/rivers.cpp generator/roads.cpp
  generator/terrain_model.cpp generator/towns.cpp)
target_include_directories(warfield_maps SYSTEM PRIVATE ${WARFIELD_CSV_INCLUDE_DIR} ${WARFIELD_STB_INCLUDE_DIR}
  ${WARFIELD_BOOST_INCLUDE_DIR}
  $<TARGET_PROPERTY:nlohmann_json::nlohmann_json,INTERFACE_INCLUDE_DIRECTORIES>)
# yaml-cpp's target has a namespace from 0.8 on.
if(TARGET yaml-cpp::yaml-cpp)
  set(WARFIELD_YAML_TARGET yaml-cpp::yaml-cpp CACHE INTERNAL "")
else()
  set(WARFIELD_YAML_TARGET yaml-cpp CACHE INTERNAL "")
endif()
target_link_libraries(warfield_maps PUBLIC fmt::fmt JPEG::JPEG PNG::PNG ZLIB::ZLIB warfield_packing
  pugixml::pugixml ${WARFIELD_YAML_TARGET} ${WARFIELD_CSV_LIBRARY})
