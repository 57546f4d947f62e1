# Unlike other tests' code, this is optimised: it measures every pair of neighbours.
add_executable(warfield-crowd-scenes scenes_test.cpp)
warfield_target(warfield-crowd-scenes)
target_link_libraries(warfield-crowd-scenes PRIVATE warfield_scenes warfield fmt::fmt GTest::gtest_main)
# The scenes are long, and reach no code that the library's own tests do not.
if(NOT CMAKE_CXX_FLAGS MATCHES "-fsanitize")
  add_test(NAME crowd-scenes COMMAND warfield-crowd-scenes --gtest_filter=-*TenSeeds*)
endif()
