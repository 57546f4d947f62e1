# With the emulator for a GPU where there is one, so that the switch between the back ends is tested.
add_executable(warfield-viewer-tests camera_test.cpp controls_test.cpp crowd_session_test.cpp playback_test.cpp
  session_test.cpp)
warfield_target(warfield-viewer-tests)
warfield_test_code(warfield-viewer-tests)
target_include_directories(warfield-viewer-tests PRIVATE ${PROJECT_SOURCE_DIR})
target_link_libraries(warfield-viewer-tests PRIVATE warfield_view_core warfield_scenes warfield_test_support
  $<IF:$<BOOL:${WARFIELD_HAS_CUDA}>,warfield_emulated,warfield> GTest::gmock GTest::gtest_main)
add_test(NAME viewer COMMAND warfield-viewer-tests)

if(NOT TARGET warfield-view)
  return()
endif()
find_package(X11 REQUIRED)
add_executable(warfield-window-tests
  commanding_test.cpp crowd_window_test.cpp desktop.cpp opening_test.cpp playing_test.cpp watching_test.cpp ../cli/program.cpp)
warfield_target(warfield-window-tests)
warfield_test_code(warfield-window-tests)
target_include_directories(warfield-window-tests PRIVATE ../cli ../maps ${PROJECT_SOURCE_DIR}/viewer)
target_compile_definitions(warfield-window-tests PRIVATE WARFIELD_PROGRAM="$<TARGET_FILE:warfield-view>"
  WARFIELD_COMMAND="$<TARGET_FILE:warfield_program>")
target_link_libraries(warfield-window-tests PRIVATE
  warfield_scenes warfield fmt::fmt PNG::PNG X11::X11 nlohmann_json::nlohmann_json GTest::gmock GTest::gtest_main)
add_dependencies(warfield-window-tests warfield-view warfield_program)
add_test(NAME window COMMAND warfield-window-tests)
