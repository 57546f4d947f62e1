# These programs are for a build with ThreadSanitizer, which `./run sanitize-threads` makes. Other builds only lint them.
add_custom_target(warfield_race_tests)

function(warfield_race_test name)
  add_executable(warfield-${name}-tests EXCLUDE_FROM_ALL ${ARGN})
  warfield_target(warfield-${name}-tests)
  target_include_directories(warfield-${name}-tests PRIVATE ${PROJECT_SOURCE_DIR})
  target_link_libraries(warfield-${name}-tests PRIVATE warfield_test_support GTest::gmock GTest::gtest_main)
  add_dependencies(warfield_race_tests warfield-${name}-tests)
  if(WARFIELD_THREAD_SANITIZER)
    add_test(NAME races-${name} COMMAND warfield-${name}-tests)
  endif()
endfunction()

# The library's own tests hold these two files as well, and are linted.
warfield_race_test(thread ../library/service_test.cpp ../library/threads_test.cpp)
set_target_properties(warfield-thread-tests PROPERTIES EXPORT_COMPILE_COMMANDS OFF)
if(NOT WARFIELD_HAS_CUDA)
  target_link_libraries(warfield-thread-tests PRIVATE warfield)
  return()
endif()
target_link_libraries(warfield-thread-tests PRIVATE warfield_emulated)

warfield_race_test(kernel kernels_test.cpp)
target_link_libraries(warfield-kernel-tests PRIVATE warfield_emulated)

# The linker takes this program's solver in place of the library's.
warfield_race_test(mutant mutants_test.cpp)
target_compile_options(warfield-mutant-tests PRIVATE -Wno-unknown-pragmas)
target_link_libraries(warfield-mutant-tests PRIVATE warfield_emulated warfield_emulator)
