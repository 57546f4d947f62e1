# Neither is a warfield_part, so they can reach only the public headers. The viewer shares the first, and the tests link
# both to the emulator too.
add_library(warfield_front OBJECT
  battle_origin.cpp command.cpp crowd_origin.cpp flags.cpp map_flags.cpp named_files.cpp pacing.cpp picture_flags.cpp report.cpp
  rules_notice.cpp sight_flags.cpp)
warfield_target(warfield_front)
target_include_directories(warfield_front INTERFACE .)
target_link_libraries(warfield_front PRIVATE CLI11::CLI11 tomlplusplus::tomlplusplus
  PUBLIC warfield_drawing warfield_scenes fmt::fmt nlohmann_json::nlohmann_json)

add_library(warfield_cli OBJECT
  check_command.cpp check_crowds.cpp check_layers.cpp check_regiments.cpp check_sight.cpp sight.cpp
  main.cpp battle_pictures.cpp crowd_painter.cpp battle_report.cpp battle_tables.cpp ground.cpp mover_flags.cpp tracks.cpp crowd.cpp
  battle.cpp check.cpp check_worlds.cpp flow.cpp influence.cpp info.cpp path.cpp replay.cpp safest.cpp scen.cpp zones.cpp)
warfield_target(warfield_cli)
target_include_directories(warfield_cli SYSTEM PRIVATE ${WARFIELD_CSV_INCLUDE_DIR})
target_link_libraries(warfield_cli PRIVATE warfield_front ${WARFIELD_CSV_LIBRARY})

add_executable(warfield_program)
set_target_properties(warfield_program PROPERTIES OUTPUT_NAME warfield)
target_link_libraries(warfield_program PRIVATE warfield_cli warfield_front warfield_scenes warfield)
target_link_options(warfield_program PRIVATE "$<$<BOOL:${MINGW}>:-municode;-static>")
