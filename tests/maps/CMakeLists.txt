add_executable(warfield-map-tests agents_test.cpp
  elevation_test.cpp generator_test.cpp letter_maps_test.cpp npy_test.cpp picture_test.cpp png_map_test.cpp queries_test.cpp
  save_file_test.cpp sources_test.cpp grid_map_test.cpp picture_map_test.cpp ros_map_test.cpp tiled_map_test.cpp)
warfield_target(warfield-map-tests)
warfield_test_code(warfield-map-tests)
target_link_libraries(warfield-map-tests PRIVATE warfield_maps warfield_pictures GTest::gmock GTest::gtest_main)
add_test(NAME maps COMMAND warfield-map-tests)
