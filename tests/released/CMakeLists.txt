# Tests that fail when something released goes or changes, and never when something is added. docs/compatibility.md has
# the promises. Add to these files at a release; never change what they already expect.
enable_language(C)

add_executable(warfield-released-c c_api.c)
set_target_properties(warfield-released-c PROPERTIES C_STANDARD 99 C_EXTENSIONS OFF)
target_compile_options(warfield-released-c PRIVATE -Wall -Wextra -pedantic-errors -Werror=missing-field-initializers)
target_link_libraries(warfield-released-c PRIVATE warfield::warfield)
add_test(NAME released-c COMMAND warfield-released-c)

add_executable(warfield-released-cpp cpp_api.cpp)
warfield_target(warfield-released-cpp)
# Structs may gain members, and old names may be deprecated.
target_compile_options(warfield-released-cpp PRIVATE -O0 -Wno-missing-field-initializers -Wno-deprecated-declarations)
target_link_libraries(warfield-released-cpp PRIVATE warfield::warfield)
add_test(NAME released-cpp COMMAND warfield-released-cpp)

add_executable(warfield-released-fixtures fixtures_test.cpp)
warfield_target(warfield-released-fixtures)
target_compile_options(warfield-released-fixtures PRIVATE -O0)
target_compile_definitions(warfield-released-fixtures PRIVATE WARFIELD_FORMATS="${PROJECT_SOURCE_DIR}/tests/formats")
target_link_libraries(warfield-released-fixtures PRIVATE warfield::warfield GTest::gtest_main)
add_test(NAME released-fixtures COMMAND warfield-released-fixtures)

add_test(NAME released-files
  COMMAND ${CMAKE_COMMAND} -DROOT=${PROJECT_SOURCE_DIR} -P ${CMAKE_CURRENT_SOURCE_DIR}/files.cmake)

# Runs the script of that name on a program, if this build has it.
function(warfield_released_program name target)
  if(TARGET ${target})
    add_test(NAME released-${name} COMMAND ${CMAKE_COMMAND} -DPROGRAM=$<TARGET_FILE:${target}>
      -DROOT=${PROJECT_SOURCE_DIR} -DSCRATCH=${CMAKE_CURRENT_BINARY_DIR}/${name}-files
      -P ${CMAKE_CURRENT_SOURCE_DIR}/${name}.cmake)
  endif()
endfunction()

warfield_released_program(warfield warfield_program)
warfield_released_program(warfield-view warfield-view)
warfield_released_program(warfield-bench warfield-bench)
if(TARGET warfield-window-tests)
  target_sources(warfield-window-tests PRIVATE viewer_json_test.cpp)
endif()

if(WARFIELD_PYTHON)
  add_test(NAME released-python COMMAND ${CMAKE_COMMAND} -E env PYTHONPATH=${PROJECT_BINARY_DIR}/python
    ${Python_EXECUTABLE} -m pytest -q -p no:cacheprovider ${CMAKE_CURRENT_SOURCE_DIR}/test_python_api.py)
endif()
