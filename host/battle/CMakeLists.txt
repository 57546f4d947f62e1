find_package(PkgConfig REQUIRED)
pkg_check_modules(WARFIELD_PACKING REQUIRED IMPORTED_TARGET GLOBAL libzstd libxxhash)
find_package(tomlplusplus REQUIRED GLOBAL)

warfield_part(warfield_battle
  battle.cpp commander.cpp errands.cpp guidance.cpp inspect.cpp orders.cpp room.cpp roster.cpp state.cpp victory.cpp
  scenario/armies.cpp scenario/check.cpp scenario/kinds.cpp scenario/load.cpp scenario/read_orders.cpp
  scenario/settings.cpp scenario/skirmish.cpp scenario/value.cpp
  storage/archive.cpp storage/replay.cpp storage/save.cpp storage/save_check.cpp)
target_link_libraries(warfield_battle PRIVATE warfield_cpu PkgConfig::WARFIELD_PACKING tomlplusplus::tomlplusplus)
warfield_in_batches(warfield_battle)
