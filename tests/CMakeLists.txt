find_package(GTest REQUIRED)

# Optimising a test's own code takes longer than running it. The reference algorithms and the emulator are optimised.
function(warfield_test_code target)
  target_compile_options(${target} PRIVATE -O0)
endfunction()

if(CMAKE_CXX_FLAGS MATCHES "-fsanitize=thread")
  set(WARFIELD_THREAD_SANITIZER ON)
endif()

add_subdirectory(emulator)
if(WARFIELD_HAS_CUDA)
  get_target_property(cuda_sources warfield_cuda SOURCES)
  list(TRANSFORM cuda_sources PREPEND ${PROJECT_SOURCE_DIR}/kernels/cuda/)
  warfield_emulate(warfield_cuda_emulated ${cuda_sources})
  warfield_library(warfield_emulated warfield_cuda_emulated STATIC)
endif()

# Some tests reach into the library, which a shared one would not allow.
if(BUILD_SHARED_LIBS)
  warfield_library(warfield_whole warfield_cuda STATIC)
else()
  add_library(warfield_whole ALIAS warfield)
endif()

add_subdirectory(library)
add_subdirectory(races)
add_subdirectory(crowds)
add_subdirectory(maps)
add_subdirectory(cli)
add_subdirectory(fuzz)
if(WARFIELD_BENCH)
  add_subdirectory(bench)
endif()
if(WARFIELD_VIEWER)
  add_subdirectory(viewer)
endif()
add_subdirectory(released)

if(WARFIELD_PYTHON)
  add_test(NAME python COMMAND ${CMAKE_COMMAND} -E env PYTHONPATH=${PROJECT_BINARY_DIR}/python
    WARFIELD_BUILT=${PROJECT_BINARY_DIR} ${Python_EXECUTABLE} -m pytest -q -p no:cacheprovider ${CMAKE_CURRENT_SOURCE_DIR}/python)
  add_test(NAME bundle COMMAND ${Python_EXECUTABLE} -B -m pytest -q -p no:cacheprovider ${CMAKE_CURRENT_SOURCE_DIR}/bundle)
  add_subdirectory(python-emulated)
endif()

enable_language(C)
add_executable(warfield-example-tour-c ${PROJECT_SOURCE_DIR}/examples/tour.c)
set_target_properties(warfield-example-tour-c PROPERTIES C_STANDARD 99 C_EXTENSIONS OFF)
target_compile_options(warfield-example-tour-c PRIVATE -Wall -Wextra -pedantic-errors)
target_link_libraries(warfield-example-tour-c PRIVATE warfield::warfield)
add_test(NAME example-tour-c COMMAND warfield-example-tour-c)

foreach(example engine engine_crowd rts tour)
  add_executable(warfield-example-${example} ${PROJECT_SOURCE_DIR}/examples/${example}.cpp)
  warfield_target(warfield-example-${example})
  target_link_libraries(warfield-example-${example} PRIVATE warfield::warfield)
  add_test(NAME example-${example} COMMAND warfield-example-${example})
endforeach()
set_tests_properties(example-engine PROPERTIES PASS_REGULAR_EXPRESSION
  "scout goes north.*the north gate is built over.*scout goes south.*400 arrived: [1-9][0-9]* by the north gate, [1-9][0-9]* by the south")
set(some "[1-9][0-9]*")
set_tests_properties(example-engine_crowd PROPERTIES PASS_REGULAR_EXPRESSION
  "scout goes north.*built over.*scout goes south.*at the lookout.*400 arrived: ${some} by the north gate, ${some} by the south")
string(JOIN ".*" rts_lines
  "down the cliff: 1. on the way up: 0\n"
  "frame 48: ${some} units in a house" "frame 50: [^\n]* costs 50\n" "frame 55: 0 units in a house"
  "frame 150: [^\n]* costs [6-9][0-9]\n" "frame 250: [^\n]* costs 50\n" "the scouts met [1-4]?[0-9]% "
  "red troops of size 1: 1000 of 1000 arrived\n  by gate ${some}, postern ${some}, cliff ${some}, teleporter ${some}"
  "red troops of size 3: 1000 of 1000 arrived\n  by gate ${some}, postern 0,"
  "blue troops of size 2: 1000 of 1000 arrived\n  by gate 0, postern ${some},"
  "blue troops of size 3: 1000 of 1000 arrived\n  by gate 0, postern 0, cliff ${some}, teleporter ${some}"
  "boats of size 3: 667 of 667 arrived" "aircraft of size 3: 666 of 666 arrived")
set_tests_properties(example-rts PROPERTIES PASS_REGULAR_EXPRESSION "${rts_lines}")
set_tests_properties(example-tour example-tour-c PROPERTIES PASS_REGULAR_EXPRESSION "^threat 19\nfield .*alive [0-9]+")
