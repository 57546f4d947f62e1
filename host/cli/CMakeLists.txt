find_package(CLI11 REQUIRED)
find_package(nlohmann_json REQUIRED)

# Not a warfield_part, so it can reach only the public headers. The tests link these objects to the emulator too.
add_library(warfield_cli OBJECT
  main.cpp command.cpp flags.cpp ground.cpp report.cpp
  battle_origin.cpp battle_report.cpp battle_tables.cpp pacing.cpp
  battle.cpp check.cpp flow.cpp influence.cpp info.cpp path.cpp replay.cpp scen.cpp)
warfield_target(warfield_cli)
target_include_directories(warfield_cli SYSTEM PRIVATE ${WARFIELD_CSV_INCLUDE_DIR})
target_link_libraries(warfield_cli PRIVATE ${WARFIELD_CSV_LIBRARY} CLI11::CLI11 fmt::fmt nlohmann_json::nlohmann_json)

add_executable(warfield_program)
set_target_properties(warfield_program PROPERTIES OUTPUT_NAME warfield)
target_link_libraries(warfield_program PRIVATE warfield_cli warfield)
