# Files that are compiled and linted together, because their libraries' headers take far longer than they do.
#
# A file is in a batch only if it is listed here. So a new file is compiled alone, and can neither clash with another nor
# move one to a different batch. List it when CI needs the time, and then keep the file-local names of its batch distinct.
option(WARFIELD_BATCHES "Compile some files in batches" ON)

# The files are named from the target's folder.
function(warfield_batch target batch)
  if(NOT WARFIELD_BATCHES OR NOT TARGET ${target})
    return()
  endif()
  get_target_property(folder ${target} SOURCE_DIR)
  list(TRANSFORM ARGN PREPEND ${folder}/)
  set_target_properties(${target} PROPERTIES UNITY_BUILD ON UNITY_BUILD_MODE GROUP)
  set_source_files_properties(${ARGN} TARGET_DIRECTORY ${target} PROPERTIES UNITY_GROUP ${batch})
endfunction()

# The baselines are left out, so that each gets the optimiser to itself.
warfield_batch(warfield_bench_parts main
  core_jobs.cpp engine_jobs.cpp measure.cpp path_jobs.cpp plan.cpp results.cpp scene.cpp table.cpp tick_job.cpp)
warfield_batch(warfield_bench_parts game
  edits.cpp environment_job.cpp game_job.cpp game_script.cpp repair_jobs.cpp sight_jobs.cpp zones_job.cpp)
warfield_batch(warfield_c main
  c/arrays.cpp c/battle.cpp c/battle_queries.cpp c/boundary.cpp c/command.cpp c/crowd.cpp c/environment.cpp
  c/field_service.cpp c/flow.cpp c/layers.cpp c/orders.cpp c/paths.cpp c/pictures.cpp c/regiments.cpp c/saves.cpp c/tactics.cpp c/terrain.cpp c/zones.cpp)
warfield_batch(warfield_host main
  fields/changes.cpp fields/checks.cpp fields/columns.cpp fields/costs.cpp fields/influence.cpp fields/layers.cpp
  fields/link_table.cpp fields/live_influence.cpp fields/regions.cpp fields/snapshot.cpp fields/snapshot_pool.cpp
  fields/snapshot_storage.cpp fields/source_faults.cpp fields/terrain.cpp fields/terrain_links.cpp
  fields/terrain_sight.cpp tactics/fog.cpp)
warfield_batch(warfield_host flow
  fields/field_cache.cpp fields/field_plan.cpp fields/flow.cpp fields/flow_state.cpp fields/goal_cells.cpp
  fields/repair.cpp tactics/history.cpp tactics/picking.cpp tactics/spacing.cpp tactics/spots.cpp tactics/weak_spots.cpp)
warfield_batch(warfield_host paths
  paths/field_service.cpp paths/finder_landmarks.cpp paths/lines.cpp paths/path_finder.cpp paths/path_service.cpp
  paths/search_job.cpp)
warfield_batch(warfield_host zones
  zones/clutter.cpp zones/cuts.cpp zones/medial_axis.cpp zones/nearest_walls.cpp zones/orientation.cpp zones/partition.cpp
  zones/seal.cpp zones/zones.cpp)
warfield_batch(warfield_battle main
  battle.cpp battle_fields.cpp battle_influence.cpp battlefield.cpp commander.cpp economy.cpp hash.cpp inspect.cpp
  memory_check.cpp order_executor.cpp scouting.cpp state.cpp unit_orders.cpp unit_table.cpp victory.cpp)
warfield_batch(warfield_battle command
  command/actions.cpp command/environment.cpp command/observe.cpp command/order_batch.cpp command/scatter.cpp
  command/tick_log.cpp command/unit_rows.cpp)
warfield_batch(warfield_battle regiments
  regiments/deployment.cpp regiments/formation.cpp regiments/general.cpp regiments/guides.cpp regiments/manoeuvres.cpp
  regiments/march.cpp regiments/morale.cpp regiments/muster.cpp regiments/position.cpp regiments/regiments.cpp
  regiments/routes.cpp regiments/triggers.cpp)
