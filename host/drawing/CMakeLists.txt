# What pictures, films and the viewer draw alike. It calls the public API alone. The library keeps it hidden, so the
# programs link a copy of their own.
set(font_source ${CMAKE_CURRENT_BINARY_DIR}/font.cpp)
if(${WARFIELD_FONT} IS_NEWER_THAN ${font_source})
  file(READ ${WARFIELD_FONT} bytes HEX)
  string(REGEX REPLACE "(................................)" "\\1\n" bytes "${bytes}")
  string(REGEX REPLACE "([0-9a-f][0-9a-f])" "0x\\1," bytes "${bytes}")
  file(WRITE ${font_source} "#include \"host/drawing/font.hpp\"\n"
    "const unsigned char wf::drawing::kFont[] = {${bytes}};\n"
    "const std::size_t wf::drawing::kFontBytes = sizeof kFont;\n")
endif()
warfield_part(warfield_font ${font_source})
set_target_properties(warfield_font PROPERTIES EXPORT_COMPILE_COMMANDS OFF)

warfield_part(warfield_drawing_part
  agents.cpp banners.cpp battle_layers.cpp caption.cpp geometry.cpp ground.cpp overlays.cpp raster.cpp symbols.cpp)
target_include_directories(warfield_drawing_part SYSTEM PRIVATE ${WARFIELD_STB_INCLUDE_DIR} ${WARFIELD_UTF8CPP_INCLUDE_DIR})
target_link_libraries(warfield_drawing_part PRIVATE fmt::fmt)

add_library(warfield_drawing STATIC EXCLUDE_FROM_ALL $<TARGET_OBJECTS:warfield_drawing_part> $<TARGET_OBJECTS:warfield_font>)
set_target_properties(warfield_drawing PROPERTIES LINKER_LANGUAGE CXX)
target_include_directories(warfield_drawing INTERFACE ${PROJECT_SOURCE_DIR}/host)
target_link_libraries(warfield_drawing PRIVATE fmt::fmt)
