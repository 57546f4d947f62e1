find_library(WARFIELD_RAPIDCHECK rapidcheck REQUIRED)

warfield_part(warfield_test_support reference.cpp reference_angles.cpp reference_sight.cpp reference_world.cpp samples.cpp
  battle/drill.cpp battle/positions.cpp)

# The same objects test the library as it is shipped, and with the emulator for its GPU.
warfield_part(warfield_library_tests
  any_angle_test.cpp headings_test.cpp crowd/behaviour_test.cpp crowd/calls_test.cpp
  allocation_test.cpp blend_test.cpp device_test.cpp flow_test.cpp influence_test.cpp paths_test.cpp
  c_api_test.cpp limits_test.cpp properties_test.cpp published_test.cpp failures.cpp heap.cpp
  live_test.cpp path_options_test.cpp service_test.cpp tactics_test.cpp full_gpu_test.cpp threads_test.cpp
  battle/ai_test.cpp battle/campaign_test.cpp battle/orders_test.cpp battle/scenario_test.cpp
  battle/layout_test.cpp battle/versions_test.cpp battle/sampling_test.cpp battle/storage_test.cpp battle/tick_test.cpp battle/victory_test.cpp
  battle/allies_test.cpp battle/armies_test.cpp battle/blows_test.cpp battle/deploy_test.cpp battle/fog_test.cpp
  battle/marching_test.cpp battle/movers_test.cpp battle/buying_test.cpp battle/painter_test.cpp
  battle/formations_test.cpp battle/manoeuvres_test.cpp battle/morale_test.cpp battle/muster_test.cpp
  battle/regiment_files_test.cpp battle/regiment_storage_test.cpp battle/triggers_test.cpp
  c_battle_test.cpp c_crowd_test.cpp c_device_memory_test.cpp c_limits_test.cpp c_maps_test.cpp c_sight_test.cpp c_worlds_test.cpp
  battle/actions_test.cpp battle/bulk_orders_test.cpp battle/environment_test.cpp battle/observations_test.cpp
  battle/emplacements_test.cpp battle/front_test.cpp c_command_test.cpp c_regiments_test.cpp
  columns_test.cpp process_test.cpp repair_test.cpp sight_test.cpp world_properties_test.cpp worlds_test.cpp
  c_zones_test.cpp zones_test.cpp)
warfield_test_code(warfield_library_tests)
target_compile_definitions(warfield_library_tests PRIVATE WARFIELD_FORMATS="${PROJECT_SOURCE_DIR}/tests/formats")
target_link_libraries(warfield_library_tests PUBLIC GTest::gmock GTest::gtest_main)
target_link_libraries(warfield_library_tests PRIVATE warfield_packing ${WARFIELD_RAPIDCHECK})

add_executable(warfield-tests)
target_link_libraries(warfield-tests PRIVATE warfield_library_tests warfield_test_support warfield_whole)
# In two halves, which start before the shorter tests, so that no core is left idle at the end.
foreach(half 0 1)
  add_test(NAME library-${half} COMMAND warfield-tests)
  set_tests_properties(library-${half} PROPERTIES COST 100 ENVIRONMENT "GTEST_TOTAL_SHARDS=2;GTEST_SHARD_INDEX=${half}")
endforeach()

if(WARFIELD_HAS_CUDA)
  warfield_part(warfield_emulator_only_tests emulated_test.cpp)
  add_executable(warfield-emulated-tests)
  target_link_libraries(warfield-emulated-tests PRIVATE
    warfield_library_tests warfield_test_support warfield_emulator_only_tests warfield_emulated)
  add_test(NAME kernels COMMAND warfield-emulated-tests --gtest_filter=*cuda*:-FullGpu*)
  set_tests_properties(kernels PROPERTIES COST 100 FAIL_REGULAR_EXPRESSION "SKIPPED")
endif()

add_executable(warfield-battle-scenes battle/scenes_test.cpp)
warfield_test_code(warfield-battle-scenes)
target_compile_definitions(warfield-battle-scenes PRIVATE WARFIELD_EXAMPLES="${PROJECT_SOURCE_DIR}/examples"
  WARFIELD_FORMATS="${PROJECT_SOURCE_DIR}/tests/formats")
target_link_libraries(warfield-battle-scenes PRIVATE warfield_whole GTest::gmock GTest::gtest_main)
if(NOT CMAKE_CXX_FLAGS MATCHES "-fsanitize")
  add_test(NAME battle-scenes COMMAND warfield-battle-scenes --gtest_filter=-*InFull*)
endif()