warfield_batch(warfield_battle scenario
  scenario/armies.cpp scenario/check.cpp scenario/defaults.cpp scenario/free_cells.cpp scenario/load.cpp
  scenario/overrides.cpp scenario/parse.cpp scenario/read_map.cpp scenario/read_orders.cpp
  scenario/skirmish.cpp scenario/value.cpp scenario/check_regiments.cpp scenario/ground.cpp scenario/read_regiments.cpp)
warfield_batch(warfield_battle storage
  storage/archive.cpp storage/format1.cpp storage/replay.cpp storage/save.cpp storage/save_check.cpp
  storage/save_check_regiments.cpp)
warfield_batch(warfield_cli main
  battle.cpp battle_pictures.cpp battle_report.cpp battle_tables.cpp check.cpp check_layers.cpp check_worlds.cpp flow.cpp ground.cpp influence.cpp info.cpp
  mover_flags.cpp path.cpp replay.cpp safest.cpp scen.cpp
  check_command.cpp check_regiments.cpp check_sight.cpp sight.cpp zones.cpp)
warfield_batch(warfield_cli crowd crowd.cpp crowd_painter.cpp tracks.cpp)
warfield_batch(warfield_front maps map_flags.cpp picture_flags.cpp sight_flags.cpp)
warfield_batch(warfield_maps files
  files/input.cpp files/letter_maps.cpp files/load_map.cpp files/npy.cpp files/npy_header.cpp files/queries.cpp
  files/row_parser.cpp files/save_file_posix.cpp files/sources.cpp files/table.cpp files/text.cpp cost_scale.cpp grid.cpp
  files/agents.cpp)
warfield_batch(warfield_maps pictures_and_grids
  files/bmp.cpp files/grid_layout.cpp files/grid_map.cpp files/jpeg.cpp files/pgm.cpp files/picture_file.cpp
  files/picture_map.cpp files/png.cpp files/ros_map.cpp)
warfield_batch(warfield_maps tiled
  files/tiled_data.cpp files/tiled_document.cpp files/tiled_json.cpp files/tiled_map.cpp files/tiled_xml.cpp)
warfield_batch(warfield_maps generator
  generator/generate.cpp generator/land.cpp generator/noise.cpp generator/rivers.cpp generator/roads.cpp
  generator/terrain_model.cpp generator/towns.cpp)
warfield_batch(warfield_pictures main
  pictures/armies.cpp pictures/drawing.cpp pictures/fields.cpp pictures/picture.cpp
  pictures/sight.cpp pictures/terrain.cpp pictures/zones.cpp)
warfield_batch(warfield_drawing_part main
  agents.cpp banners.cpp battle_layers.cpp caption.cpp geometry.cpp ground.cpp overlays.cpp raster.cpp symbols.cpp)
warfield_batch(warfield_films main pictures/process_posix.cpp pictures/crowds.cpp pictures/film.cpp pictures/painter.cpp)
warfield_batch(warfield_python main
  battle.cpp convert.cpp dlpack.cpp dlpack_export.cpp field_service.cpp flow.cpp interpreter.cpp layers.cpp module.cpp
  orders.cpp paths.cpp regiments.cpp saves.cpp scenario.cpp scenario_model.cpp sight.cpp tactics.cpp terrain.cpp)
warfield_batch(warfield_python crowd agent_input.cpp command.cpp crowd.cpp environment.cpp pictures.cpp zones.cpp)
warfield_batch(warfield-cli-tests main
  battle_test.cpp fields_test.cpp films_test.cpp formats_test.cpp general_test.cpp movers_test.cpp paths_test.cpp program.cpp
  regiments_test.cpp sight_test.cpp study_test.cpp tactics_test.cpp zones_test.cpp)
warfield_batch(warfield-emulator-tests main
  intrinsics_test.cpp launch_test.cpp main.cpp memory_test.cpp)
