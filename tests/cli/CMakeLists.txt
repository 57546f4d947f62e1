add_executable(warfield-cli-tests battle_test.cpp fields_test.cpp general_test.cpp paths_test.cpp program.cpp
  crowd_test.cpp films_test.cpp formats_test.cpp movers_test.cpp regiments_test.cpp sight_test.cpp study_test.cpp tactics_test.cpp
  zones_test.cpp)
warfield_target(warfield-cli-tests)
warfield_test_code(warfield-cli-tests)
target_include_directories(warfield-cli-tests PRIVATE ../maps)
target_compile_definitions(warfield-cli-tests PRIVATE WARFIELD_PROGRAM="$<TARGET_FILE:warfield_program>"
  WARFIELD_EXAMPLES="${PROJECT_SOURCE_DIR}/examples" WARFIELD_FORMATS="${PROJECT_SOURCE_DIR}/tests/formats")
target_link_libraries(warfield-cli-tests PRIVATE warfield_maps warfield_pictures PNG::PNG nlohmann_json::nlohmann_json GTest::gmock GTest::gtest_main)
add_dependencies(warfield-cli-tests warfield_program)
add_test(NAME cli COMMAND warfield-cli-tests)

if(WARFIELD_HAS_CUDA)
  add_executable(warfield-emulated unlaunched_kernels.cpp)
  warfield_target(warfield-emulated)
  target_include_directories(warfield-emulated PRIVATE ${PROJECT_SOURCE_DIR})
  target_link_libraries(warfield-emulated PRIVATE warfield_cli warfield_front warfield_scenes warfield_emulated)

  target_sources(warfield-cli-tests PRIVATE emulated_test.cpp)
  set_source_files_properties(emulated_test.cpp PROPERTIES
    COMPILE_DEFINITIONS WARFIELD_EMULATED_PROGRAM="$<TARGET_FILE:warfield-emulated>")
  add_dependencies(warfield-cli-tests warfield-emulated)
endif()
