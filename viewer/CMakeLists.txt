# The viewer calls only the public API. Its core has no window in it, and needs none of the window's packages.
find_package(Threads REQUIRED)
add_library(warfield_view_core OBJECT
  core/battle_line.cpp core/battle_session.cpp core/camera.cpp core/controls.cpp core/crowd_session.cpp core/details.cpp
  core/loader.cpp core/playback.cpp core/regiment_orders.cpp core/runner.cpp core/session.cpp core/timeline.cpp)
warfield_target(warfield_view_core)
target_include_directories(warfield_view_core PUBLIC .)
target_link_libraries(warfield_view_core PUBLIC warfield_drawing warfield_scenes fmt::fmt Threads::Threads)

find_package(PkgConfig REQUIRED)
pkg_check_modules(WARFIELD_WINDOW QUIET IMPORTED_TARGET GLOBAL imgui glfw3>=3.3)
find_program(WARFIELD_GLAD glad)
if(NOT WARFIELD_WINDOW_FOUND OR NOT WARFIELD_GLAD)
  message(NOTICE "warfield: building without warfield-view, which needs GLFW 3.3, Dear ImGui and glad 2")
  return()
endif()

# --reproducible keeps glad to the specification that it ships with, and off the network.
enable_language(C)
set(glad ${CMAKE_CURRENT_BINARY_DIR}/glad)
add_custom_command(OUTPUT ${glad}/src/gl.c ${glad}/include/glad/gl.h
  COMMAND ${WARFIELD_GLAD} --quiet --reproducible --api gl:core=3.3 --extensions "" --out-path ${glad} c
  VERBATIM)
add_custom_target(warfield_glad_files DEPENDS ${glad}/include/glad/gl.h)
add_library(warfield_glad STATIC ${glad}/src/gl.c)
add_dependencies(warfield_glad warfield_glad_files)
add_dependencies(warfield_generated warfield_glad_files)
target_include_directories(warfield_glad SYSTEM PUBLIC ${glad}/include)
set_target_properties(warfield_glad PROPERTIES EXPORT_COMPILE_COMMANDS OFF)

add_executable(warfield-view
  main.cpp window/app.cpp window/cards.cpp window/crowd.cpp window/dialogs.cpp window/gl.cpp window/input.cpp
  window/inspector.cpp window/map_pass.cpp window/marks.cpp window/sidebars.cpp window/top_bar.cpp window/unit_pass.cpp
  window/widgets.cpp window/window.cpp)
warfield_target(warfield-view)
# A link puts the examples where they will lie, seen from the program, once both are installed.
include(GNUInstallDirs)
file(RELATIVE_PATH to_examples ${CMAKE_INSTALL_FULL_BINDIR} ${CMAKE_INSTALL_FULL_DOCDIR}/examples)
if(PROJECT_IS_TOP_LEVEL AND NOT to_examples MATCHES "^\\.\\./\\.\\.")
  cmake_path(SET docs NORMALIZE ${CMAKE_RUNTIME_OUTPUT_DIRECTORY}/${to_examples}/..)
  file(MAKE_DIRECTORY ${docs})
  file(CREATE_LINK ${PROJECT_SOURCE_DIR}/examples ${docs}/examples SYMBOLIC)
endif()
target_compile_definitions(warfield-view PRIVATE GLFW_INCLUDE_NONE WARFIELD_EXAMPLES="${to_examples}")
target_link_libraries(warfield-view PRIVATE
  warfield_view_core warfield_front warfield_scenes warfield warfield_glad PkgConfig::WARFIELD_WINDOW ${CMAKE_DL_LIBS})