warfield_batch(warfield_library_tests battle
  battle/ai_test.cpp battle/campaign_test.cpp battle/layout_test.cpp battle/orders_test.cpp battle/sampling_test.cpp
  battle/scenario_test.cpp battle/storage_test.cpp battle/tick_test.cpp battle/versions_test.cpp
  battle/victory_test.cpp)
warfield_batch(warfield_library_tests regiments
  battle/allies_test.cpp battle/armies_test.cpp battle/blows_test.cpp battle/deploy_test.cpp battle/fog_test.cpp
  battle/marching_test.cpp battle/movers_test.cpp
  battle/formations_test.cpp battle/manoeuvres_test.cpp battle/morale_test.cpp battle/muster_test.cpp
  battle/regiment_files_test.cpp battle/regiment_storage_test.cpp battle/triggers_test.cpp)
warfield_batch(warfield_library_tests c
  c_api_test.cpp c_battle_test.cpp c_device_memory_test.cpp c_limits_test.cpp c_maps_test.cpp c_sight_test.cpp c_worlds_test.cpp
  c_regiments_test.cpp c_zones_test.cpp)
warfield_batch(warfield_library_tests command
  battle/actions_test.cpp battle/bulk_orders_test.cpp battle/environment_test.cpp battle/observations_test.cpp
  battle/front_test.cpp battle/buying_test.cpp battle/painter_test.cpp c_command_test.cpp)
warfield_batch(warfield_library_tests fields
  blend_test.cpp columns_test.cpp flow_test.cpp full_gpu_test.cpp influence_test.cpp live_test.cpp properties_test.cpp
  threads_test.cpp)
warfield_batch(warfield_library_tests paths
  allocation_test.cpp device_test.cpp failures.cpp heap.cpp limits_test.cpp path_options_test.cpp
  paths_test.cpp process_test.cpp published_test.cpp service_test.cpp tactics_test.cpp)
warfield_batch(warfield_library_tests worlds repair_test.cpp world_properties_test.cpp worlds_test.cpp zones_test.cpp)
warfield_batch(warfield_test_support battle battle/drill.cpp battle/positions.cpp)
warfield_batch(warfield_test_support sight reference_sight.cpp samples.cpp)
warfield_batch(warfield-map-tests main
  generator_test.cpp letter_maps_test.cpp npy_test.cpp picture_test.cpp png_map_test.cpp queries_test.cpp
  save_file_test.cpp sources_test.cpp agents_test.cpp elevation_test.cpp)
warfield_batch(warfield-map-tests formats
  grid_map_test.cpp picture_map_test.cpp ros_map_test.cpp tiled_map_test.cpp)
warfield_batch(warfield-viewer-tests main
  camera_test.cpp controls_test.cpp crowd_session_test.cpp playback_test.cpp session_test.cpp)
warfield_batch(warfield-window-tests main
  commanding_test.cpp crowd_window_test.cpp opening_test.cpp playing_test.cpp watching_test.cpp)
warfield_batch(warfield-view main
  main.cpp window/app.cpp window/cards.cpp window/crowd.cpp window/dialogs.cpp window/gl.cpp window/input.cpp
  window/inspector.cpp window/map_pass.cpp window/marks.cpp window/sidebars.cpp window/top_bar.cpp window/unit_pass.cpp
  window/widgets.cpp window/window.cpp)
warfield_batch(warfield_view_core main
  core/battle_line.cpp core/battle_session.cpp core/camera.cpp core/controls.cpp core/crowd_session.cpp core/details.cpp
  core/loader.cpp core/playback.cpp core/regiment_orders.cpp core/runner.cpp core/session.cpp core/timeline.cpp)
warfield_batch(warfield_crowd main
  agent_table.cpp crowd.cpp crowd_state.cpp queries.cpp route_table.cpp storage.cpp)
warfield_batch(warfield_library_tests crowd crowd/behaviour_test.cpp crowd/calls_test.cpp)
